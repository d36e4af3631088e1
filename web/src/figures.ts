// Draws the actors of a world as they are now. No pose is kept from frame to frame, so scrubbing needs no help.
import * as rp from 'riposte';
import * as THREE from 'three';
import { teamColor, zoneColor } from './dom.js';
import type { Grip } from './eye.js';
import type { Model } from './model.js';
import { drawBlade, drawGun, drawPickup, isBlade, turnToward } from './props.js';
import type { Session } from './session.js';
import { graded, Shapes } from './shapes.js';
import { vector } from './stage.js';

const SHRINK = 0.25;

const middle = ({ position, extent }: rp.Hitbox): THREE.Vector3 =>
  vector(position).addScaledVector(vector(extent), 0.5);

export class Figures extends THREE.Group {
  overlay = false;
  /** Where each actor's tracers start. */
  readonly muzzles = new Map<number, THREE.Vector3>();
  private model?: Model;
  private readonly solid = new Shapes(new THREE.MeshStandardMaterial({ roughness: 0.5 }), 16, true);
  private readonly inHand = new Shapes(new THREE.MeshStandardMaterial({ roughness: 0.5 }), 16);
  private readonly shells = new Shapes(
    new THREE.MeshMatcapMaterial({
      matcap: graded('#fff', '#eee', '#ccc', '#444'),
      transparent: true,
      opacity: 0.75,
      polygonOffset: true,
      polygonOffsetUnits: -8,
    }),
    16,
  );
  private readonly tips = new Map<number, THREE.Vector3>();

  constructor(private readonly sweep: (from: THREE.Vector3, to: THREE.Vector3) => void) {
    super();
    this.add(this.solid, this.inHand, this.shells);
  }

  useModel(model: Model): void {
    this.model?.removeFromParent();
    this.add((this.model = model));
  }

  /** `gunInView` is where the player's weapon is held in first person. */
  draw(session: Session, gunInView?: Grip): void {
    const { world } = session;
    const seconds = world.info().time / rp.TIME_PER_SECOND;
    this.solid.begin();
    this.inHand.begin();
    this.shells.begin();
    this.model?.begin();
    for (const actor of world.actors()) {
      const info = world.actor(actor)!;
      const own = actor === session.player;
      const offset = vector(session.drawOffset(actor));
      const parts = world.hitboxes(actor);
      if (parts.length === 0) {
        this.drawStand(
          info,
          world.effects(actor).every(({ paused }) => !paused),
          seconds,
        );
        continue;
      }
      if (!own || !gunInView) {
        this.drawBody(world, info, parts, offset);
      }
      this.drawWeapon(world, actor, info, parts, offset, own ? gunInView : undefined);
    }
    world
      .ground()
      .forEach(({ item, position }) =>
        drawPickup(this.solid, item.name, vector(position).setY(position.y - 0.4), seconds),
      );
    for (const { position, velocity } of world.projectiles()) {
      this.solid.capsule(vector(position), vector(velocity).setLength(-0.3).add(position), 0.07, '#3a414f');
    }
  }

  private drawStand(info: rp.ActorInfo, stocked: boolean, seconds: number): void {
    const foot = vector(info.position);
    this.solid.rod(foot, foot.clone().setY(foot.y + 0.05), 0.45, '#566073');
    this.solid.rod(foot, foot.clone().setY(foot.y + 0.07), 0.33, stocked ? '#9fe8ff' : '#39404e');
    if (stocked) {
      drawPickup(this.solid, info.type, vector(info.position), seconds);
    }
  }

  private drawBody(world: rp.WorldView, info: rp.ActorInfo, parts: rp.Part[], offset: THREE.Vector3): void {
    if (this.overlay && info.alive) {
      parts.forEach(({ shape, zone }) => this.shells.hitbox(shape, offset, zoneColor(zone)));
    }
    const rig = world.rig(info.type)!;
    if (this.model && rig.name !== 'humanoid') {
      this.model.place(info, vector(info.position).add(offset), rig.height);
      return;
    }
    for (const { shape, zone, name } of parts) {
      const color =
        zone === 'hand' || /foot|neck|pelvis/.test(name)
          ? '#2d3340'
          : zone === 'head' || zone === 'leg'
            ? '#e6e8ee'
            : teamColor(info.team);
      this.solid.hitbox(shape, offset, new THREE.Color(color).multiplyScalar(info.alive ? 1 : 0.4));
    }
    const head = parts.find(({ zone }) => zone === 'head')?.shape;
    if (head && info.alive) {
      const ahead = vector(info.facing);
      const side = new THREE.Vector3(ahead.z, 0, -ahead.x).multiplyScalar(head.radius * 0.32);
      const visor = middle(head)
        .add(offset)
        .addScaledVector(ahead, head.radius * 0.62);
      this.solid.capsule(visor.clone().add(side), visor.clone().sub(side), head.radius * 0.45, '#151a24');
    }
  }

  private drawWeapon(
    world: rp.WorldView,
    actor: number,
    info: rp.ActorInfo,
    parts: rp.Part[],
    offset: THREE.Vector3,
    inView?: Grip,
  ): void {
    const item = world.inventory(actor).current.item.name;
    const blade = world.sockets(actor).find(({ name }) => name === 'blade')?.shape;
    const hand = parts.find(({ name }) => name === 'hand_r')?.shape;
    if (!item || !info.alive) {
      return;
    }
    if (isBlade(item) && blade) {
      // From the eye a hilt is out of sight, so in first person the sword is held further up and out.
      const lift = new THREE.Vector3(0, 0.25, 0.45).applyQuaternion(turnToward(vector(info.facing)));
      const hilt = vector(blade.position)
        .add(offset)
        .addScaledVector(lift, inView ? 1 : 0);
      drawBlade(this.solid, hilt, vector(blade.extent));
      this.followTip(actor, hilt.add(blade.extent), world.has(actor, 'state.busy.attacking'));
    } else if (inView) {
      // Shrunk toward the eye it looks the same, and is too short to sink into a wall.
      this.inHand.scale.setScalar(SHRINK);
      this.inHand.position.copy(inView.eye).multiplyScalar(1 - SHRINK);
      this.muzzles.set(actor, drawGun(this.inHand, item, inView.hand, inView.aim));
      this.drawArms(inView, teamColor(info.team));
    } else if (hand) {
      this.muzzles.set(actor, drawGun(this.solid, item, middle(hand).add(offset), vector(info.aim)));
    }
  }

  private followTip(actor: number, tip: THREE.Vector3, attacking: boolean): void {
    const last = this.tips.get(actor);
    if (attacking && last && last.distanceTo(tip) > 0.12 && last.distanceTo(tip) < 2) {
      this.sweep(last, tip);
    }
    this.tips.set(actor, tip);
  }

  private drawArms({ hand, aim }: Grip, sleeve: string): void {
    const at = (x: number, y: number, z: number): THREE.Vector3 =>
      new THREE.Vector3(x, y, z).applyQuaternion(turnToward(aim)).add(hand);
    for (const [palm, wrist, elbow] of [
      [at(0, -0.02, 0), at(-0.015, -0.05, -0.06), at(-0.1, -0.2, -0.3)],
      [at(0.008, 0.012, 0.26), at(0.04, -0.03, 0.2), at(0.2, -0.24, -0.05)],
    ]) {
      this.inHand.capsule(palm, wrist, 0.03, '#2d3340');
      this.inHand.capsule(wrist, elbow, 0.036, new THREE.Color(sleeve).multiplyScalar(0.6));
    }
  }
}
