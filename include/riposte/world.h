/* A world: actors under one set of rules, stepped once a tick. Use it from one thread at a time. */
#ifndef RIPOSTE_WORLD_H
#define RIPOSTE_WORLD_H

#include <riposte/commands.h>
#include <riposte/events.h>
#include <riposte/hitscene.h>
#include <riposte/rules.h>

typedef struct rp_world rp_world;

/* The host's axes. Every position and direction that crosses a world's API is in them, and in the host's units. */
enum {
    RP_AXES_GLTF,    /* Y up, right-handed, facing +Z: Riposte's own, and those of rules, levels and hit scenes */
    RP_AXES_UNITY,   /* Y up, left-handed, facing +Z */
    RP_AXES_GODOT,   /* Y up, right-handed, facing -Z */
    RP_AXES_UNREAL,  /* Z up, left-handed, facing +X */
    RP_AXES_BLENDER, /* Z up, right-handed, facing -Y */
    RP_AXES_COUNT
};

enum { RP_MAX_ANSWERS = 8 };

/* Where the game's code joins in. Hooks run on the stepping thread. They may read the world and not change it. */
typedef struct rp_hooks {
    void *context;
    /* The game's walls, in place of the level. `hits` arrives as all misses. */
    void (*trace)(void *context, const rp_ray *rays, uint32_t count, rp_wall_hit *hits);
    /* Sees a hit as the damage event that it is about to be, before shields. Returns its new amount, or a negative
     * number to veto it. Any positive amount leaves a lethal hit lethal. */
    double (*modify_hit)(void *context, const rp_event *hit);
    /* Runs a `custom` action. Returns how many commands it wrote to `answers`, at most RP_MAX_ANSWERS. */
    uint32_t (*custom_action)(void *context, const rp_event *action, rp_command *answers);
} rp_hooks;

/* Flags of a world. */
enum {
    RP_WORLD_EXPLAIN = 1, /* keep an explanation of every hit */
    RP_WORLD_MATCH = 2    /* play the rules' `match`: rounds, respawns and scores */
};

typedef struct rp_world_desc {
    uint64_t seed;
    uint32_t flags;
    uint32_t tick_rate;     /* divides 144,000 [the rules'] */
    uint32_t history_ticks; /* how many past poses to keep for inputs that rewind [none] */
    uint32_t simd;          /* an RP_SIMD_ path [the widest that the CPU has] */
    uint32_t axes;          /* an RP_AXES_ */
    float units_per_metre;  /* [1] */
    const rp_level *level;  /* must outlive the world [the rules' level] */
    rp_hooks hooks;
    rp_allocator allocator;
} rp_world_desc;

/* The rules must outlive the world. `desc` may be NULL. Returns NULL on failure. */
RP_API rp_world *rp_world_create(const rp_rules *rules, const rp_world_desc *desc, rp_error *error);
RP_API void rp_world_destroy(rp_world *world);

/* Advances one tick. Inputs may come in any order; those of actors that are gone are ignored, and several for one actor
 * merge their presses. If memory runs out in mid-step, the world refuses every change until it is restored. */
RP_API rp_status rp_world_step(rp_world *world, const rp_input *inputs, uint32_t count);

/* Takes effect at once, with all that follows from it. Safe while reading a step's events. RP_REFUSED means that the
 * rules said no. The command is written to only where its kind says so. */
RP_API rp_status rp_world_command(rp_world *world, rp_command *command);

/* Runs commands in order. Returns the first error, having stopped there; refusals do not stop it. In a large world this
 * is faster than a call for each. */
RP_API rp_status rp_world_commands(rp_world *world, rp_command *commands, uint32_t count);

/* Runs inventory commands as one change, whole or not at all, as a trade or a recipe needs. RP_REFUSED means that one
 * of them was, and nothing changed. It joins them by setting their flags, so they can be recorded or sent as they are.
 */
RP_API rp_status rp_world_transact(rp_world *world, rp_command *commands, uint32_t count);

/* What went wrong in the last call that changed the world, or tried to. */
RP_API const char *rp_world_error(const rp_world *world);

/* The events of the last step, after those of the commands that came before it. Valid until the next step. */
RP_API const rp_event *rp_world_events(const rp_world *world, uint32_t *count);

/* The events of commands since then, which the next step will return too. Valid until the next command or step. */
RP_API const rp_event *rp_world_pending_events(const rp_world *world, uint32_t *count);

typedef struct rp_world_info {
    uint64_t tick; /* steps so far */
    int64_t time;
    uint32_t tick_rate;
    uint32_t simd; /* the RP_SIMD_ path in use */
} rp_world_info;

RP_API void rp_world_read(const rp_world *world, rp_world_info *info);
RP_API const rp_rules *rp_world_rules(const rp_world *world);

/* Like every call that lists things, returns how many there are and writes the first `capacity`. */
RP_API uint32_t rp_world_actors(const rp_world *world, rp_actor *actors, uint32_t capacity);

typedef struct rp_projectile_info {
    rp_name cause;
    rp_actor source;
    uint32_t instance;
    rp_vec3 position, velocity;
} rp_projectile_info;

RP_API uint32_t rp_world_projectiles(const rp_world *world, rp_projectile_info *projectiles, uint32_t capacity);

#endif
