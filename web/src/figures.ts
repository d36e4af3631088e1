// Draws the actors of a world as they are now. Nothing is kept from frame to frame, so scrubbing needs no help.
import type * as rp from 'riposte';
import * as THREE from 'three';
import { teamColor, zoneColor } from './dom.js';
import type { Model } from './model.js';
import { drawBlade, drawGun, drawPickup, isBlade, turnToward } from './props.js';
import type { Session } from './session.js';
import { Shapes } from './shapes.js';
import { vector } from './stage.js';

const middle = ({ position, extent }: rp.Hitbox): THREE.Vector3 => vector(position).addScaledVector(vector(extent), 0.5);

export class Figures extends THREE.Group {
  overlay = false;
  /** Where each actor's tracers start. */
  readonly muzzles = new Map<number, THREE.Vector3>();
  private model?: Model;
  private readonly solid = new Shapes(new THREE.MeshStandardMaterial({ roughness: 0.5 }), 16, true);
  private readonly wires = new Shapes(new THREE.MeshBasicMaterial({ wireframe: true, transparent: true, opacity: 0.55, depthTest: false }), 8);

  constructor() {
    super();
    this.add(this.solid, this.wires);
  }

  useModel(model: Model): void {
    this.model?.removeFromParent();
    this.add((this.model = model));
  }

  /** `gunInView` is where the player's weapon is held in first person. */
  draw(session: Session, gunInView?: { hand: THREE.Vector3; aim: THREE.Vector3 }): void {
    const { world } = session;
    const seconds = world.info().time / 144000;
    this.solid.begin();
    this.wires.begin();
    this.model?.begin();
    for (const actor of world.actors()) {
      const info = world.actor(actor)!;
      const own = actor === session.player;
      const offset = own ? vector(session.drawOffset) : new THREE.Vector3();
      const parts = world.hitboxes(actor);
      if (parts.length === 0) {
        this.drawStand(info, world.effects(actor).every(({ paused }) => !paused), seconds);
        continue;
      }
      if (!own || !gunInView) {
        this.drawBody(world, info, parts, offset);
      }
      this.drawWeapon(world, actor, info, parts, offset, own ? gunInView : undefined);
      if (info.alive && actor === world.actor(session.player)?.lock) {
        this.wires.ball(vector(info.eye).setY(info.eye.y + 0.6), 0.09, '#ffb347');
      }
    }
    world.ground().forEach(({ item, position }) => drawPickup(this.solid, item.name, vector(position).setY(position.y - 0.4), seconds));
    for (const { position, velocity } of world.projectiles()) {
      this.solid.capsule(vector(position), vector(velocity).setLength(-0.3).add(position), 0.07, '#3a414f');
    }
  }

  private drawStand(info: rp.ActorInfo, stocked: boolean, seconds: number): void {
    this.solid.block(vector(info.position), new THREE.Quaternion(), new THREE.Vector3(0.4, 0.05, 0.4), '#3a414f');
    if (stocked) {
      drawPickup(this.solid, info.type, vector(info.position), seconds);
    }
  }

  private drawBody(world: rp.WorldView, info: rp.ActorInfo, parts: rp.Part[], offset: THREE.Vector3): void {
    if (this.overlay && info.alive) {
      parts.forEach(({ shape, zone }) => this.wires.hitbox(shape, offset, zoneColor(zone)));
    }
    const rig = world.rig(info.type)!;
    if (this.model && rig.name !== 'humanoid') {
      this.model.place(info, vector(info.position).add(offset), rig.height);
      return;
    }
    for (const { shape, zone, name } of parts) {
      const color = zone === 'hand' || /foot|neck|pelvis/.test(name) ? '#2d3340' : zone === 'head' || zone === 'leg' ? '#e6e8ee' : teamColor(info.team);
      this.solid.hitbox(shape, offset, new THREE.Color(color).multiplyScalar(info.alive ? 1 : 0.4));
    }
    const head = parts.find(({ zone }) => zone === 'head')?.shape;
    if (head && info.alive) {
      const ahead = vector(info.facing);
      const side = new THREE.Vector3(ahead.z, 0, -ahead.x).multiplyScalar(head.radius * 0.32);
      const visor = middle(head).add(offset).addScaledVector(ahead, head.radius * 0.62);
      this.solid.capsule(visor.clone().add(side), visor.clone().sub(side), head.radius * 0.45, '#151a24');
    }
  }

  private drawWeapon(world: rp.WorldView, actor: number, info: rp.ActorInfo, parts: rp.Part[], offset: THREE.Vector3, inView?: { hand: THREE.Vector3; aim: THREE.Vector3 }): void {
    const item = world.inventory(actor).current.item.name;
    const blade = world.sockets(actor).find(({ name }) => name === 'blade')?.shape;
    const hand = parts.find(({ name }) => name === 'hand_r')?.shape;
    if (!item || !info.alive) {
      return;
    }
    if (isBlade(item) && blade) {
      // From the eye a hilt is out of sight, so in first person the sword is held further up and out.
      const lift = inView ? new THREE.Vector3(0, 0.22, 0.3).applyQuaternion(turnToward(vector(info.facing))) : new THREE.Vector3();
      drawBlade(this.solid, vector(blade.position).add(offset).add(lift), vector(blade.extent));
    } else if (inView || hand) {
      this.muzzles.set(actor, drawGun(this.solid, item, inView?.hand ?? middle(hand!).add(offset), inView?.aim ?? vector(info.aim)));
    }
  }
}
