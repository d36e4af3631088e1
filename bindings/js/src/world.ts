import { Uint32, type Init } from './codec.js';
import { RiposteError } from './error.js';
import * as raw from './generated/raw.js';
import type { Rules } from './rules.js';
import { attempt, listen, memory, stopListening } from './runtime.js';
import { WorldView } from './view.js';

/** Hooks may read the world and not change it. What one throws comes out of the call that led to it, at its end. */
export interface Hooks {
  /** The game's wall along a ray, or undefined for a miss. */
  trace?: (ray: raw.Ray) => Init<Omit<raw.WallHit, 'hit'>> | undefined;
  /** The hit's new amount, or a negative number to veto it. */
  modifyHit?: (hit: raw.Event) => number;
  /** Runs a `custom` action, and may answer with commands. */
  customAction?: (action: raw.Event) => readonly Init<raw.Command>[] | void;
}

export type WorldOptions = Init<Omit<raw.WorldDesc, 'hooks' | 'allocator' | 'level'>> & Hooks;

function callbacksFor({ trace, modifyHit, customAction }: Hooks): Partial<raw.Callbacks> {
  const heap = memory();
  return {
    rp_hooks_trace(_, rays, count, hits) {
      heap.readArray(raw.Ray, rays, count).forEach((ray, index) => {
        const wall = trace!(ray);
        if (wall) {
          raw.WallHit.write(heap, hits + index * raw.WallHit.size, { ...wall, hit: 1 });
        }
      });
    },
    rp_hooks_modify_hit: (_, hit) => modifyHit!(raw.Event.read(heap, hit)),
    rp_hooks_custom_action(_, action, answers) {
      const commands = customAction!(raw.Event.read(heap, action)) ?? [];
      if (commands.length > raw.MAX_ANSWERS) {
        throw new RangeError(`a custom action can answer with at most ${raw.MAX_ANSWERS} commands`);
      }
      commands.forEach((command, index) => raw.Command.write(heap, answers + index * raw.Command.size, command));
      return commands.length;
    },
  };
}

export class World extends WorldView {
  private readonly context: number;
  private calls = 0;

  constructor(
    private currentRules: Rules,
    options: WorldOptions = {},
  ) {
    const heap = memory();
    const c = heap.module;
    const context = listen(callbacksFor(options));
    const hooks = {
      context,
      trace: options.trace && c.rp_hooks_trace(),
      modifyHit: options.modifyHit && c.rp_hooks_modify_hit(),
      customAction: options.customAction && c.rp_hooks_custom_action(),
    };
    super(
      attempt((error) =>
        c.rp_world_create(currentRules.pointer, heap.struct(raw.WorldDesc, { ...options, hooks }), error),
      ),
    );
    this.context = context;
    this.dependOn(currentRules);
  }

  get rules(): Rules {
    return this.currentRules;
  }

  /** Advances one tick, and returns its events. */
  step(inputs: readonly Init<raw.Input>[] = []): raw.Event[] {
    this.change(() => this.c.rp_world_step(this.pointer, this.heap.array(raw.Input, inputs), inputs.length));
    return this.events();
  }

  /** Returns false if the rules refuse it. */
  command(command: Init<raw.Command>): boolean {
    return this.change(() => this.c.rp_world_command(this.pointer, this.heap.struct(raw.Command, command)));
  }

  /** In order; COMMAND_WITH_NEXT joins inventory commands into a transaction. */
  commands(commands: readonly Init<raw.Command>[]): void {
    this.change(() => this.c.rp_world_commands(this.pointer, this.heap.array(raw.Command, commands), commands.length));
  }

  spawn(type: string, { team, drive, position, facing, userTag }: Init<Omit<raw.ActorDesc, 'type'>> = {}): number {
    return this.addActor({
      kind: raw.COMMAND_SPAWN,
      name: type,
      team,
      flags: drive,
      point: position,
      direction: facing,
      index: userTag,
    });
  }

  /** Takes a place in the match. By default, of any type, in the team with the fewest players. */
  join(type = '', team = 0): number {
    return this.addActor({ kind: raw.COMMAND_JOIN, name: type, team });
  }

  /** The game's own pose for an actor: a capsule for each hitbox of its rig. */
  pose(actor: number, capsules: readonly Init<raw.Capsule>[]): void {
    this.change(() =>
      this.c.rp_actors_pose_capsules(
        this.pointer,
        this.heap.struct(Uint32, actor),
        1,
        this.heap.array(raw.Capsule, capsules),
        capsules.length,
      ),
    );
  }

  /** Only for a snapshot that this program took; anything from a file or the network needs `load`. */
  restore(snapshot: Uint8Array): void {
    this.change(() => this.c.rp_world_restore(this.pointer, this.heap.copy(snapshot), snapshot.length));
  }

  /** Returns what the save names and the rules lack. */
  load(save: Uint8Array): raw.Missing[] {
    this.change(() => this.c.rp_world_load(this.pointer, this.heap.copy(save), save.length));
    return this.missing();
  }

  /** Swaps the rules, and returns what the new ones lack. On failure the world stands as it was. */
  reload(rules: Rules): raw.Missing[] {
    this.change(() => this.c.rp_world_reload(this.pointer, rules.pointer));
    this.leave(this.currentRules);
    this.dependOn(rules);
    this.currentRules = rules;
    return this.missing();
  }

  override destroy(): void {
    if (this.calls > 0) {
      throw new RiposteError(raw.ERROR_STATE, 'a hook may not destroy its world');
    }
    super.destroy();
  }

  protected release(pointer: number): void {
    this.c.rp_world_destroy(pointer);
    stopListening(this.context);
  }

  private addActor(command: Init<raw.Command>): number {
    return this.heap.filled(raw.Command, (at) => {
      raw.Command.write(this.heap, at, command);
      this.change(() => this.c.rp_world_command(this.pointer, at));
    }).actor;
  }

  private missing(): raw.Missing[] {
    return this.heap.borrowed(raw.Missing, (count) => this.c.rp_world_missing(this.pointer, count));
  }

  private change(call: () => number): boolean {
    this.calls++;
    try {
      return this.check(this.heap.scoped(call));
    } finally {
      this.calls--;
    }
  }
}
