// The menu, and the loop of frames.
import * as rp from 'riposte';
import { Arena } from './arena.js';
import { keyHelp } from './controls.js';
import { byId, make, show, spoken } from './dom.js';
import { LocalSession } from './local.js';
import { Model } from './model.js';
import { OnlineSession } from './online.js';
import { ReplaySession } from './playback.js';
import { Sources } from './sources.js';

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    arena: Arena;
    riposte: typeof rp;
  }
}

function complain(error: unknown): void {
  document.exitPointerLock();
  show('complaint', error instanceof Error ? error.message : String(error));
  byId('menu').hidden = false;
}

function run(arena: Arena): void {
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    const seconds = Math.max(0, now - last) / 1000;
    last = now;
    requestAnimationFrame(frame);
    arena.advance(seconds);
    arena.render();
  });
}

async function start(): Promise<void> {
  const [game] = await Promise.all([Sources.served(), rp.init()]);
  const arena = new Arena();
  const chosen = (id: string): string => byId<HTMLInputElement>(id).value;

  function playLocally(sources: Sources): void {
    const rules = sources.compile();
    const fighters = rules.armedActors();
    const fighter = fighters.includes(chosen('fighter')) ? chosen('fighter') : fighters[0];
    arena.begin(new LocalSession(rules, { fighter, name: chosen('name') }, arena.hear), sources);
  }

  function onChoice(id: string, act: (file: File) => unknown, panel = ''): void {
    const control = byId<HTMLInputElement>(id);
    control[control.type === 'file' ? 'onchange' : 'onclick'] = async () => {
      show('complaint');
      try {
        await act(control.files?.[0] as File);
      } catch (error) {
        return complain(error);
      }
      arena.showOnly(panel);
      if (!panel) {
        arena.capture();
      }
    };
  }

  onChoice('solo', () => playLocally(game));
  onChoice('range', () => playLocally(Sources.arena.from('range.yaml')));
  onChoice('online', async () => arena.begin(await OnlineSession.open(chosen('fighter'), chosen('name'), arena.hear)));
  onChoice(
    'replay',
    async (file) => arena.begin(new ReplaySession(new Uint8Array(await file.arrayBuffer()), arena.hear)),
    'timeline',
  );
  onChoice('model', async (file) => arena.figures.useModel(await Model.open(file)), 'menu');

  arena.begin(new LocalSession(game.compile(), undefined, arena.hear), game);
  show('fighter', ...arena.session.rules!.armedActors().map((type) => make('option', { value: type }, spoken(type))));
  Object.assign(window, { arena, riposte: rp });

  // With ?stepped, time passes only when a script says so.
  if (location.search !== '?stepped') {
    run(arena);
  }
}

show('keys', ...keyHelp.flatMap(([keys, meaning]) => [make('dt', {}, keys), make('dd', {}, meaning)]));
byId('menu').onsubmit = () => false;
// The browser keeps the Esc that frees the pointer to itself.
document.onpointerlockchange = () =>
  (byId('menu').hidden &&=
    Boolean(document.pointerLockElement) || !byId('inventory').hidden || !byId('timeline').hidden);
addEventListener('error', ({ error }) => complain(error));
addEventListener('unhandledrejection', ({ reason }) => complain(reason));
void start();
