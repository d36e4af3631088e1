/* Lag compensation with a hit scene alone: no world and no rules. A player fires at where a runner was on their screen,
 * and the server tests the shot against the poses of that moment. */
#include <riposte/hitscene.h>
#include <stdbool.h>
#include <stdio.h>

enum { RUNNER = 1, TICKS = 60, LAG = 9 };

static const char *const zones[] = { "body", "head" };
static const rp_hitbox rig[] = {
    { .shape = RP_SHAPE_CAPSULE, .position = { 0, 0.3f, 0 }, .extent = { 0, 1, 0 }, .radius = 0.25f },
    { .shape = RP_SHAPE_SPHERE, .position = { 0, 1.68f, 0 }, .radius = 0.12f },
};

static rp_vec3 runner_at(int tick) {
    return (rp_vec3){ 0.1f * (float)tick, 0, 20 };
}

static rp_status fire(rp_hitscene *scene, const char *when, float rewind) {
    rp_ray shot = { .origin = { runner_at(TICKS - LAG).x, 1.68f, 0 }, .direction = { 0, 0, 1 }, .length = 100 };
    shot.filter.rewind = rewind;
    rp_hit hit;
    rp_status status = rp_hitscene_cast(scene, &shot, 1, &hit);
    if (status == RP_OK && hit.body != 0) {
        printf("%s: %s of body %u at %.2f m\n", when, zones[hit.hitbox], hit.body, hit.distance);
    } else if (status == RP_OK) {
        printf("%s: miss\n", when);
    }
    return status;
}

int main(void) {
    rp_error error;
    rp_hitscene *scene = rp_hitscene_create(&(rp_hitscene_desc){ .history = 12 }, &error);
    if (!scene) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    bool failed = false;
    for (int tick = 1; tick <= TICKS && !failed; tick++) {
        rp_root_pose pose = { .body = RUNNER, .from = rig, .count = 2, .position = runner_at(tick) };
        failed =
            rp_hitscene_set_tick(scene, (uint64_t)tick) != RP_OK || rp_hitscene_pose_roots(scene, &pose, 1) != RP_OK;
    }
    failed = failed || fire(scene, "now", 0) != RP_OK || fire(scene, "9 ticks ago", LAG) != RP_OK;

    rp_hitscene_destroy(scene);
    return failed;
}
