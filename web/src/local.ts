import * as rp from 'riposte';
import { Clocked, type Intent, type Listener, type Session } from './session.js';

const KEPT_SECONDS = 10;

/** A match against bots in this page, or between them. It keeps its last seconds to scrub through. */
export class LocalSession extends Clocked implements Session {
  readonly world: rp.World;
  readonly player: number;
  readonly names: ReadonlyMap<number, string>;
  first = 0;
  private readonly bots = new rp.Bots(BigInt(Date.now()));
  private snapshots: Uint8Array[] = [];
  private intent: Intent = { buttons: 0n, pressed: 0n };

  constructor(
    rules: rp.Rules,
    you: { fighter: string; name: string } | undefined,
    private readonly listener: Listener,
  ) {
    super();
    this.world = new rp.World(rules, { flags: rp.WORLD_MATCH | rp.WORLD_EXPLAIN, seed: BigInt(Date.now()) });
    if (this.world.match().players.length === 0 && this.world.match().teams.length !== 1) {
      rules
        .armedActors()
        .forEach((type) => this.world.command({ kind: rp.COMMAND_LEAVE, actor: this.world.join(type, 2) }));
    }
    this.player = you ? this.world.join(you.fighter, 1) : 0;
    this.names = new Map(you && [[this.player, you.name]]);
    this.bots.fill(this.world, { skill: 0.45 });
    this.remember();
  }

  get rules(): rp.Rules {
    return this.world.rules;
  }

  get last(): number {
    return this.first + this.snapshots.length - 1;
  }

  update(seconds: number, intent: Intent): void {
    this.intent = {
      ...intent,
      pressed: intent.pressed | this.intent.pressed,
      switchLock: intent.switchLock || this.intent.switchLock,
    };
    this.run(seconds);
  }

  step(): void {
    const own = this.player ? [{ ...this.intent, actor: this.player }] : [];
    const events = this.world.step([...this.bots.think(this.world), ...own]);
    this.intent = { ...this.intent, pressed: 0n, switchLock: 0 };
    this.remember();
    this.listener(events);
  }

  seek(tick: number): void {
    this.world.restore(this.snapshots[tick - this.first]);
  }

  command(command: rp.Init<rp.Command>): void {
    this.world.command(command);
  }

  /** Takes the rules over. Snapshots belong to the old ones, so the past goes with those. */
  reload(rules: rp.Rules): rp.Missing[] {
    const old = this.rules;
    const missing = this.world.reload(rules);
    old.destroy();
    this.snapshots = [];
    this.first = this.tick;
    this.remember();
    return missing;
  }

  close(): void {
    this.bots.destroy();
    this.rules.destroy();
  }

  // Playing on from the past drops the future that was.
  private remember(): void {
    this.snapshots.length = this.tick - this.first;
    if (this.snapshots.push(this.world.snapshot()) > KEPT_SECONDS * this.rules.tickRate) {
      this.snapshots.shift();
      this.first++;
    }
  }
}
