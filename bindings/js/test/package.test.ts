// Runs in an empty project that has installed the packed package; see run.sh.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, existsSync } from 'node:fs';
import { before, test } from 'node:test';
import * as rp from 'riposte';

const project = process.env.RIPOSTE_SOURCE!;
const cli = (...words: string[]): string =>
  execFileSync(process.env.RIPOSTE_CLI!, words, { encoding: 'utf8', stdio: 'pipe' });
const read = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);
const open = (path: string, options?: rp.CompileOptions): rp.Rules =>
  rp.Rules.compile(read(`${project}/${path}`)!, { file: `${project}/${path}`, read, ...options });

function duel(options?: rp.WorldOptions) {
  const rules = open('games/reference/game.yaml');
  const world = new rp.World(rules, options);
  const hero = world.spawn('soldier', { team: 1 });
  const foe = world.spawn('soldier', { team: 2, position: { z: 5 } });
  const shoot = () => world.step([{ actor: hero, pressed: rules.buttons('primary'), aim: { y: -0.08, z: 1 } }]);
  return { rules, world, hero, foe, shoot };
}

before(() => rp.init());

test('the built-in scene gives its golden hash', () => {
  assert.equal(
    rp.attempt((error) => rp.memory().module.rp_self_test(error)),
    rp.OK,
  );
});

test('every game compiles to the same pack as under libyaml', () => {
  const files = readdirSync(`${project}/games`).map((game) => `games/${game}/game.yaml`);
  for (const file of [...files, 'games/reference/effects.yaml', 'games/reference/shooting.yaml']) {
    cli('pack', `${project}/${file}`, '-o', 'native.pack');
    assert.deepEqual(open(file).pack(), new Uint8Array(readFileSync('native.pack')), file);
  }
});

test('a match recorded natively plays to the same hash', () => {
  const golden = /[0-9a-f]{16}/.exec(
    cli('run', '--seconds', '20', '--record', 'match.replay').trim().split('\n').at(-1)!,
  )![0];
  const replay = new rp.Replay(readFileSync('match.replay'));
  const causes = new Set<string>();
  for (let events; (events = replay.step());) {
    events.filter(({ kind }) => kind === rp.EVENT_DAMAGE).forEach(({ name }) => causes.add(name));
  }
  assert.equal(replay.hash, BigInt(`0x${golden}`));
  assert.ok(causes.size > 0 && [...causes].every((name) => /^\w+$/.test(name)));
});

test('events, reads and explanations carry names as strings', () => {
  const { world, hero, foe, shoot } = duel({ flags: rp.WORLD_EXPLAIN });
  const hit = shoot().find(({ kind }) => kind === rp.EVENT_DAMAGE)!;
  assert.deepEqual(
    [hit.source, hit.actor, hit.name, hit.item.name, hit.zone, hit.amount],
    [hero, foe, 'rifle_shot', 'rifle', 'body', 10],
  );
  assert.equal(world.explainHit(hit).at(-1)!.after, 10);
  assert.equal(world.attribute(hero, 'ammo'), 14);
  assert.equal(world.ability(hero, 'rifle_shot').refusal, rp.REASON_COOLDOWN);
  assert.deepEqual(
    world.slots(hero).map(({ item }) => item.name),
    ['rifle', 'launcher'],
  );
  assert.equal(world.hitboxes(foe).length, 19);
});

test('faults in rules are thrown with their places', () => {
  const problems = (yaml: string): [number, string][] => {
    try {
      rp.Rules.compile(yaml);
    } catch (error) {
      assert.ok(error instanceof rp.RiposteError);
      return error.problems.map(({ line, message }) => [line, message]);
    }
    assert.fail('it compiled');
  };
  const [[line, message], second] = problems('effects:\n  a: {duratoin: 1s}\n  b: {duration: 1}\n');
  assert.deepEqual([line, second[0]], [2, 3]);
  assert.match(message, /duration/);
  assert.equal(problems('actors:\n  a: {}\n  a: {}\n')[0][0], 3);
  assert.equal(problems('actors:\n\ta: {}\n')[0][0], 2);
  assert.match(problems('include: gone.yaml')[0][1], /gone\.yaml/);
  assert.match(problems('actors: *nowhere')[0][1], /nowhere/);
});

test('errors are exceptions, and refusals are not', () => {
  const { rules, world, hero } = duel();
  assert.throws(() => world.spawn('dragon'), { name: 'RiposteError', status: rp.ERROR_NAME });
  assert.throws(() => world.step([{ actor: hero, aim: { x: NaN } }]), { status: rp.ERROR_ARGUMENT });
  assert.throws(() => world.command({ kind: rp.COMMAND_REMOVE, actor: 1.5 }), RangeError);
  assert.equal(world.command({ kind: rp.COMMAND_START, actor: hero, name: 'reload' }), false);
  rules.destroy();
  assert.throws(() => world.step(), { status: rp.ERROR_STALE });
});

test('`using` destroys a handle, and what depends on it', () => {
  let world: rp.World;
  {
    using rules = open('games/reference/game.yaml');
    world = new rp.World(rules);
    world.step();
  }
  assert.throws(() => world.step(), { status: rp.ERROR_STALE });
});

test('hooks answer, and what they throw comes out of the step', () => {
  const doubled = duel({ modifyHit: (hit) => hit.amount * 2 });
  doubled.shoot();
  assert.equal(doubled.world.attribute(doubled.foe, 'health'), 80);
  const walled = duel({ trace: () => ({ distance: 1, surface: 'brick' }) });
  assert.equal(walled.shoot().find(({ kind }) => kind === rp.EVENT_IMPACT)!.surface, 'brick');
  const broken = duel({ modifyHit: () => JSON.parse('{') });
  assert.throws(broken.shoot, SyntaxError);
  broken.world.step();
  assert.equal(broken.world.attribute(broken.foe, 'health'), 90);
});

test('snapshots, saves, reloads and recordings survive the memory growing', () => {
  const { world, foe, shoot } = duel();
  const recorder = new rp.Recorder(world);
  const [hash, snapshot, save] = [world.hash, world.snapshot(), world.save()];
  const size = rp.memory().module.memory.buffer.byteLength;
  while (rp.memory().module.memory.buffer.byteLength === size) {
    world.spawn('soldier', { position: { x: 50 } });
  }
  world.restore(snapshot);
  assert.equal(world.hash, hash);
  shoot();
  assert.deepEqual(world.load(save), []);
  assert.equal(world.hash, hash);
  world.reload(open('games/reference/game.yaml', { overrides: ['abilities.rifle_shot.do.0.hitscan.damage=25'] }));
  shoot();
  assert.equal(world.attribute(foe, 'health'), 75);
  const replay = new rp.Replay(recorder.finish());
  while (replay.step());
  assert.equal(replay.hash, world.hash);
});
