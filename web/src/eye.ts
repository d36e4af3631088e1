// The camera: first or third person, zoom, shake, and where the crosshair points.
import * as rp from 'riposte';
import * as THREE from 'three';
import { isBlade, turnToward } from './props.js';
import type { Session } from './session.js';
import { vector } from './stage.js';

const FIELD_OF_VIEW = 72;

export class Eye {
  /** Until the player chooses, swords are seen from behind and guns from the eye. */
  private chosen?: boolean;
  private behind = true;
  private zoom = 0;
  private zooming = false;
  private shake = 0;
  private kick = 0;

  constructor(private readonly camera: THREE.PerspectiveCamera) {}

  get magnification(): number {
    return 1 + this.zoom * 0.9;
  }

  /** Where a gun is held in first person, and undefined in third. */
  get gunInView(): { hand: THREE.Vector3; aim: THREE.Vector3 } | undefined {
    const aim = this.camera.getWorldDirection(new THREE.Vector3());
    const hand = new THREE.Vector3(-0.17 * (1 - this.zoom), -0.2 + 0.075 * this.zoom, 0.4 - this.kick * 0.05);
    return this.behind ? undefined : { hand: hand.applyQuaternion(turnToward(aim)).add(this.camera.position), aim };
  }

  toggle(): void {
    this.chosen = !this.behind;
  }

  reset(): void {
    this.zooming = false;
    this.shake = 0;
  }

  hear(event: rp.Event, player: number): void {
    if (event.kind === rp.EVENT_CUE && event.name === 'camera_shake') {
      const share = event.raw > 0 ? 1 - this.camera.position.distanceTo(event.point) / event.raw : Number(event.actor === player);
      this.shake = Math.max(this.shake, Math.min(1, event.amount * share));
    } else if (event.actor === player && event.name === 'zoom') {
      this.zooming = event.kind === rp.EVENT_CUE_STARTED;
    } else if (event.actor === player && (event.kind === rp.EVENT_SHOT || event.kind === rp.EVENT_PROJECTILE_LAUNCHED)) {
      this.kick = 1;
    }
  }

  follow(session: Session, look: THREE.Vector3, seconds: number): void {
    const { world, player } = session;
    const info = world.actor(player);
    const eye = info ? vector(info.eye).add(session.drawOffset) : new THREE.Vector3(0, 12, 0);
    this.behind = !info?.alive || !session.rules || (this.chosen ?? isBlade(world.inventory(player).current.item.name));
    this.camera.position.copy(eye);
    if (this.behind) {
      const boom = new THREE.Vector3(-0.6, 0.3, -2.9).applyQuaternion(turnToward(look));
      const room = world.cast({ origin: eye, direction: boom, length: boom.length(), radius: 0.15, flags: rp.CAST_SKIP_ACTORS }).distance;
      this.camera.position.add(boom.setLength(room));
    }
    const ease = 1 - Math.exp(-14 * seconds);
    this.zoom += (Number(this.zooming) - this.zoom) * ease;
    this.kick -= this.kick * ease;
    this.shake -= this.shake * ease * 0.6;
    this.camera.lookAt(look.clone().add(this.camera.position));
    this.camera.rotateX((Math.random() - 0.5) * this.shake * 0.04 * Math.sign(seconds));
    this.camera.rotateZ((Math.random() - 0.5) * this.shake * 0.05 * Math.sign(seconds));
    this.camera.fov = FIELD_OF_VIEW / this.magnification;
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
  }

  /** Shots leave the actor's eye, so from behind they aim at whatever the crosshair is on. */
  aim({ world, player }: Session, look: THREE.Vector3): THREE.Vector3 {
    const info = world.actor(player);
    if (!this.behind || !info) {
      return look;
    }
    const start = this.camera.position.clone().addScaledVector(look, this.camera.position.distanceTo(info.eye));
    const { distance } = world.cast({ origin: start, direction: look, length: 200, ignore: player, flags: rp.CAST_SKIP_ALLIES });
    return start.addScaledVector(look, Math.max(distance, 4)).sub(info.eye);
  }
}
