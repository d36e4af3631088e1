// `riposte serve`, as its users' browsers and terminals meet it. All of it is on loopback.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get, WebSocket } from 'node:http';
import { join } from 'node:path';
import { before, test } from 'node:test';
import * as rp from 'riposte';
import { cli, copyArena, edit, serve, until, type Server } from './support.ts';

// Node's own, which unlike a page's can set headers.
type Socket = InstanceType<typeof WebSocket>;

const MOST_GUESTS = 32;
const hello = (name: string): string => JSON.stringify({ name, fighter: 'knight' });
const now = (): number => performance.now() / 1000;

/** The path is sent as written, where `fetch` would tidy it. */
function statusOf({ link }: Server, path: string): Promise<number | undefined> {
  return new Promise((resolve, reject) => {
    get({ host: link.hostname, port: link.port, path, agent: false }, (response) =>
      resolve(response.resume().statusCode),
    ).on('error', reject);
  });
}

async function connect({ link }: Server, { path = 'match', origin = link.origin } = {}): Promise<Socket> {
  const socket = new WebSocket(new URL(path, link), { headers: { origin } });
  socket.binaryType = 'arraybuffer';
  await new Promise((resolve, reject) => {
    socket.onopen = resolve;
    socket.onerror = reject;
  });
  return socket;
}

async function rulesOf({ link }: Server): Promise<rp.Rules> {
  return rp.Rules.load(new Uint8Array(await (await fetch(new URL('rules.pack', link))).arrayBuffer()));
}

/** Returns a function that plays a frame and gives the client. */
async function play(server: Server): Promise<() => rp.Client> {
  const client = new rp.Client(await rulesOf(server));
  const socket = await connect(server);
  socket.send(hello('Pat'));
  socket.onmessage = ({ data }) => data instanceof ArrayBuffer && client.receive(new Uint8Array(data), now());
  return () => {
    client.update({}, now()).forEach((datagram) => socket.send(datagram));
    return client;
  };
}

const isClosed = (socket: Socket): boolean => socket.readyState === WebSocket.CLOSED;

before(() => rp.init());

