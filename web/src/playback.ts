import * as rp from 'riposte';
import { Clocked, type Listener, type Session } from './session.js';

/** A recording, seen over the shoulder of whoever made the last kill. */
export class ReplaySession extends Clocked implements Session {
  readonly world: rp.Replay;
  readonly first: number;
  readonly last: number;

  player = 0;
  notice = '';

  constructor(
    bytes: Uint8Array,
    private readonly listener: Listener,
  ) {
    super();
    this.world = new rp.Replay(bytes, { flags: rp.WORLD_EXPLAIN });
    this.first = Number(this.world.range.firstTick);
    this.last = Number(this.world.range.lastTick);
  }

  update(seconds: number): void {
    this.run(seconds);
    const { world } = this;
    if (!world.actor(this.player)?.alive) {
      const candidates = [...world.match().players.map(({ actor }) => actor), ...world.actors()];
      this.player = candidates.find((actor) => world.actor(actor)?.alive && world.hitboxes(actor).length > 0) ?? 0;
    }
  }

  step(): void {
    const wasPaused = this.paused;
    this.paused = true; // and so it stays, if the recording is damaged here
    const events = this.world.step();
    this.paused = wasPaused || !events;
    this.notice = events ? '' : this.world.range.cutShort ? 'The recording was cut short here' : 'The end';
    this.player = events?.find(({ kind, source }) => kind === rp.EVENT_DEATH && source)?.source ?? this.player;
    this.listener(events ?? []);
  }

  seek(tick: number): void {
    this.notice = '';
    this.world.seek(BigInt(tick));
  }

  command(): void {}

  close(): void {
    this.world.destroy();
  }
}
