import { Name, Uint32, type Init } from './codec.js';
import * as raw from './generated/raw.js';
import { check, Resource } from './runtime.js';

/** Everything that can be read of a world. An actor is its handle, a number. */
export abstract class WorldView extends Resource {
  /** Those of the last step, after those of the commands before it. */
  events(): raw.Event[] {
    return this.heap.borrowed(raw.Event, (count) => this.c.rp_world_events(this.pointer, count));
  }

  /** Those of commands since the last step. */
  pendingEvents(): raw.Event[] {
    return this.heap.borrowed(raw.Event, (count) => this.c.rp_world_pending_events(this.pointer, count));
  }

  info(): raw.WorldInfo {
    return this.heap.filled(raw.WorldInfo, (at) => this.c.rp_world_read(this.pointer, at));
  }

  get hash(): bigint {
    return BigInt.asUintN(64, this.c.rp_world_hash(this.pointer));
  }

  snapshot(): Uint8Array<ArrayBuffer> {
    return this.heap.written((at, capacity) => this.c.rp_world_snapshot(this.pointer, at, capacity));
  }

  save(): Uint8Array<ArrayBuffer> {
    return this.heap.written((at, capacity) => this.c.rp_world_save(this.pointer, at, capacity));
  }

  actors(): number[] {
    return this.heap.listed(Uint32, (at, capacity) => this.c.rp_world_actors(this.pointer, at, capacity));
  }

  /** Undefined for one that is gone. */
  actor(actor: number): raw.ActorInfo | undefined {
    const info = this.heap.filled(raw.ActorInfo, (at) => this.c.rp_actor_read(this.pointer, actor, at));
    return info.type ? info : undefined;
  }

  attribute(actor: number, name: string): number {
    return this.c.rp_actor_attribute(this.pointer, actor, this.heap.hash(name));
  }

  attributes(actor: number): raw.AttributeInfo[] {
    return this.heap.listed(raw.AttributeInfo, (at, capacity) =>
      this.c.rp_actor_attributes(this.pointer, actor, at, capacity),
    );
  }

  has(actor: number, tag: string): boolean {
    return this.c.rp_actor_tag_count(this.pointer, actor, this.heap.hash(tag)) !== 0;
  }

  effects(actor: number): raw.EffectInfo[] {
    return this.heap.listed(raw.EffectInfo, (at, capacity) =>
      this.c.rp_actor_effects(this.pointer, actor, at, capacity),
    );
  }

  ability(actor: number, name: string): raw.AbilityInfo {
    return this.heap.filled(raw.AbilityInfo, (at) =>
      check(this.c.rp_actor_ability(this.pointer, actor, this.heap.hash(name), at)),
    );
  }

  abilities(actor: number): raw.AbilityInfo[] {
    const names = this.heap.listed(Name, (at, capacity) =>
      this.c.rp_actor_abilities(this.pointer, actor, at, capacity),
    );
    return names.map((name) => this.ability(actor, name));
  }

  hitboxes(actor: number): raw.Part[] {
    return this.heap.listed(raw.Part, (at, capacity) => this.c.rp_actor_hitboxes(this.pointer, actor, at, capacity));
  }

  sockets(actor: number): raw.Part[] {
    return this.heap.listed(raw.Part, (at, capacity) => this.c.rp_actor_sockets(this.pointer, actor, at, capacity));
  }

  projectiles(): raw.ProjectileInfo[] {
    return this.heap.listed(raw.ProjectileInfo, (at, capacity) =>
      this.c.rp_world_projectiles(this.pointer, at, capacity),
    );
  }

  cast(ray: Init<raw.WorldRay>): raw.WorldHit {
    return this.heap.filled(raw.WorldHit, (at) =>
      this.check(this.c.rp_world_cast(this.pointer, this.heap.struct(raw.WorldRay, ray), 1, at)),
    );
  }

  groups(actor: number): raw.GroupInfo[] {
    return this.heap.listed(raw.GroupInfo, (at, capacity) => this.c.rp_actor_groups(this.pointer, actor, at, capacity));
  }

