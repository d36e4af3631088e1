// Where the world on screen comes from: this page's own match, a replay, or a server.
import * as rp from 'riposte';

export type Intent = rp.Init<rp.Input> & { buttons: bigint; pressed: bigint };

/** Events are handed over tick by tick, since their explanations last only until the next. */
export type Listener = (events: rp.Event[]) => void;

export interface Timeline {
  paused: boolean;
  readonly first: number;
  readonly last: number;
  step(): void;
  seek(tick: number): void;
}

export interface Session {
  readonly world: rp.WorldView;
  /** Whom the camera follows, or 0. */
  readonly player: number;
  /** Absent where the player only watches. */
  readonly rules?: rp.Rules;
  readonly timeline?: Timeline;
  /** What the players of a server call themselves, by actor. */
  readonly names?: ReadonlyMap<number, string>;
  readonly notice?: string;
  /** From where an actor is at the last tick to where it should be drawn. */
  drawOffset(actor: number): rp.Vec3;
  update(seconds: number, intent: Intent): void;
  command(command: rp.Init<rp.Command>): void;
  close(): void;
}

/** Runs whole ticks as real time passes. */
export abstract class Clocked implements Timeline {
  paused = false;
  abstract readonly world: rp.WorldView;
  abstract readonly first: number;
  abstract readonly last: number;
  /** The fraction of a tick that has passed since the last. */
  protected owed = 0;

  abstract step(): void;
  abstract seek(tick: number): void;

  get timeline(): Timeline {
    return this;
  }

  drawOffset(actor: number): rp.Vec3 {
    const { x, y, z } = this.world.actor(actor)?.velocity ?? { x: 0, y: 0, z: 0 };
    const behind = this.paused ? 0 : (this.owed - 1) / this.world.info().tickRate;
    return { x: x * behind, y: y * behind, z: z * behind };
  }

  protected get tick(): number {
    return Number(this.world.info().tick);
  }

  protected run(seconds: number): void {
    // After a stall the game goes on from where it was, and does not race to catch up.
    for (
      this.owed += this.paused ? 0 : Math.min(seconds, 0.25) * this.world.info().tickRate;
      this.owed >= 1;
      this.owed--
    ) {
      this.step();
    }
  }
}
