// What is seen for a moment: tracers, sparks, blasts and trails.
import * as rp from 'riposte';
import * as THREE from 'three';
import { zoneColor } from './dom.js';
import { graded, Shapes } from './shapes.js';
import { vector } from './stage.js';

interface Flash {
  age: number;
  life: number;
  /** `along` goes from 0 to 1 over its life. */
  draw(along: number): void;
}

const light = { blending: THREE.AdditiveBlending, transparent: true, depthWrite: false, fog: false };

// Light adds up, so fading to black is fading out.
const faded = (color: string, along: number): THREE.Color => new THREE.Color(color).multiplyScalar((1 - along) ** 2);

function cooled(along: number): THREE.Color {
  const { smoothstep } = THREE.MathUtils;
  return new THREE.Color('#ffe08a')
    .lerp(new THREE.Color('#ff6414'), smoothstep(along, 0, 0.25))
    .lerp(new THREE.Color('#d8cfc6'), smoothstep(along, 0.25, 0.6));
}

export class Flashes extends THREE.Group {
  private flashes: Flash[] = [];
  private readonly streaks = new Shapes(new THREE.MeshBasicMaterial(light), 8);
  private readonly glows = new Shapes(
    new THREE.MeshMatcapMaterial({ ...light, matcap: graded('#fff', '#777', '#000') }),
    24,
  );
  private readonly puffs = new Shapes(new THREE.MeshMatcapMaterial({ matcap: graded('#fff', '#fafafa', '#ddd') }), 16);

  constructor() {
    super();
    this.add(this.streaks, this.glows, this.puffs);
  }

  forget(): void {
    this.flashes = [];
  }

  /** `muzzle` is where the event's actor seems to shoot from. */
  hear(event: rp.Event, muzzle?: THREE.Vector3): void {
    const point = vector(event.point);
    switch (event.kind) {
      case rp.EVENT_SHOT:
        return this.tracer(
          muzzle && muzzle.distanceTo(point) < 2 ? muzzle : point,
          point.clone().addScaledVector(vector(event.direction), event.amount),
        );
      case rp.EVENT_IMPACT:
        return event.actor ? undefined : this.sparks(point, vector(event.direction), 4, 3, '#ffd9a0');
      case rp.EVENT_DAMAGE:
        return this.sparks(point, vector(event.direction).negate(), 6, 2.5, zoneColor(event.zone));
      case rp.EVENT_PARRY:
      case rp.EVENT_BLOCK:
        this.start(0.2, (along) => this.glows.ball(point, 0.3 + along * 0.4, faded('#8fd0ff', along)));
        return this.sparks(point, new THREE.Vector3(0, 0.5, 0), 24, 5, '#bfe6ff');
      case rp.EVENT_EXPLOSION:
        return this.blast(point, event.amount);
    }
  }

  /** Where a blade's tip has just been. */
  sweep(from: THREE.Vector3, to: THREE.Vector3): void {
    this.start(0.22, (along) => this.streaks.rod(from, to, 0.022 * (1 - along), faded('#cfe8ff', along * 0.6)));
  }

  draw(seconds: number, projectiles: rp.ProjectileInfo[]): void {
    [this.streaks, this.glows, this.puffs].forEach((shapes) => shapes.begin());
    for (const { position, velocity } of projectiles) {
      this.glows.ball(vector(position), 0.3, '#ff9a3c');
      if (seconds > 0) {
        const [from, to] = [vector(position).addScaledVector(vector(velocity), -seconds), vector(position)];
        this.start(0.4, (along) => this.streaks.rod(from, to, 0.03 + along * 0.06, faded('#ff9040', along)));
      }
    }
    this.flashes.forEach((flash) => flash.draw(flash.age / flash.life));
    this.flashes = this.flashes.filter((flash) => (flash.age += seconds) < flash.life);
  }

  private start(life: number, draw: Flash['draw']): void {
    this.flashes.push({ age: 0, life, draw });
  }

  private tracer(from: THREE.Vector3, to: THREE.Vector3): void {
    this.start(0.12, (along) =>
      this.streaks.rod(from.clone().lerp(to, along * 0.8), to, 0.007, faded('#ffc45c', along)),
    );
    this.start(0.05, (along) => this.glows.ball(from, 0.09, faded('#ffb04a', along)));
  }

  private blast(center: THREE.Vector3, radius: number): void {
    this.start(0.35, (along) => this.glows.ball(center, radius * (0.4 + 0.5 * along), faded('#ff7a24', along)));
    this.sparks(center, new THREE.Vector3(0, 0.6, 0), 40, radius * 3.5, '#ffb050');
    for (let index = 0; index < 44; index++) {
      const drift = new THREE.Vector3().randomDirection().multiplyScalar(radius * (0.15 + Math.random() * 0.3));
      this.puff(center, drift, radius * (0.04 + Math.random() * 0.07), 0.7 + Math.random() * 0.25);
    }
  }

  /** Fire that swells, rises and shrinks away as smoke. */
  private puff(from: THREE.Vector3, drift: THREE.Vector3, radius: number, life: number): void {
    this.start(life, (along) => {
      const center = from.clone().addScaledVector(drift, 1 - (1 - along) ** 5);
      this.puffs.ball(
        center.setY(center.y + along * radius * 2),
        radius * Math.sin(Math.PI * Math.sqrt(along)),
        cooled(along),
      );
    });
  }

  private sparks(from: THREE.Vector3, toward: THREE.Vector3, count: number, speed: number, color: string): void {
    for (let index = 0; index < count; index++) {
      const velocity = new THREE.Vector3()
        .randomDirection()
        .add(toward)
        .multiplyScalar(speed * (0.4 + Math.random() * 0.6));
      const at = (time: number): THREE.Vector3 =>
        from
          .clone()
          .addScaledVector(velocity, time)
          .add({ x: 0, y: -4 * time * time, z: 0 });
      this.start(0.35, (along) =>
        this.streaks.rod(at(along * 0.35), at(along * 0.35 + 0.025), 0.006, faded(color, along * 0.8)),
      );
    }
  }
}
