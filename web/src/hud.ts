// What the player reads at a glance. It shows whatever pools, abilities and effects the rules give the actor.
import * as rp from 'riposte';
import { byId, make, show, spoken, table, teamColor, zoneColor } from './dom.js';
import type { Session } from './session.js';

const poolColors = new Map([
  ['health', '#35b866'],
  ['armor', '#3f8fe0'],
  ['stamina', '#d9a21f'],
]);
const FEED_LINES = 5;

export function nameOf({ world, names }: Session, actor: number): HTMLElement {
  const info = world.actor(actor);
  const listed = world.match().players.find((player) => player.actor === actor);
  const name = names?.get(actor) ?? (listed?.name || spoken(info?.type ?? 'the world'));
  return make('b', { style: { color: teamColor(info?.team ?? 0) } }, name);
}

function bar(label: string, value: string, share: number, color: string, className = ''): HTMLElement {
  const fill = make('i', { style: { width: `${Math.round(100 * Math.min(1, share))}%`, background: color } });
  return make('div', { className: `bar ${className}` }, fill, make('span', {}, spoken(label)), make('span', {}, value));
}

function drawVitals({ world, player }: Session): void {
  const effects = world.effects(player).filter(({ remaining }) => remaining >= 0);
  const pools = world.attributes(player).filter(({ isPool, item }) => isPool && !item);
  show(
    'vitals',
    ...effects.map(({ name, stacks, remaining, elapsed }) =>
      bar(
        stacks > 1 ? `${name} ×${stacks}` : name,
        `${remaining.toFixed(1)} s`,
        remaining / (remaining + elapsed),
        '#9a55d6',
      ),
    ),
    ...pools
      .reverse()
      .sort((a, b) => Number(a.name === 'health') - Number(b.name === 'health'))
      .map(({ name, current, max }) =>
        bar(
          name,
          String(Math.ceil(current)),
          current / max,
          poolColors.get(name) ?? '#66748c',
          name === 'health' ? name : '',
        ),
      ),
  );
}

function drawArms({ world, player }: Session): void {
  const [loaded, spare] = world.attributes(player).filter(({ isPool, item }) => isPool && item);
  const busy = world
    .abilities(player)
    .filter(
      ({ running, duration, cooldown, cooldownLength }) =>
        (running && duration > 0.3) || (cooldown > 0 && cooldownLength > 0.3),
    );
  const hands = world
    .groups(player)
    .filter(({ role }) => role === rp.ROLE_ACTIVE)
    .flatMap(({ name }) => world.slots(player, { group: name, flags: rp.SLOT_FILLED }));
  show(
    'arms',
    make(
      'div',
      { className: 'row' },
      ...busy.map(({ name, running, elapsed, duration, cooldown, cooldownLength }) =>
        running && duration > 0
          ? bar(name, '', elapsed / duration, '#d98a1f')
          : bar(name, cooldown.toFixed(1), cooldown / cooldownLength, '#66748c'),
      ),
    ),
    loaded &&
      make(
        'div',
        { id: 'ammo' },
        String(Math.floor(loaded.current)),
        spare && make('small', {}, ` / ${Math.floor(spare.current)}`),
      ),
    make(
      'div',
      { className: 'row' },
      ...hands.map(({ slot, item, flags }) =>
        bar(String(slot.index + 1), spoken(item.name), 0, '', flags & rp.SLOT_CURRENT ? 'held' : ''),
      ),
    ),
  );
}

function drawMatch(session: Session, showScores: boolean): void {
  const { world, player } = session;
  const { teams, players, timeLeft, phase, winner } = world.match();
  const left = Math.ceil(timeLeft);
  const scores =
    teams.length < 2
      ? []
      : teams.map(({ score }, index) => make('span', { style: { background: teamColor(index + 1) } }, String(score)));
  show(
    'score',
    scores[0],
    left >= 0 && make('span', {}, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}`),
    ...scores.slice(1),
  );

  const wait = players.find(({ actor }) => actor === player)?.respawnIn ?? -1;
  const over = phase === rp.MATCH_OVER || phase === rp.MATCH_INTERMISSION;
  const verdict = winner ? `Team ${teams[winner - 1]?.name || winner} wins` : 'A draw';
  show('notice', session.notice || (over ? verdict : wait >= 0 && `Back in ${Math.ceil(wait)}`));

  byId('scoreboard').hidden = !showScores && !(over && byId('menu').hidden);
  if (!byId('scoreboard').hidden) {
    const rows = players.flatMap(({ actor }) => (world.actor(actor) ? [{ actor, ...world.actor(actor)! }] : []));
    rows.sort((a, b) => a.team - b.team || b.kills - a.kills);
    show(
      'scoreboard',
      table(
        ['Player', 'Fighter', 'Kills', 'Deaths', 'Assists'],
        rows.map(({ actor, type, kills, deaths, assists }) => [
          nameOf(session, actor),
          spoken(type),
          ...[kills, deaths, assists].map(String),
        ]),
      ),
    );
  }
}

export function drawHud(session: Session, showScores: boolean): void {
  drawVitals(session);
  drawArms(session);
  drawMatch(session, showScores);
  byId('crosshair').hidden = !session.rules || !session.world.actor(session.player)?.alive;
}

export function hudHears(session: Session, event: rp.Event): void {
  if (event.kind === rp.EVENT_DEATH) {
    const how = spoken(event.item.name || event.name || 'died') + (event.zone ? ` · ${spoken(event.zone)}` : '');
    const line = make(
      'div',
      {},
      event.source !== 0 && nameOf(session, event.source),
      make('small', {}, how),
      nameOf(session, event.actor),
    );
    byId('feed').replaceChildren(...[...byId('feed').children, line].slice(-FEED_LINES));
    setTimeout(() => line.remove(), 7000);
  } else if (event.kind === rp.EVENT_DAMAGE && event.actor === session.player) {
    byId('wound').animate({ opacity: [Math.min(1, 0.25 + event.amount / 60), 0] }, 500);
  } else if (event.kind === rp.EVENT_DAMAGE && event.source === session.player) {
    byId('marker').style.color = event.flags & rp.EVENT_KILLED ? '#ff4638' : zoneColor(event.zone);
    byId('marker').animate({ opacity: [1, 1, 0], scale: [1.35, 1, 1] }, 300);
  }
}
