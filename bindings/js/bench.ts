// Takes a pack and how many seconds to warm up and to time. Prints CPU microseconds a tick, hits and the hash.
import { readFileSync } from 'node:fs';
import { Bots, EVENT_DAMAGE, init, Rules, World, WORLD_MATCH } from 'riposte';

const [pack, warm, timed] = process.argv.slice(2);
await init();
const world = new World(Rules.load(readFileSync(pack)), { flags: WORLD_MATCH });
const bots = new Bots();
bots.fill(world);

let hits = 0;
function playASecond(): number {
  const start = process.cpuUsage();
  for (let tick = 0; tick < 60; tick++) {
    for (const event of world.step(bots.think(world))) {
      hits += event.kind === EVENT_DAMAGE ? 1 : 0;
    }
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 60;
}

const times = Array.from({ length: Number(warm) + Number(timed) }, playASecond).slice(Number(warm));
console.log(times.sort((a, b) => a - b)[times.length >> 1], hits, world.hash.toString(16));
