import type { Init } from './codec.js';
import * as raw from './generated/raw.js';
import { learnNames } from './rules.js';
import { attempt, check, memory, Resource } from './runtime.js';
import { WorldView } from './view.js';
import type { World } from './world.js';

/** Records a world from its present state on. */
export class Recorder extends Resource {
  constructor(world: World, desc: Init<raw.RecorderDesc> = {}) {
    const heap = memory();
    super(
      attempt((error) => heap.module.rp_recorder_create(world.pointer, heap.struct(raw.RecorderDesc, desc), error)),
    );
    this.dependOn(world);
  }

  /** The bytes since the last take. All of them, in order, are the replay. */
  take(): Uint8Array<ArrayBuffer> {
    return this.heap.scoped(() => {
      const size = this.heap.block(4);
      const at = this.c.rp_recorder_take(this.pointer, size);
      return this.heap.slice(at, this.heap.getUint32(size)).slice();
    });
  }

  /** Stops, and returns the last bytes. */
  finish(): Uint8Array<ArrayBuffer> {
    check(this.c.rp_recorder_finish(this.pointer));
    return this.take();
  }

  protected release(pointer: number): void {
    this.c.rp_recorder_destroy(pointer);
  }
}

/** A recording, read as the world that it plays in. */
export class Replay extends WorldView {
  private readonly bytes: number;
  private learnedRules = 0n;

  constructor(recording: Uint8Array, desc: Init<Omit<raw.ReplayDesc, 'allocator'>> = {}) {
    const heap = memory();
    const bytes = heap.allocate(recording.length);
    heap.slice(bytes, recording.length).set(recording);
    let replay: number;
    try {
      replay = attempt((error) =>
        heap.module.rp_replay_create(bytes, recording.length, heap.struct(raw.ReplayDesc, desc), error),
      );
    } catch (error) {
      heap.module.free(bytes);
      throw error;
    }
    super(replay);
    this.bytes = bytes;
    this.learnRules();
  }

  /** Its world's. */
  override get pointer(): number {
    return this.c.rp_replay_world(super.pointer);
  }

  get range(): raw.ReplayInfo {
    return this.heap.filled(raw.ReplayInfo, (at) => this.c.rp_replay_read(super.pointer, at));
  }

  /** Plays one tick and returns its events, or undefined at the end. Throws where it diverges or is damaged. */
  step(): raw.Event[] | undefined {
    const status = attempt((error) => this.c.rp_replay_step(super.pointer, error));
    this.learnRules();
    return status === raw.ENDED ? undefined : this.events();
  }

  seek(tick: bigint): void {
    attempt((error) => this.c.rp_replay_seek(super.pointer, tick, error));
    this.learnRules();
  }

  protected release(pointer: number): void {
    this.c.rp_replay_destroy(pointer);
    this.c.free(this.bytes);
  }

  // A recording can hold a live reload.
  private learnRules(): void {
    const rules = this.c.rp_world_rules(this.pointer);
    if (this.c.rp_rules_hash(rules) !== this.learnedRules) {
      this.learnedRules = this.c.rp_rules_hash(rules);
      learnNames(rules);
    }
  }
}
