/* What each peer may see and hear, and what it needs most often. */
#include "net/server.h"

/* An enemy is urgent within this many metres of the line of aim, and more at a distance. */
constexpr float NEAR_DISTANCE = 4.0f;
constexpr float WIDENING = 0.15f;

static bool is_in_range(const rp_server *server, const viewpoint *view, rp_vec3 position) {
    return !view->actor || server->desc.relevance == 0 || vec3_distance(view->eye, position) <= server->desc.relevance;
}

static bool hides(const rp_server *server, const viewpoint *view, const entity *seen) {
    const rp_server_desc *desc = &server->desc;
    return seen->actor != view->actor &&
           (!is_in_range(server, view, seen->position) ||
            (desc->is_relevant && !desc->is_relevant(desc->context, view->viewer->info.peer, seen->actor)));
}

/* A place that has been vacated stays as it was, so whoever saw an actor hears of its removal. */
bool rpi_look_around(rp_server *server, peer *viewer, const capture *source, viewpoint *view) {
    rp_world *world = server->world;
    const actor_state *actor = find_actor(world, viewer->info.actor);
    *view = actor ? (viewpoint){ viewer, actor->handle, actor->side, eye_of(world, actor), actor->aim }
                  : (viewpoint){ viewer };
    if (server->desc.relevance == 0 && !server->desc.is_relevant) {
        return true;
    }
    if (!set_extend(allocator_of(server), &viewer->hidden, world->state.actors.count)) {
        return false;
    }
    question asked = rpi_question_begin(world);
    for (uint32_t index = 0; index < source->entities.count; index++) {
        const entity *seen = &source->entities.at[index];
        if (kind_of_key(seen->key) == ROW_ACTOR) {
            (hides(server, view, seen) ? set_add : set_remove)(viewer->hidden.at, place_of(seen->actor));
        }
    }
    return rpi_question_end(world, asked, RP_OK) == RP_OK;
}

bool rpi_may_see(const rp_server *server, const viewpoint *view, const entity *seen) {
    bool is_own = view->actor && seen->actor == view->actor;
    switch (kind_of_key(seen->key)) {
    case ROW_WORLD:
        return true;
    case ROW_OWN_ACTOR:
    case ROW_OWN_PROJECTILE:
        return is_own;
    case ROW_ACTOR:
        return !is_own && !is_hidden(view->viewer, seen->actor);
    default:
        return !is_own && is_in_range(server, view, seen->position);
    }
}

/* What has no end to wait for, and leaves its mark in the state, is of use only to those who are near enough. */
static bool is_out_of_earshot(const rp_server *server, const viewpoint *view, const news *heard) {
    const rp_event *event = &heard->event;
    const actor_state *doer = heard->is_instant && view->actor ? find_actor(server->world, event->actor) : nullptr;
    if (doer) {
        return vec3_distance(view->eye, doer->position) > server->desc.earshot;
    }
    bool is_passing = event->kind == RP_EVENT_SHOT || event->kind == RP_EVENT_IMPACT ||
                      event->kind == RP_EVENT_DAMAGE || event->kind == RP_EVENT_CUE || event->kind == RP_EVENT_LANDED;
    if (!is_passing || !view->actor || vec3_equal(event->point, vec3(0, 0, 0))) {
        return false;
    }
    rp_vec3 toward = vec3_sub(view->eye, event->point);
    if (event->kind == RP_EVENT_SHOT) {
        float along = float_clamp(vec3_dot(toward, event->direction), 0, (float)event->amount);
        toward = vec3_add_scaled(toward, event->direction, -along);
    }
    return vec3_length(toward) > float_max(server->desc.earshot, event->kind == RP_EVENT_CUE ? (float)event->raw : 0);
}

bool rpi_may_hear(const rp_server *server, const viewpoint *view, const news *heard) {
    const rp_event *event = &heard->event;
    rp_actor subject = event->actor ? event->actor : event->source;
    if (heard->is_private || is_out_of_earshot(server, view, heard)) {
        return false;
    }
    if (subject) {
        return !is_hidden(view->viewer, subject);
    }
    return vec3_equal(event->point, vec3(0, 0, 0)) || is_in_range(server, view, event->point);
}

bool rpi_is_urgent(const rp_server *server, const viewpoint *view, const entity *seen) {
    if (!view->actor || kind_of_key(seen->key) != ROW_ACTOR) {
        return kind_of_key(seen->key) != ROW_PROJECTILE || !view->actor ||
               vec3_distance(view->eye, seen->position) <= server->desc.earshot;
    }
    rp_vec3 toward = vec3_sub(seen->position, view->eye);
    float along = float_max(vec3_dot(toward, view->aim), 0);
    bool may_be_hit = seen->side != view->side || server->world->rules->settings.friendly_fire;
    return may_be_hit && along <= server->desc.target_reach &&
           vec3_length(vec3_add_scaled(toward, view->aim, -along)) < NEAR_DISTANCE + WIDENING * along;
}
