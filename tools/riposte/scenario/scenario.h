/* One running scenario. A fault in its text is printed at its place and sets `broken`; readers then return zero, and
 * nothing more is done to the world. */
#ifndef RIPOSTE_SCENARIO_H
#define RIPOSTE_SCENARIO_H

#include "cli.h"

constexpr double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

typedef struct scenario_options {
    bool restore, save; /* move to another world before every tick, by a snapshot or by a save */
    bool print_events;
} scenario_options;

/* An actor that the scenario names. */
typedef struct player {
    const char *name;
    const char *team; /* or nullptr */
    uint32_t team_number;
    rp_input input;        /* for the next tick; its `buttons` are those held until released */
    uint64_t tapped;       /* held for the next tick alone */
    rp_group_info *groups; /* each with the largest size that it has had */
    uint32_t group_count;
} player;

/* How many events there have been with these fields. */
typedef struct tally {
    uint32_t kind, reason;
    rp_actor actor;
    rp_name name, zone, item;
    uint64_t count;
} tally;

typedef struct scenario {
    const rp_rules *rules;
    const scenario_options *options;
    const char *name;
    rp_world_desc desc;
    rp_world *world;
    rp_world *spare; /* the other world, when the scenario moves on every tick */
    rp_world *twin;  /* gets the same commands and inputs, and never moves */
    player *players;
    uint32_t player_count;
    tally *tallies;
    uint32_t tally_count;
    uint32_t counted; /* how many of the world's pending events have been dealt with */
    bool broken, mismatched;
} scenario;

/* ---- scenario.c ---- */

/* Prints what went wrong, if anything did. */
bool run_scenario(const rp_rules *rules, const rp_node *node, const scenario_options *options);

/* ---- stage.c: the worlds. `place` is where a failure is reported. ---- */

void open_stage(scenario *test, const rp_node *place);
void close_stage(scenario *test);
void send_command(scenario *test, const rp_node *place, rp_command *command);
void send_commands(scenario *test, const rp_node *place, rp_command *commands, uint32_t count);
void advance_tick(scenario *test, const rp_node *place);
void save_and_load(scenario *test, const rp_node *place);

/* Brings each player's `groups` up to date. */
void take_stock(scenario *test);

/* ---- steps.c, controls.c and paths.c ---- */

void run_step(scenario *test, const rp_node *step);

/* Each takes the value of a step. */
typedef void step_function(scenario *test, const rp_node *value);
step_function press_buttons, hold_buttons, release_buttons, aim_actor, walk_actor, target_actor, switch_lock;
step_function wait_time, check_expectations;

/* ---- read.c ---- */

PRINTF_LIKE(3) void fault(scenario *test, const rp_node *place, const char *format, ...);
void fault_unknown(scenario *test, const rp_node *place, const char *what, const char *word,
                   const char *const *candidates, uint32_t count);

/* The same for "word.rest", of which only the word is unknown. */
void fault_first_word(scenario *test, const rp_node *place, const char *what, const char *text,
                      const char *const *candidates, uint32_t count);

/* One value may stand for a list of one, and nothing for an empty list. */
uint32_t item_count(const rp_node *list);
const rp_node *item_at(const rp_node *list, uint32_t index);

/* Each faults, unless the node is of that kind. Nothing stands for an empty map. */
bool require_map(scenario *test, const rp_node *node, const char *example);
bool require_scalar(scenario *test, const rp_node *node, const char *what);

/* The place of `word` among the choices; or `count`, with a fault. */
uint32_t find_choice(scenario *test, const rp_node *place, const char *what, const char *word,
                     const char *const *choices, uint32_t count);

/* Each finds a name in some text of the node `place`, or faults. */
rp_name find_name(scenario *test, const rp_node *place, const char *text, uint32_t kind);
const rp_group_info *find_group(scenario *test, const rp_node *place, const player *holder, const char *text);

/* The player that "a" or "a.rest" names. `*rest` is what follows the dot, or "". */
player *find_player(scenario *test, const rp_node *place, const char **rest);

/* These two give nullptr, and no fault, if there is no match. */
player *match_player(const scenario *test, const char *text, const char **rest);
const rp_group_info *match_group(const scenario *test, const player *holder, const char *text, const char **rest);

/* What follows a word, or a number, and its dot; or nullptr if the text starts with something else. */
const char *after_word(const char *text, const char *word);
const char *after_index(const char *text, uint32_t *index);

/* Readers, which all write to `out` the type that their comments give. */
typedef void reader(scenario *test, const rp_node *node, void *out);
reader read_node;    /* const rp_node *: any value */
reader read_amount;  /* double */
reader read_time;    /* int64_t */
reader read_float;   /* float */
reader read_count;   /* uint32_t, from 1 */
reader read_boolean; /* uint32_t */
reader read_point;   /* rp_vec3 */
reader read_yaw;     /* rp_vec3: the direction of an angle */
reader read_player;  /* player * */
reader read_actor;   /* rp_actor */
reader read_values;  /* rp_value[RP_MAX_VALUES] */

/* One key of a map. A list of them ends with a null key. */
typedef struct field {
    const char *key;
    reader *read; /* nullptr reads an rp_name of the RP_KIND_ `kind` */
    size_t offset;
    bool required;
    uint32_t kind;
} field;

/* Reads a map into a record. Any other value stands for the first field alone. */
void read_fields(scenario *test, const rp_node *node, const field *fields, void *record);

#endif
