import { EVENT_DAMAGE, init, memory, Rules, World, WorldInfo } from 'riposte';

await init();
using rules = Rules.compile(`
actors:
  soldier:
    rig: humanoid
    attributes: {health: {max: 100}}
    abilities: shoot
abilities:
  shoot: {input: fire, repeat: true, cooldown: 0.25s, do: {hitscan: {damage: 30}}}
`);
using world = new World(rules);
const hero = world.spawn('soldier', { team: 1 });
world.spawn('soldier', { team: 2, position: { z: 5 } });

for (let tick = 0; tick < 60; tick++) {
  for (const event of world.step([{ actor: hero, buttons: rules.buttons('fire') }])) {
    if (event.kind === EVENT_DAMAGE) {
      console.log(`${event.amount} to the ${event.zone}`);
    }
  }
}

// The raw layer has every function and struct of the C API.
const heap = memory();
const info = heap.filled(WorldInfo, (at) => heap.module.rp_world_read(world.pointer, at));
console.log(`${info.tick} ticks`);
