/* The world as the library sees it, and the lists and events that every layer uses. Running out of memory sets
 * `failed`; code then only has to stay safe, since the world takes no more changes until it is restored. */
#ifndef RP_STATE_WORLD_H
#define RP_STATE_WORLD_H

#include <riposte/explain.h>
#include <riposte/save.h>
#include <string.h>

#include "base/arena.h"
#include "base/hash.h"
#include "geometry/vicinity.h"
#include "rules/rules.h"
#include "state/observer.h"
#include "state/work.h"

typedef ARRAY(timer) timer_array;
typedef ARRAY(rp_contribution) contribution_array;
typedef ARRAY(rp_missing) missing_array;

/* Each explanation is a run of `contributions` that ends with a blank kind, RP_CONTRIBUTION_KIND_COUNT. */
typedef struct event_log {
    ARRAY(rp_event) events;
    contribution_array contributions;
    uint32_t serial;    /* tells the logs apart in an event's `explanation` */
    uint32_t converted; /* how many of the events are in the host's axes */
} event_log;

constexpr int EXPLANATION_SERIAL_SHIFT = 30;

/* What an actor plays when no ability or effect chooses. Of those that apply, the last wins. */
enum clip_role { CLIP_IDLE, CLIP_AIM, CLIP_RUN, CLIP_FALL, CLIP_DEATH, CLIP_ROLE_COUNT };

typedef struct rig_size {
    float reach;  /* as a rig's */
    float extent; /* no hitbox at rest is further from its actor's position */
} rig_size;

/* What motion/poses.c keeps beside the hit scene. */
typedef struct pose_cache {
    rp_hitscene *trail; /* each actor's position and facing as a line, if the past is kept */
    uint64_t tick;      /* of both scenes */
    uint32_t bodies;    /* they have no body at or above this */
    bool stepping;
    rig_size ordinary, largest; /* among the rigs that are not giants', and among all */
    ARRAY(uint32_t) giants;     /* the places of the living ones, in order */
    ROW(symbols) roles[CLIP_ROLE_COUNT];
} pose_cache;

/* Arrays that are freed with the world, and hold nothing between steps unless they say so. */
#define WORLD_ARRAYS(X)                                                                                                \
    X(job, jobs)                                                                                                       \
    X(hit *, hits)                                                                                                     \
    X(flight, flights)                                                                                                 \
    X(finish, finishing)                                                                                               \
    X(rp_actor, unsettled)                                                                                             \
    X(rp_actor, littered)                                                                                              \
    X(rp_actor, dying)                                                                                                 \
    X(rp_actor, leaving)                                                                                               \
    X(term, terms)                                                                                                     \
    X(rp_command, answers)                                                                                             \
    X(rp_ray, rays)                                                                                                    \
    X(rp_ray, host_rays)                                                                                               \
    X(rp_ray, forecast_rays) /* until the next step */                                                                 \
    X(rp_wall_hit, forecast_walls)                                                                                     \
    X(rp_hit, ray_hits)                                                                                                \
    X(rp_hitbox, hitboxes)                                                                                             \
    X(rp_hit, neighbours)                                                                                              \
    X(uint64_t, workspace)                                                                                             \
    X(rp_hitbox, shapes)                                                                                               \
    X(rp_wall_hit, wall_hits)                                                                                          \
    X(vicinity, vicinities) /* kept: by place, for actors that have moved */                                           \
    X(uint64_t, unposed)    /* kept: the set of actors whose hitboxes, side or life the hit scene does not have yet */

struct rp_world {
    const rp_rules *rules;
    arena heap;
    world_state state;
    actor_state *actors; /* where `state.actors` is; see locate_actors */

    rp_world_desc desc; /* with its defaults filled in */
    moment tick_length;
    bool converts;               /* the host's axes or units are not ours */
    bool predicting;             /* a client's world: deaths and loot wait for the server */
    uint64_t weighed_free_bytes; /* as they were when tidying the heap was last considered */
    bool failed;
    bool busy;        /* inside a step or a command */
    bool all_unposed; /* as if every actor were in `unposed` */
    rp_error error;
    rp_hitscene *scene;
    pose_cache poses;
    missing_array missing; /* of the last load */
    observer *observers[OBSERVER_COUNT];

    event_log done, pending; /* the last step's, and all since */
    event_log preview;       /* only its explanation */
    rp_event spare_event;    /* written to when there is no room for one */