test('it listens on loopback alone, under a fresh token', async (t) => {
  const [{ link }, other] = [await serve(t), await serve(t)];
  assert.match(link.href, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  assert.notEqual(link.pathname, other.link.pathname);
  const port = Number(link.port).toString(16).toUpperCase().padStart(4, '0');
  const listening = readFileSync('/proc/net/tcp', 'utf8').match(new RegExp(`\\w+(?=:${port} 0+:0+ 0A)`, 'g'));
  assert.deepEqual(listening, ['0100007F']);
});

test('nothing is served without the token', async (t) => {
  const server = await serve(t);
  const token = server.link.pathname;
  const wrong = token.replace(/.\/$/, 'x/');
  for (const path of ['/', '/index.html', '/rules.pack', wrong, `${wrong}rules.json`, `${token.slice(0, 9)}/`]) {
    assert.equal(await statusOf(server, path), 403, path);
  }
  await assert.rejects(connect(server, { path: `${wrong}match` }));
  const { status, headers } = await fetch(server.link);
  assert.deepEqual([status, headers.get('referrer-policy')], [200, 'no-referrer']);
  assert.match(headers.get('content-security-policy')!, /script-src 'self'/);
});

test("another site's page cannot join", async (t) => {
  const server = await serve(t);
  for (const origin of ['http://example.com', 'http://127.0.0.1', `${server.link.origin}.example.com`, 'null']) {
    await assert.rejects(connect(server, { origin }), origin);
  }
  (await connect(server)).close();
});

test('it serves the page and the rules, and no file beside them', async (t) => {
  const folder = copyArena(t);
  const server = await serve(t, join(folder, 'game.yaml'));
  for (const path of [
    'tests.yaml',
    'game.yaml',
    'assets',
    'assets/',
    `../..${folder}/tests.yaml`,
    '%2e%2e/tests.yaml',
    'x'.repeat(999),
  ]) {
    assert.ok([403, 404].includes((await statusOf(server, server.link.pathname + path))!), path);
  }
  const sources = (await (await fetch(new URL('rules.json', server.link))).json()) as [string, string][];
  assert.deepEqual(
    sources.map(([path]) => path).sort(),
    ['fighters', 'game', 'guns', 'level', 'props', 'sword'].map((name) => join(folder, `${name}.yaml`)),
  );
});

test('a peer that breaks the protocol is closed, and the others play on', async (t) => {
  const server = await serve(t);
  const frame = await play(server);
  const mistakes = [
    ['{'],
    [hello('x'.repeat(81))],
    [Buffer.alloc(8)],
    [hello('a'), hello('a')],
    [hello('a'), Buffer.alloc(rp.MAX_DATAGRAM + 1)],
    [hello('a'), Buffer.alloc(9, 255)],
  ];
  for (const messages of mistakes) {
    const socket = await connect(server);
    messages.forEach((message) => socket.send(message));
    await until(() => isClosed(socket));
  }
  assert.equal((await until(() => frame().actor(frame().status.actor))).type, 'knight');
});

test('a full server turns one more away, until somebody leaves', async (t) => {
  const server = await serve(t);
  async function isAdmitted(): Promise<Socket | undefined> {
    const socket = await connect(server);
    socket.send(hello('guest'));
    await Promise.race([once(socket, 'message'), once(socket, 'close')]);
    return isClosed(socket) ? undefined : socket;
  }
  const guests = await Promise.all(Array.from({ length: MOST_GUESTS }, isAdmitted));
  assert.ok(guests.every(Boolean));
  assert.equal(await isAdmitted(), undefined);
  guests[0]!.close();
  await until(isAdmitted);
});

test('a saved include is reloaded, and a broken one keeps the old rules', async (t) => {
  const folder = copyArena(t);
  const guns = join(folder, 'guns.yaml');
  const server = await serve(t, join(folder, 'game.yaml'));
  const { hash } = await rulesOf(server);
  edit(guns, 'damage: 13', 'damge: 14');
  await until(() => /guns\.yaml:\d+:\d+: error: .*damge/.test(server.log));
  assert.equal((await rulesOf(server)).hash, hash);
  edit(guns, 'damge', 'damage');
  await until(async () => (await rulesOf(server)).hash !== hash);
  const frame = await play(server);
  await until(() => frame().status.actor);
});

test('a new tick rate starts a match that a client can join', async (t) => {
  const game = join(copyArena(t), 'game.yaml');
  const server = await serve(t, game);
  edit(game, 'match:', 'tick_rate: 30\nmatch:');
  await until(async () => (await rulesOf(server)).tickRate === 30);
  const frame = await play(server);
  await until(() => frame().status.actor);
});

test('a player is seated again in the next match', async (t) => {
  const game = join(copyArena(t), 'game.yaml');
  edit(game, 'round_time: 120s', 'round_time: 0.5s');
  const frame = await play(await serve(t, game, '--break', '0.5'));
  const isPlaying = (phase: number): boolean => frame().status.actor !== 0 && frame().match().phase === phase;
  await until(() => isPlaying(rp.MATCH_OVER));
  await until(() => isPlaying(rp.MATCH_ROUND));
});

for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  test(`${signal} stops it cleanly, with a player connected`, async (t) => {
    const server = await serve(t);
    const frame = await play(server);
    await until(() => frame().status.actor);
    assert.equal(await server.stop(signal), 0);
  });
}

test('a busy port and bad rules are errors that say so', async (t) => {
  const { link } = await serve(t);
  const busy = spawnSync(cli, ['serve', '--port', link.port], { encoding: 'utf8' });
  assert.deepEqual([busy.status, busy.stdout], [1, '']);
  assert.match(busy.stderr, new RegExp(`cannot listen on 127.0.0.1, port ${link.port}`));
  const missing = spawnSync(cli, ['serve', 'nowhere.yaml'], { encoding: 'utf8' });
  assert.deepEqual([missing.status, missing.stdout], [1, '']);
  assert.match(missing.stderr, /nowhere\.yaml/);
});
