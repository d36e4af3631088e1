export { Bots } from './bots.js';
export type { Codec, Init } from './codec.js';
export { RiposteError, type Problem } from './error.js';
export * from './generated/raw.js';
export { Recorder, Replay } from './replay.js';
export { Rules, type CompileOptions } from './rules.js';
export { attempt, check, init, memory, Resource } from './runtime.js';
export { WorldView } from './view.js';
export { World, type Hooks, type WorldOptions } from './world.js';