    lineage cause; /* of the work in hand */
    arena scratch; /* contexts and hits, until the instant is over. Only its chunks are used */
    uint8_t *scratch_next, *scratch_end;
    uint32_t depth;     /* of changes that follow from changes */
    uint32_t ripples;   /* how many such changes in this instant */
    uint32_t reactions; /* in this instant */
    bool cut_off;       /* a chain was stopped in this instant, which one event says */

    moment horizon;    /* timers due by then are in `due` or `late`, and the rest in the wheel */
    timer_array due;   /* sorted */
    uint32_t due_next; /* the first that has not run */
    timer_array late;  /* a binary heap of those set since `due` was sorted */

#define DECLARE_ARRAY(type, name) ARRAY(type) name;
    WORLD_ARRAYS(DECLARE_ARRAY)
#undef DECLARE_ARRAY
};

/* Its state is whole, so it can be copied. */
static inline bool is_at_rest(const rp_world *world) {
    return world && !world->busy && !world->failed;
}

static inline bool is_observed(const rp_world *world) {
    return world->observers[OBSERVER_RECORDER] || world->observers[OBSERVER_SYNC_TEST];
}

/* As the API gives a deadline: -1 for NEVER. */
static inline double seconds_until(const rp_world *world, moment time) {
    return time == NEVER ? -1 : moment_seconds(time - world->state.now);
}

/* ---- Lists ---- */

#define LIST_AT(type, world, items) ((type *)arena_at(&(world)->heap, (items).block))

