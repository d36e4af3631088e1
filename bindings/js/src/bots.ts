import type { Init } from './codec.js';
import * as raw from './generated/raw.js';
import { attempt, check, memory, Resource } from './runtime.js';
import type { WorldView } from './view.js';

/** Players for any game, who answer with ordinary inputs. */
export class Bots extends Resource {
  constructor(seed = 0n) {
    super(attempt((error) => memory().module.rp_bots_create(seed, 0, error)));
  }

  add(actor: number, desc: Init<raw.BotDesc> = {}): void {
    check(this.heap.scoped(() => this.c.rp_bots_add(this.pointer, actor, this.heap.struct(raw.BotDesc, desc))));
  }

  remove(actor: number): void {
    this.c.rp_bots_remove(this.pointer, actor);
  }

  /** Takes each open place in the world's match, and lets go of those that players have taken. */
  fill(world: WorldView, desc: Init<raw.BotDesc> = {}): void {
    check(
      this.heap.scoped(() => this.c.rp_bots_fill(this.pointer, world.pointer, this.heap.struct(raw.BotDesc, desc))),
    );
  }

  /** Once before each step. */
  think(world: WorldView): raw.Input[] {
    return this.heap.borrowed(raw.Input, (count) => this.c.rp_bots_think(this.pointer, world.pointer, count));
  }

  protected release(pointer: number): void {
    this.c.rp_bots_destroy(pointer);
  }
}
