import type { Codec, Init } from './codec.js';
import * as raw from './generated/raw.js';
import type { Rules } from './rules.js';
import { attempt, memory } from './runtime.js';
import { WorldView } from './view.js';

// Only the bytes, copied at once, where the generated reader would make an array of 1,200 numbers.
const DatagramBytes: Codec<Uint8Array<ArrayBuffer>> = {
  size: raw.Datagram.size,
  read: (heap, at) => heap.slice(at + raw.Datagram.size - raw.MAX_DATAGRAM, heap.getUint32(at + 8)).slice(),
  write: () => undefined,
};

/** A player's end of a match, read as the world that it predicts. Times are seconds on any monotonic clock. */
export class Client extends WorldView {
  constructor(rules: Rules, desc: Init<Omit<raw.WorldDesc, 'hooks' | 'allocator' | 'level'>> = {}) {
    const heap = memory();
    super(attempt((error) => heap.module.rp_client_create(rules.pointer, heap.struct(raw.WorldDesc, desc), error)));
    this.dependOn(rules);
  }

  /** Its world's. */
  override get pointer(): number {
    return this.c.rp_client_world(super.pointer);
  }

  get status(): raw.ClientInfo {
    return this.heap.filled(raw.ClientInfo, (at) => this.c.rp_client_read(super.pointer, at));
  }

  receive(datagram: Uint8Array, now: number): void {
    this.check(
      this.heap.scoped(() => this.c.rp_client_receive(super.pointer, this.heap.copy(datagram), datagram.length, now)),
    );
  }

  /** Once a frame. Returns the datagrams to send. */
  update(input: Init<raw.Input>, now: number): Uint8Array<ArrayBuffer>[] {
    this.check(this.heap.scoped(() => this.c.rp_client_update(super.pointer, this.heap.struct(raw.Input, input), now)));
    return this.heap.borrowed(DatagramBytes, (count) => this.c.rp_client_datagrams(super.pointer, count));
  }

  /** Predicted at once, and sent. Returns false if the rules refuse it. */
  command(command: Init<raw.Command>): boolean {
    return this.check(
      this.heap.scoped(() => this.c.rp_client_commands(super.pointer, this.heap.struct(raw.Command, command), 1)),
    );
  }

  /** Those that the last update found, each for the first and only time. */
  override events(): raw.Event[] {
    return this.heap.borrowed(raw.Event, (count) => this.c.rp_client_events(super.pointer, count));
  }

  /** The server's word on events that were predicted. */
  verdicts(): raw.Verdict[] {
    return this.heap.borrowed(raw.Verdict, (count) => this.c.rp_client_verdicts(super.pointer, count));
  }

  protected release(pointer: number): void {
    this.c.rp_client_destroy(pointer);
  }
}