/* The list must not grow or shrink meanwhile. */
#define FOR_EACH(type, item, world, items)                                                                             \
    for (type *item = LIST_AT(type, world, items), *item##_end = item + (items).count; item < item##_end; item++)

/* Call it whenever the list of actors may have moved. */
static inline void locate_actors(rp_world *world) {
    world->actors = LIST_AT(actor_state, world, world->state.actors);
}

/* Makes the heap empty but usable. */
bool rpi_heap_reset(rp_world *world);

/* Adds `count` zeroed elements at `index` and returns the first, or nullptr. */
void *rpi_list_insert(rp_world *world, list *items, uint32_t index, uint32_t count, size_t size);
/* What stands before each list in the heap. */
typedef struct block_header {
    uint32_t room; /* bytes */
    uint32_t next_free;
} block_header;

static inline block_header *header_of(const rp_world *world, uint32_t block) {
    return arena_at(&world->heap, block - 1);
}

static inline void *list_push(rp_world *world, list *items, size_t size) {
    if (!items->block || ((size_t)items->count + 1) * size > header_of(world, items->block)->room) {
        return rpi_list_insert(world, items, items->count, 1, size);
    }
    return memset(LIST_AT(uint8_t, world, *items) + items->count++ * size, 0, size);
}
#define LIST_PUSH(type, world, items) ((type *)list_push(world, items, sizeof(type)))

/* At most how many bytes of heap it would take to add that many. */
uint64_t rpi_list_growth(const rp_world *world, list items, uint32_t count, size_t size);

/* Keeps the order of the rest, and frees a list that this empties. Lists inside the elements are the caller's to free.
 */
void rpi_list_remove(rp_world *world, list *items, uint32_t index, uint32_t count, size_t size);
#define LIST_REMOVE(type, world, items, item)                                                                          \
    rpi_list_remove(world, items, (uint32_t)((item) - LIST_AT(type, world, *(items))), 1, sizeof(type))

/* Keeps the first `count`, and moves them to a smaller block if theirs is then far too large. */
void rpi_list_truncate(rp_world *world, list *items, uint32_t count, size_t size);

void rpi_list_free(rp_world *world, list *items);

/* How many bytes a list can hold before it moves, and how many of the heap's a list of `size` bytes takes. */
uint64_t rpi_list_room(const rp_world *world, list items);
uint64_t rpi_block_bytes(uint64_t size);

/* Replaces the contents with a copy of `count` elements. */
void rpi_list_assign(rp_world *world, list *items, const void *elements, uint32_t count, size_t size);

/* ---- Scratch memory ---- */

RARE void *rpi_scratch_grow(rp_world *world, uint64_t size);

static inline void clear_scratch(rp_world *world) {
    world->scratch.current = 0;
    world->scratch_next = world->scratch.chunks[0];
    world->scratch_end = world->scratch_next + ARENA_CHUNK_SIZE(0);
}

/* Lasts until the instant is over. Not zeroed; nullptr on failure. */
static inline void *scratch(rp_world *world, uint64_t size) {
    uint8_t *block = world->scratch_next;
    size = (size + 7) & ~7ULL;
    if (size > (uint64_t)(world->scratch_end - block)) {
        return rpi_scratch_grow(world, size);
    }
    world->scratch_next = block + size;
    return block;
}
#define SCRATCH(type, world, count) ((type *)scratch(world, (uint64_t)(count) * sizeof(type)))

/* The same for one of the world's arrays. Returns nullptr, for use in an expression. */
RARE void *rpi_out_of_memory(rp_world *world);
#define WORLD_PUSH(world, array)                                                                                       \
    (array_reserve(&(world)->desc.allocator, array, (array)->count + 1) ? &(array)->at[(array)->count++]               \
                                                                        : rpi_out_of_memory(world))
#define WORLD_RESERVE(world, array, total)                                                                             \
    (array_reserve(&(world)->desc.allocator, array, total) || rpi_out_of_memory(world))

/* Room for a list that is done with before the next is asked for, so that an instant of many needs room for only one.
 */
static inline void *workspace(rp_world *world, uint64_t size) {
    return WORLD_RESERVE(world, &world->workspace, size / sizeof(uint64_t) + 1) ? world->workspace.at : nullptr;
}
#define WORKSPACE(type, world, count) ((type *)workspace(world, (uint64_t)(count) * sizeof(type)))

/* ---- Events and lineage ---- */

/* A new event to fill in, in Riposte's own axes, valid until the next. Never nullptr. */
rp_event *rpi_emit(rp_world *world, uint32_t kind, rp_actor actor);

/* Raises `refused` and returns RP_REFUSED. */
rp_status rpi_refuse(rp_world *world, rp_actor actor, rp_name what, uint32_t reason);

/* Finds the row of a name that a command gives, or describes the failure and returns 0. */
uint32_t rpi_command_row(rp_world *world, uint32_t kind, rp_name name);

/* Starts work that nothing in this instant led to. */
static inline void begin_cause(rp_world *world, uint64_t first, uint64_t second) {
    world->cause = (lineage){ .key = hash_mix(first * 0xD6E8FEB86659FD93ULL, second) };
}

/* Turns to work that has not begun. */
static inline void take_up(rp_world *world, const lineage *from) {
    world->cause = (lineage){ .key = from->key, .triggers = from->triggers, .depth = from->depth };
}

/* A key for something that follows from the work in hand. The first key of a lineage is well mixed, so half a round of
 * mixing keeps its descendants apart. */
static inline uint64_t next_key(rp_world *world) {
    uint64_t bits = (world->cause.key + ++world->cause.children) * 0xBF58476D1CE4E5B9ULL;
    return bits ^ bits >> 32;
}

static inline void beget(rp_world *world, lineage *child) {
    uint64_t key = next_key(world);
    *child = (lineage){ .key = key, .triggers = world->cause.triggers, .depth = world->cause.depth };
}

/* Uniform from 0 up to 1. It owes nothing to other actors, so whoever knows the actor's seed can predict it. */
double rpi_random(rp_world *world, rp_actor actor);

/* A copy that lasts for the instant, with its values and a lineage of its own. nullptr on failure. */
context *rpi_keep_context(rp_world *world, const context *where);

/* Queues actions to run, in a copy of the context, one level deeper. A chain that is too deep stops with an event.
 * Returns the copy, or nullptr if nothing was queued. */
context *rpi_queue_actions(rp_world *world, const context *where, span actions);

/* Counts a reaction, and says whether its chain may go on. */
bool rpi_may_react(rp_world *world, const context *where);

/* As rpi_queue_actions with no copy, for a context in scratch memory whose values last for the instant too. */
static inline context *queue_kept(rp_world *world, context *kept, span actions) {
    bool allowed = kept && actions.count > 0 && (world->cause.depth == 0 || rpi_may_react(world, kept));
    job *queued = allowed ? WORLD_PUSH(world, &world->jobs) : nullptr;
    if (!queued) {
        return nullptr;
    }
    beget(world, &kept->from);
    kept->from.depth++;
    *queued = (job){ kept, actions };
    return kept;
}

/* A copy that lasts for the instant, since the list that they came from may end before the work runs. */
bindings rpi_keep_bindings(rp_world *world, bindings values);

static inline bindings bindings_of(const rp_world *world, list values) {
    return (bindings){ LIST_AT(const binding, world, values), values.count };
}

static inline const binding *find_binding(bindings values, uint32_t variable) {
    for (uint32_t index = 0; index < values.count; index++) {
        if (values.at[index].variable == variable) {
            return &values.at[index];
        }
    }
    return nullptr;
}

#endif
