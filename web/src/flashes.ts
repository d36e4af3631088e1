// Short-lived light: tracers, sparks, blasts and trails.
import * as rp from 'riposte';
import * as THREE from 'three';
import { zoneColor } from './dom.js';
import { Shapes } from './shapes.js';
import { vector } from './stage.js';

interface Flash {
  age: number;
  life: number;
  /** `along` goes from 0 to 1 over its life. */
  draw(along: number): void;
}

// Light adds up, so fading to black is fading out.
const faded = (color: string, along: number): THREE.Color => new THREE.Color(color).multiplyScalar((1 - along) ** 2);

export class Flashes extends Shapes {
  private flashes: Flash[] = [];

  constructor() {
    super(new THREE.MeshBasicMaterial({ blending: THREE.AdditiveBlending, transparent: true, depthWrite: false, fog: false }), 12);
  }

  forget(): void {
    this.flashes = [];
  }

  /** `muzzle` is where the event's actor seems to shoot from. */
  hear(event: rp.Event, muzzle?: THREE.Vector3): void {
    const point = vector(event.point);
    switch (event.kind) {
      case rp.EVENT_SHOT:
        return this.tracer(muzzle && muzzle.distanceTo(point) < 2 ? muzzle : point, point.clone().addScaledVector(vector(event.direction), event.amount));
      case rp.EVENT_IMPACT:
        return event.actor ? undefined : this.sparks(point, vector(event.direction), 4, 3, '#ffd9a0');
      case rp.EVENT_DAMAGE:
        return this.sparks(point, vector(event.direction).negate(), 6, 2.5, zoneColor(event.zone));
      case rp.EVENT_PARRY:
      case rp.EVENT_BLOCK:
        return this.sparks(point, new THREE.Vector3(0, 0.5, 0), 24, 5, '#bfe6ff');
      case rp.EVENT_EXPLOSION:
        this.start(0.45, (along) => this.ball(point, event.amount * Math.sqrt(along) * 0.8, faded('#ff6a1a', along)));
        this.start(0.25, (along) => this.ball(point, event.amount * Math.sqrt(along) * 0.45, faded('#fff1c0', along)));
        return this.sparks(point, new THREE.Vector3(0, 0.6, 0), 40, event.amount * 3, '#ffb050');
    }
  }

  draw(seconds: number, projectiles: rp.ProjectileInfo[]): void {
    for (const { position } of seconds > 0 ? projectiles : []) {
      this.start(0.3, (along) => this.ball(vector(position), 0.08 + along * 0.2, faded('#ff9a3c', along)));
    }
    this.begin();
    this.flashes.forEach((flash) => flash.draw(flash.age / flash.life));
    this.flashes = this.flashes.filter((flash) => (flash.age += seconds) < flash.life);
  }

  private start(life: number, draw: Flash['draw']): void {
    this.flashes.push({ age: 0, life, draw });
  }

  private tracer(from: THREE.Vector3, to: THREE.Vector3): void {
    this.start(0.12, (along) => this.rod(from.clone().lerp(to, along * 0.8), to, 0.008, faded('#ffd68a', along)));
    this.start(0.05, (along) => this.ball(from, 0.045, faded('#ffbe5c', along)));
  }

  private sparks(from: THREE.Vector3, toward: THREE.Vector3, count: number, speed: number, color: string): void {
    for (let index = 0; index < count; index++) {
      const velocity = new THREE.Vector3().randomDirection().add(toward).multiplyScalar(speed * (0.4 + Math.random() * 0.6));
      const at = (time: number): THREE.Vector3 => from.clone().addScaledVector(velocity, time).add({ x: 0, y: -4 * time * time, z: 0 });
      this.start(0.35, (along) => this.rod(at(along * 0.35), at(along * 0.35 + 0.035), 0.009, faded(color, along * 0.8)));
    }
  }
}
