// The camera: first or third person, zoom, shake, and where the crosshair points.
import * as rp from 'riposte';
import * as THREE from 'three';
import { isBlade, turnToward } from './props.js';
import type { Session } from './session.js';
import { vector } from './stage.js';

const FIELD_OF_VIEW = 65;
const AT_HIP = new THREE.Vector3(-0.2, -0.21, 0.52);
const AT_EYE = new THREE.Vector3(0, -0.122, 0.5);

export interface Grip {
  eye: THREE.Vector3;
  hand: THREE.Vector3;
  aim: THREE.Vector3;
}

export class Eye {
  /** Until the player chooses, swords are seen from behind and guns from the eye. */
  private chosen?: boolean;
  private behind = true;
  private zoom = 0;
  private zooming = false;
  private shake = 0;
  private kick = 0;
  /** How far the gun is lowered, for a reload or a switch. */
  private dip = 0;
  private stride = 0;
  private readonly focus = new THREE.Vector3();

  constructor(private readonly camera: THREE.PerspectiveCamera) {}

  get magnification(): number {
    return 1 + this.zoom * 0.9;
  }

  /** Where a gun is held in first person, and undefined in third. */
  get gunInView(): Grip | undefined {
    const turn = turnToward(this.camera.getWorldDirection(new THREE.Vector3()));
    const sway = new THREE.Vector3(Math.sin(this.stride), Math.cos(this.stride * 2) * 0.6, 0).multiplyScalar(0.008);
    const hand = AT_HIP.clone()
      .add(sway)
      .lerp(AT_EYE, this.zoom)
      .add({ x: 0, y: -0.1 * this.dip, z: -0.04 * this.kick });
    const aim = new THREE.Vector3(0.4 * this.dip, 0.04 * this.kick - 0.35 * this.dip, 1).applyQuaternion(turn);
    return this.behind
      ? undefined
      : { eye: this.camera.position, hand: hand.applyQuaternion(turn).add(this.camera.position), aim };
  }

  toggle(): void {
    this.chosen = !(this.chosen ?? this.behind);
  }

  reset(): void {
    this.zooming = false;
    this.shake = 0;
  }

  /** Circles whoever is fighting, for a match that nobody plays. */
  circle({ world }: Session, seconds: number): void {
    const angle = 0.6 + (0.06 * world.info().time) / rp.TIME_PER_SECOND;
    const places = world.match().players.flatMap(({ actor }) => world.actor(actor)?.position ?? []);
    const middle = places.reduce(
      (sum: THREE.Vector3, place) => sum.addScaledVector(vector(place), 1 / places.length),
      new THREE.Vector3(),
    );
    this.focus.lerp(middle, 1 - Math.exp(-0.3 * seconds));
    this.behind = true;
    this.camera.position.setFromCylindricalCoords(19, angle, 8.5).add(this.focus);
    this.camera.lookAt(this.focus);
    this.project(50);
  }

  hear(event: rp.Event, player: number): void {
    if (event.kind === rp.EVENT_CUE && event.name === 'camera_shake') {
      const share =
        event.raw > 0 ? 1 - this.camera.position.distanceTo(event.point) / event.raw : Number(event.actor === player);
      this.shake = Math.max(this.shake, Math.min(1, event.amount * share));
    } else if (event.actor === player && event.name === 'zoom') {
      this.zooming = event.kind === rp.EVENT_CUE_STARTED;
    } else if (
      event.actor === player &&
      (event.kind === rp.EVENT_SHOT || event.kind === rp.EVENT_PROJECTILE_LAUNCHED)
    ) {
      this.kick = 1;
    }
  }

  follow(session: Session, look: THREE.Vector3, seconds: number): void {
    const { world, player } = session;
    const info = world.actor(player);
    const eye = info ? vector(info.eye).add(session.drawOffset(player)) : new THREE.Vector3(0, 12, 0);
    this.behind = !info?.alive || !session.rules || (this.chosen ?? isBlade(world.inventory(player).current.item.name));
    this.camera.position.copy(eye);
    if (this.behind) {
      const boom = new THREE.Vector3(-0.85, 0.25, -2.6).applyQuaternion(turnToward(look));
      const room = world.cast({
        origin: eye,
        direction: boom,
        length: boom.length(),
        radius: 0.15,
        flags: rp.CAST_SKIP_ACTORS,
      }).distance;
      // With a wall at its back the camera would see only the head, so it looks from the eye.
      this.behind = room > 1 || !info?.alive;
      this.camera.position.add(boom.setLength(this.behind ? room : 0));
    }
    const ease = 1 - Math.exp(-14 * seconds);
    this.zoom += (Number(this.zooming) - this.zoom) * ease;
    this.kick -= this.kick * ease;
    this.dip += (Number(world.has(player, 'state.busy')) - this.dip) * ease;
    this.stride += info?.grounded ? vector(info.velocity).length() * seconds * 1.5 : 0;
    this.shake -= this.shake * ease * 0.6;
    this.camera.lookAt(look.clone().add(this.camera.position));
    this.camera.rotateX((Math.random() - 0.5) * this.shake * 0.04 * Math.sign(seconds));
    this.camera.rotateZ((Math.random() - 0.5) * this.shake * 0.05 * Math.sign(seconds));
    this.project(FIELD_OF_VIEW / this.magnification);
  }

  /** Shots leave the actor's eye, so from behind they aim at whatever the crosshair is on. */
  aim({ world, player }: Session, look: THREE.Vector3): THREE.Vector3 {
    const info = world.actor(player);
    if (!this.behind || !info) {
      return look;
    }
    const start = this.camera.position.clone().addScaledVector(look, this.camera.position.distanceTo(info.eye));
    const { distance } = world.cast({
      origin: start,
      direction: look,
      length: 200,
      ignore: player,
      flags: rp.CAST_SKIP_ALLIES,
    });
    return start.addScaledVector(look, Math.max(distance, 4)).sub(info.eye);
  }

  private project(fov: number): void {
    Object.assign(this.camera, { fov, aspect: innerWidth / innerHeight });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }
}
