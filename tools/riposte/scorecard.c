#include "scorecard.h"

#include <stdlib.h>

#include "cli.h"

constexpr double AFTERMATH_SECONDS = 1.5; /* beyond the round trip, in which a surprise may still cause corrections */
constexpr int VERDICT_SECONDS = 1;        /* by which a correction may come before the news that explains it */

enum { KEPT_BLOWS = 64, MOST_EFFECTS = 64 };

/* Times are ticks. */
typedef struct seat_record {
    uint32_t corrections;
    uint64_t disturbed_until, contested_until;
    uint64_t doubts, doubted_until; /* the latest corrections that were counted as unprovoked */
    rp_name launcher;               /* the cause of its last projectile */
    rp_event blows[KEPT_BLOWS];     /* the latest that it predicted */
    uint32_t blow_count;
} seat_record;

static uint64_t ticks_from_now(const playtest *test, double seconds) {
    return test->ticks + (uint64_t)(seconds * test->tick_rate);
}

static uint64_t end_of_aftermath(const playtest *test) {
    return ticks_from_now(test, AFTERMATH_SECONDS + 2.0 * test->faults.delay);
}

/* ---- On the server ---- */

/* Whether it changed the actor in a way that its client could not have known of in time. */
static bool disturbs(const rp_event *event, rp_actor actor) {
    if (event->actor == actor) {
        return (event->source && event->source != actor && event->kind != RP_EVENT_LOCK) ||
               event->kind == RP_EVENT_SPAWNED || event->kind == RP_EVENT_DEATH || event->kind == RP_EVENT_SLOT;
    }
    return event->source == actor && (event->kind == RP_EVENT_DEATH || event->kind == RP_EVENT_ASSIST ||
                                      event->kind == RP_EVENT_PARRY || event->kind == RP_EVENT_BLOCK);
}

/* An aura renews its effect with no event. */
static bool is_under_anothers_effect(const rp_world *world, rp_actor actor) {
    rp_effect_info effects[MOST_EFFECTS];
    uint32_t count = rp_actor_effects(world, actor, effects, MOST_EFFECTS);
    for (uint32_t index = 0; index < count && index < MOST_EFFECTS; index++) {
        if (effects[index].source && effects[index].source != actor) {
            return true;
        }
    }
    return false;
}

void score_step(scorecard *card) {
    const playtest *test = card->test;
    uint32_t count = 0;
    const rp_event *events = rp_world_events(test->world, &count);
    for (uint32_t place = 0; place < test->seat_count; place++) {
        rp_actor actor = test->seats[place].actor;
        bool is_disturbed = is_under_anothers_effect(test->world, actor);
        for (uint32_t index = 0; index < count; index++) {
            is_disturbed |= disturbs(&events[index], actor);
        }
        if (is_disturbed) {
            card->records[place].disturbed_until = end_of_aftermath(test);
        }
    }
}

/* ---- On a client ---- */

/* Something that the player did to another actor. */
static bool is_blow(const rp_event *event, rp_actor player) {
    return event->source == player && event->actor && event->actor != player && event->kind != RP_EVENT_LOCK;
}

static bool was_foreseen(const seat_record *record, const rp_verdict *verdict) {
    for (const rp_event *blow = record->blows; blow < record->blows + KEPT_BLOWS; blow++) {
        if (blow->id == verdict->event.id) {
            return verdict->confirmed && blow->amount == verdict->event.amount;
        }
    }
    return verdict->confirmed;
}

static void note_contest(scorecard *card, seat_record *record) {
    uint64_t explained = card->test->ticks < record->doubted_until ? record->doubts : 0;
    card->unprovoked -= explained;
    card->contested += explained;
    record->doubts = 0;
    record->contested_until = end_of_aftermath(card->test);
}

/* A turn is toward another actor, whose position a client has only to the millimetre. */
static void score_event(scorecard *card, seat_record *record, rp_actor player, const rp_event *event) {
    if (is_blow(event, player) && (event->flags & RP_EVENT_PREDICTED)) {
        record->blows[record->blow_count++ % KEPT_BLOWS] = *event;
    } else if (is_blow(event, player) || (event->kind == RP_EVENT_TURNED && event->actor == player)) {
        note_contest(card, record);
    } else if (event->kind == RP_EVENT_PROJECTILE_LAUNCHED && event->actor == player) {
        record->launcher = event->name;
    }
}

static bool is_alive(const rp_world *world, rp_actor actor) {
    rp_actor_info info;
    return rp_actor_read(world, actor, &info) == RP_OK && info.alive;
}

static tally *tally_for(scorecard *card, const seat_record *record, rp_actor player, const rp_event *event) {
    if (event->kind == RP_EVENT_IMPACT && is_blow(event, player) && is_alive(card->test->world, event->actor)) {
        return event->name == record->launcher ? &card->projectiles : &card->hitscans;
    }
    return event->kind == RP_EVENT_ABILITY_STARTED ? &card->abilities : nullptr;
}

static void score_verdict(scorecard *card, seat_record *record, rp_actor player, const rp_verdict *verdict) {
    /* Where a projectile bursts on another actor depends on a pose that the client has only to the millimetre. */
    bool has_burst = verdict->event.kind == RP_EVENT_IMPACT && verdict->event.name == record->launcher;
    if (is_blow(&verdict->event, player) && (has_burst || !was_foreseen(record, verdict))) {
        note_contest(card, record);
    }
    tally *counted = tally_for(card, record, player, &verdict->event);
    if (counted && card->is_counting && card->test->ticks >= record->disturbed_until) {
        counted->made++;
        counted->stood += verdict->confirmed;
    }
}

static void score_corrections(scorecard *card, seat_record *record, uint32_t count) {
    uint64_t now = card->test->ticks;
    card->corrections += count;
    if (count == 0 || now < record->disturbed_until) {
        return;
    }
    if (now < record->contested_until) {
        card->contested += count;
        return;
    }
    card->unprovoked += count;
    record->doubts = count + (now < record->doubted_until ? record->doubts : 0);
    record->doubted_until = ticks_from_now(card->test, VERDICT_SECONDS);
}

static void score_frame(void *context, seat *player) {
    scorecard *card = context;
    seat_record *record = &card->records[player - card->test->seats];
    score_corrections(card, record, card->is_counting ? player->info.corrections - record->corrections : 0);
    record->corrections = player->info.corrections;
    uint32_t count = 0;
    const rp_event *events = rp_client_events(player->client, &count);
    for (uint32_t index = 0; index < count; index++) {
        score_event(card, record, player->actor, &events[index]);
    }
    const rp_verdict *verdicts = rp_client_verdicts(player->client, &count);
    for (uint32_t index = 0; index < count; index++) {
        score_verdict(card, record, player->actor, &verdicts[index]);
    }
}

void open_scorecard(scorecard *card, playtest *test) {
    *card = (scorecard){ test, allocate(test->seat_count, sizeof *card->records) };
    test->on_frame = score_frame;
    test->context = card;
}

void close_scorecard(scorecard *card) {
    free(card->records);
}