  slots(actor: number, query: Init<raw.SlotQuery> = {}): raw.SlotInfo[] {
    return this.heap.listed(raw.SlotInfo, (at, capacity) =>
      this.c.rp_actor_slots(this.pointer, actor, this.heap.struct(raw.SlotQuery, query), at, capacity),
    );
  }

  inventory(actor: number): raw.InventoryInfo {
    return this.heap.filled(raw.InventoryInfo, (at) => check(this.c.rp_actor_inventory(this.pointer, actor, at)));
  }

  ground(): raw.SlotInfo[] {
    return this.heap.listed(raw.SlotInfo, (at, capacity) => this.c.rp_world_ground(this.pointer, at, capacity));
  }

  /** How an inventory command would change an actor's attributes, or the REASON_ why it would be refused. */
  previewItems(actor: number, command: Init<raw.Command>): { refusal: number; changes: raw.AttributeChange[] } {
    let refusal = 0;
    const changes = this.heap.listed(raw.AttributeChange, (at, capacity) => {
      const preview = this.heap.filled(raw.ItemPreview, (result) =>
        this.check(
          this.c.rp_actor_preview_items(
            this.pointer,
            actor,
            this.heap.struct(raw.Command, command),
            result,
            at,
            capacity,
          ),
        ),
      );
      refusal = preview.refusal;
      return preview.count;
    });
    return { refusal, changes };
  }

  match(): raw.MatchInfo & { teams: raw.TeamInfo[]; players: raw.PlayerInfo[] } {
    return {
      ...this.heap.filled(raw.MatchInfo, (at) => this.c.rp_match_read(this.pointer, at)),
      teams: this.heap.listed(raw.TeamInfo, (at, capacity) => this.c.rp_match_teams(this.pointer, at, capacity)),
      players: this.heap.listed(raw.PlayerInfo, (at, capacity) => this.c.rp_match_players(this.pointer, at, capacity)),
    };
  }

  /** The walls of its rules. */
  level(): { boxes: raw.LevelBox[]; triangles: raw.LevelTriangle[] } {
    const level = this.heap.filled(raw.LevelDesc, (at) =>
      this.c.rp_rules_level(this.c.rp_world_rules(this.pointer), at),
    );
    return {
      boxes: this.heap.readArray(raw.LevelBox, level.boxes, level.boxCount),
      triangles: this.heap.readArray(raw.LevelTriangle, level.triangles, level.triangleCount),
    };
  }

  /** The rig of a type of actor, if it has one. */
  rig(type: string): raw.RigInfo | undefined {
    const rules = this.c.rp_world_rules(this.pointer);
    const rig = this.heap.filled(raw.RigInfo, (at) =>
      this.c.rp_rules_rig(rules, this.c.rp_rules_rig_of(rules, this.heap.hash(type)), at),
    );
    return rig.name ? rig : undefined;
  }

  /** Why an attribute is what it is. */
  explain(actor: number, attribute: string): raw.Contribution[] {
    return this.heap.listed(raw.Contribution, (at, capacity) =>
      this.c.rp_actor_explain(this.pointer, actor, this.heap.hash(attribute), at, capacity),
    );
  }

  /** Why a hit dealt what it did, until the next step. The world needs the flag WORLD_EXPLAIN. */
  explainHit(event: raw.Event): raw.Contribution[] {
    return this.heap.listed(raw.Contribution, (at, capacity) =>
      this.c.rp_world_explain_event(this.pointer, this.heap.struct(raw.Event, event), at, capacity),
    );
  }

  /** What a COMMAND_DAMAGE or COMMAND_HIT would do. */
  preview(command: Init<raw.Command>): raw.Event {
    return this.heap.filled(raw.Event, (at) =>
      this.check(this.c.rp_world_preview(this.pointer, this.heap.struct(raw.Command, command), at)),
    );
  }

  protected check(status: number): boolean {
    return check(status, () => this.heap.getText(this.c.rp_world_error(this.pointer)));
  }
}
