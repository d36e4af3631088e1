// The player's hits: as numbers that float in the world, and as a list. Clicking either shows why it dealt what it did.
import * as rp from 'riposte';
import * as THREE from 'three';
import { byId, make, rounded, show, spoken, table, zoneColor } from './dom.js';
import { nameOf } from './hud.js';
import type { Session } from './session.js';
import { onScreen, vector } from './stage.js';

const LISTED = 40;
const LIFE = 1;
const outcomes = new Map([
  [rp.EVENT_PARRY, 'Parried'],
  [rp.EVENT_BLOCK, 'Blocked'],
  [rp.EVENT_IMMUNE, 'Immune'],
]);

function explain(lines: rp.Contribution[]): void {
  const rows = lines.map(({ kind, name, operand, after }) => [
    make('span', {}, spoken(name), make('small', {}, ` ${rp.contributionText(kind)}`)),
    kind === rp.CONTRIBUTION_BASE
      ? ''
      : kind === rp.CONTRIBUTION_ABSORB
        ? `−${rounded(operand)}`
        : `×${rounded(operand)}`,
    rounded(after),
  ]);
  show('explanation', rows.length > 0 ? table(['Because of', '', 'Amount'], rows) : 'Only the server knows why.');
  byId('hits').hidden = false;
}

export class Hits {
  private numbers: { element: HTMLElement; point: THREE.Vector3; drift: number; age: number }[] = [];

  private count = 0;

  clear(): void {
    this.numbers = [];
    ['numbers', 'hit-list', 'explanation', 'feed'].forEach((id) => show(id));
  }

  hear(session: Session, event: rp.Event): void {
    const text = event.kind === rp.EVENT_DAMAGE ? String(Math.round(event.amount * 10) / 10) : outcomes.get(event.kind);
    if (!text || !session.player || (event.source !== session.player && event.actor !== session.player)) {
      return;
    }
    const lines = session.world.explainHit(event);
    const shared = {
      onclick: () => explain(lines),
      style: { color: event.kind === rp.EVENT_DAMAGE ? zoneColor(event.zone) : '#bfe6ff' },
    };
    const who = make(
      'span',
      {},
      nameOf(session, event.source),
      ' → ',
      nameOf(session, event.actor),
      make('small', {}, ` ${spoken(event.zone || event.name)}`),
    );
    byId('hit-list').replaceChildren(
      make('button', shared, who, text),
      ...[...byId('hit-list').children].slice(0, LISTED),
    );
    if (event.source === session.player || event.kind === rp.EVENT_PARRY) {
      const element = byId('numbers').appendChild(make('span', { ...shared, className: 'damage' }, text));
      const point =
        event.source === session.player ? event.point : (session.world.actor(event.source)?.eye ?? event.point);
      // To each side in turn, so that a burst can be read.
      const drift = (this.count++ % 2 ? -1 : 1) * (55 + Math.random() * 45);
      this.numbers.push({ element, point: vector(point), drift, age: 0 });
    }
  }

  draw(camera: THREE.Camera, seconds: number): void {
    for (const number of this.numbers) {
      const place = onScreen(number.point, camera);
      number.age += seconds;
      number.element.hidden = !place;
      Object.assign(number.element.style, place, {
        marginLeft: `${number.drift * (0.5 + number.age)}px`,
        marginTop: `${-14 - 90 * Math.sqrt(number.age)}px`,
        opacity: Math.min(1, 3 * (1 - number.age / LIFE)),
        scale: Math.max(1, 1.5 - number.age * 5),
      });
      if (number.age >= LIFE) {
        number.element.remove();
      }
    }
    this.numbers = this.numbers.filter(({ age }) => age < LIFE);
  }
}
