/* What the user reads: how good the fit is, and what was guessed. */
#include <stdlib.h>

#include "rig.h"

enum { REST_DIRECTIONS = 64, CLIP_DIRECTIONS = 16, HITS_PER_DIRECTION = 2500, MOST_MEASURED_CLIPS = 128 };

static void print_row(tally rays, const char *pose, const char *detail) {
    printf("  %6.1f%%  %5.1f%%  %s%s\n", 100 * tally_covered(rays), 100 * tally_excess(rays), pose, detail);
}

/* Prints a row for each baked clip, and for all clips together and the worst of them. */
static bool print_clip_rows(const rig *made, float pixel, tally *worst) {
    const model *shape = made->shape;
    uint32_t stride = shape->clip_count / MOST_MEASURED_CLIPS + 1;
    const char *worst_name = nullptr;
    tally total = {};
    for (uint32_t i = 0; i < shape->clip_count; i++) {
        if (i % stride != 0 && !made->chosen[i]) {
            continue;
        }
        sample_pose pose;
        bool is_sound = sample_pose_create(&pose, shape, &shape->clips[i], shape->clips[i].seconds / 2);
        tally rays = is_sound ? measure_fit(made->fitted, shape, &pose, pixel, CLIP_DIRECTIONS) : total;
        sample_pose_destroy(&pose);
        if (!is_sound) {
            return false;
        }
        tally_add(&total, rays);
        if (!worst_name || badness(rays) > badness(*worst)) {
            *worst = rays;
            worst_name = shape->clips[i].name;
        }
        if (made->chosen[i]) {
            print_row(rays, "in the middle of ", shape->clips[i].name);
        }
    }
    if (worst_name) {
        print_row(total, "in the middle of the model's clips, together", "");
        print_row(*worst, "in the worst of them, ", worst_name);
    }
    return true;
}

static bool print_fit(const rig *made) {
    sample_pose rest;
    sample_pose_create(&rest, made->shape, nullptr, 0);
    float pixel = pixel_for_hits((posed_mesh){ made->shape, rest.positions }, HITS_PER_DIRECTION);
    tally at_rest = measure_fit(made->fitted, made->shape, &rest, pixel, REST_DIRECTIONS);
    sample_pose_destroy(&rest);
    puts("  covered  excess  pose");
    print_row(at_rest, "at rest", "");
    tally worst = at_rest;
    if (!print_clip_rows(made, pixel, &worst)) {
        return false;
    }
    puts(
        "  Covered: rays from all round that hit the mesh and a capsule too. Excess: capsule hits that miss the mesh.");
    if (badness(at_rest) > 1 || badness(worst) > 1) {
        printf("warning: a good fit covers %.0f%% with at most %.0f%% excess; try more --capsules, or --without for "
               "props\n",
               100 * LEAST_COVERED, 100 * MOST_EXCESS);
    }
    return true;
}

/* Prints one name of a list, with `opening` before the first. */
static void list_name(uint32_t *count, const char *opening, const char *name) {
    printf("%s%s", (*count)++ ? ", " : opening, name);
}

static void print_props(const model *shape) {
    const char *opening = shape->keeps_props
                              ? "note: hits on these held props count as hits on a hand, unless you pass --no-props: "
                              : "note: left out these held props: ";
    bool *is_named = allocate(shape->node_count, sizeof(bool));
    uint32_t count = 0;
    for (uint32_t i = 0; i < shape->held_count; i++) {
        uint32_t node = held_node(shape, i);
        if (!is_named[node]) {
            list_name(&count, opening, shape->nodes[node].name);
        }
        is_named[node] = true;
    }
    fputs(count ? "\n" : "", stdout);
    free(is_named);
}

static void print_guesses(const rig *made) {
    uint32_t unknown = 0;
    for (uint32_t i = 0; i < made->hitbox_count; i++) {
        if (made->parts[i].zone == ZONE_UNKNOWN && made->parts[i].leader == i) {
            list_name(&unknown, "note: could not tell the zone of these bones, so it is body: ", made->parts[i].name);
        }
    }
    fputs(unknown ? "\n" : "", stdout);
    print_props(made->shape);
    if (made->parts[0].zone != ZONE_HEAD) {
        puts("note: found no head, so the eye is in the highest hitbox");
    }
    if (made->part_count == made->hitbox_count) {
        puts("note: found no hands, so there are no weapon sockets");
    }
    if (made->chosen_count == 0 && made->shape->clip_count > 0) {
        printf("note: baked none of its clips, of which it has %u; --list names them, and --clip chooses\n",
               made->shape->clip_count);
    }
}

bool print_summary(const rig *made) {
    uint32_t counts[ZONE_COUNT] = {};
    for (uint32_t i = 0; i < made->hitbox_count; i++) {
        counts[made->parts[i].zone ? made->parts[i].zone : ZONE_BODY]++;
    }
    printf("Rig %s: %.2f m tall, %u capsule%s", made->name, made->box.high.y - made->box.low.y, made->hitbox_count,
           made->hitbox_count == 1 ? "" : "s");
    uint32_t listed = 0;
    for (zone each = ZONE_HEAD; each < ZONE_COUNT; each++) {
        if (counts[each] > 0) {
            list_name(&listed, " (", zone_name(each));
            printf(" %u", counts[each]);
        }
    }
    puts(")");
    if (!print_fit(made)) {
        return false;
    }
    print_guesses(made);
    return true;
}

void print_contents(const model *shape, const anatomy *body) {
    puts("Meshes:");
    for (uint32_t i = 0; i < shape->node_count; i++) {
        if (shape->nodes[i].source->mNumMeshes > 0) {
            printf("  %s\n", shape->nodes[i].name);
        }
    }
    puts("Bones with skin, and their zones:");
    for (uint32_t i = 0; i < shape->node_count; i++) {
        const bone *each = &body->bones[i];
        if (each->skin.weight > 0) {
            printf("  %-4s  %s\n", each->zone ? zone_name(each->zone) : "?", shape->nodes[i].name);
        }
    }
    puts(shape->clip_count ? "Clips:" : "No clips.");
    for (uint32_t i = 0; i < shape->clip_count; i++) {
        printf("  %6.2f s  %s\n", shape->clips[i].seconds, shape->clips[i].name);
    }
}
