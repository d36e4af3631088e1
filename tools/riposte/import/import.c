/* riposte import: a rig with fitted hitboxes from a character, or level geometry from a scene. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "rig.h"

static const option_spec options[] = {
    { "output", "FILE", "the YAML file to write; baked clips go beside it, in NAME.clips.yaml", 'o' },
    { "list", nullptr, "list the model's meshes, bones and clips, and write nothing" },
    { "clip", "NAME", "bake a clip; may be repeated, and * stands for any text" },
    { "rate", "N", "frames a second in baked clips (30)" },
    { "preview", "FILE", "draw the hitboxes over the silhouette, as SVG" },
    { "name", "NAME", "the rig's name (the output's name)" },
    { "capsules", "N", "the most capsules to use, up to 64 (24, or more if a creature needs them)" },
    { "without", "NAME", "leave out a mesh or a node's whole tree; may be repeated, and * stands for any text" },
    { "no-props", nullptr, "fit no hitboxes to what the hands hold, such as a sword or a shield" },
    { "height", "METRES", "scale the character to this height" },
    { "scale", "FACTOR", "scale the model by this much" },
    { "up", "AXIS", "the model's up: x, y, z, -x, -y or -z (found from its body, or y)" },
    { "forward", "AXIS", "the way that it faces (found from its body, or z)" },
    { "level", nullptr, "make level geometry from a scene" },
    { nullptr }
};

/* The command line, checked. */
typedef struct request {
    const char *model_path, *output, *preview;
    char *clips_path, *name;
    patterns clips, without;
    placement_options placing;
    uint32_t rate, capsules;
    bool lists, is_level, fits_props;
} request;

static rp_vec3 option_axis(const arguments *given, const char *name) {
    const char *text = option_text(given, name);
    if (!text) {
        return (rp_vec3){};
    }
    const char *axis = text + (*text == '-' || *text == '+');
    rp_vec3 direction = { name_matches("x", axis), name_matches("y", axis), name_matches("z", axis) };
    if (length(direction) == 0) {
        usage_error(given, "--%s must be x, y, z, -x, -y or -z, not '%s'", name, text);
    }
    return scaled(direction, *text == '-' ? -1 : 1);
}

/* A name that rules accept, that YAML reads as text, and that is not the built-in rig's. */
static char *rig_name_from(const char *text) {
    bool is_plain = isalpha((unsigned char)*text) && !name_matches("humanoid", text) && !name_matches("null", text) &&
                    !name_matches("true", text) && !name_matches("false", text) && !name_matches("none", text);
    char *name = format_text("%s%s", is_plain ? "" : "rig_", text);
    for (char *at = name; *at; at++) {
        *at = isalnum((unsigned char)*at) ? *at : '_';
    }
    return name;
}

static void check_request(const arguments *given, const request *asked) {
    static const char *const for_rigs[] = { "clip", "rate", "preview", "name", "capsules", "no-props", "height" };
    for (size_t i = 0; i < COUNT_OF(for_rigs); i++) {
        if (asked->is_level && option_text(given, for_rigs[i])) {
            usage_error(given, "--%s is for a character, and cannot go with --level", for_rigs[i]);
        }
    }
    if (!asked->output && !asked->lists) {
        usage_error(given, "say where to write it, with -o FILE.yaml");
    }
    if (asked->placing.height > 0 && asked->placing.scale > 0) {
        usage_error(given, "give --height or --scale, not both");
    }
    if (dot(asked->placing.up, asked->placing.forward) != 0) {
        usage_error(given, "--up and --forward must be different axes");
    }
    if (option_text(given, "name") && strcmp(option_text(given, "name"), asked->name) != 0) {
        usage_error(given, "--name must be letters, digits and _, and not reserved; try %s", asked->name);
    }
    const char *paths[] = { asked->model_path, asked->output, asked->preview, asked->clips_path };
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        for (size_t j = 0; j < i; j++) {
            if (is_same_file(paths[i], paths[j])) {
                usage_error(given, "the model and each output must be different files, but %s is two of them",
                            paths[i]);
            }
        }
    }
}

static request read_request(const arguments *given) {
    request asked = {
        .model_path = given->operands[0],
        .output = option_text(given, "output"),
        .preview = option_text(given, "preview"),
        .placing = { option_axis(given, "up"), option_axis(given, "forward"),
                     (float)option_number(given, "scale", 1e-6, 1e6, 0),
                     (float)option_number(given, "height", 0.01, 1000, 0) },
        .rate = (uint32_t)option_whole(given, "rate", 1, RP_MAX_CLIP_RATE, 30),
        .capsules = (uint32_t)option_whole(given, "capsules", 1, MAX_CAPSULES, 0),
        .lists = option_text(given, "list"),
        .fits_props = !option_text(given, "no-props"),
        .is_level = option_text(given, "level"),
    };
    asked.clips = patterns_of(given, "clip");
    asked.without = patterns_of(given, "without");
    char *stem = without_extension(asked.output ? asked.output : "");
    asked.clips_path = format_text("%s.clips.yaml", stem);
    asked.name = rig_name_from(option_text(given, "name") ? option_text(given, "name") : file_name_of(stem));
    free(stem);
    check_request(given, &asked);
    return asked;
}

/* Nothing is written until everything has been made, and the rig's file not before the clips that it includes. */
static bool save_rig(const request *asked, const rig *made) {
    draft clips;
    draft rules;
    draft preview;
    draft_open(&clips);
    draft_open(&rules);
    draft_open(&preview);
    bool has_clips = made->chosen_count > 0;
    write_rig(rules.out, made, has_clips ? file_name_of(asked->clips_path) : nullptr);
    bool saved = print_summary(made) && (!has_clips || write_clips(clips.out, made, asked->rate)) &&
                 (!asked->preview || write_preview(preview.out, made)) &&
                 (!has_clips || draft_save(&clips, asked->clips_path)) && draft_save(&rules, asked->output) &&
                 (!asked->preview || draft_save(&preview, asked->preview));
    draft_close(&clips);
    draft_close(&rules);
    draft_close(&preview);
    return saved;
}

static bool fit_and_save(const request *asked, model *shape, const bool *chosen, uint32_t chosen_count) {
    find_props(shape, asked->fits_props);
    model_simplify(shape);
    if (!place_character(shape, asked->placing)) {
        return false;
    }
    anatomy body = anatomy_of(shape);
    fit fitted;
    bool saved = fit_character(&fitted, shape, &body, asked->capsules);
    if (saved) {
        rig made = rig_create(asked->name, shape, &body, &fitted);
        made.chosen = chosen;
        made.chosen_count = chosen_count;
        saved = save_rig(asked, &made);
        rig_destroy(&made);
    }
    anatomy_destroy(&body);
    return saved;
}

static bool import_character(request *asked, model *shape) {
    bool *chosen = allocate(shape->clip_count, sizeof(bool));
    uint32_t chosen_count = 0;
    for (uint32_t i = 0; i < shape->clip_count; i++) {
        char *full_name = printable(shape->clips[i].source->mName.data);
        chosen[i] = patterns_match(&asked->clips, shape->clips[i].name);
        chosen[i] |= patterns_match(&asked->clips, full_name) && strchr(full_name, '|');
        chosen_count += chosen[i];
        free(full_name);
    }
    const char *unknown = patterns_unmatched(&asked->clips);
    bool is_known = !unknown || (shape->clip_count == 0 && !strcmp(unknown, "*"));
    if (!is_known) {
        fail("%s has no clip named '%s'; --list shows what it has", shape->path, unknown);
    }
    bool saved = is_known && fit_and_save(asked, shape, chosen, chosen_count);
    free(chosen);
    return saved;
}

static bool import_level(const request *asked, model *shape) {
    place_scene(shape, asked->placing);
    draft level;
    draft_open(&level);
    bool saved = write_level(level.out, shape) && draft_save(&level, asked->output);
    draft_close(&level);
    return saved;
}

static bool list_model(const model *shape) {
    anatomy body = anatomy_of(shape);
    print_contents(shape, &body);
    anatomy_destroy(&body);
    return true;
}

static int run(const arguments *given) {
    request asked = read_request(given);
    model shape;
    bool is_done = model_read(&shape, asked.model_path) && model_gather_mesh(&shape, &asked.without);
    if (asked.lists) {
        is_done = is_done && model_gather_clips(&shape) && list_model(&shape);
    } else if (asked.is_level) {
        is_done = is_done && import_level(&asked, &shape);
    } else {
        is_done = is_done && model_gather_clips(&shape) && import_character(&asked, &shape);
    }
    model_destroy(&shape);
    patterns_destroy(&asked.clips);
    patterns_destroy(&asked.without);
    free(asked.clips_path);
    free(asked.name);
    return is_done ? EXIT_OK : EXIT_INPUT;
}

const subcommand import_subcommand = {
    .name = "import",
    .usage = "MODEL -o FILE.yaml [OPTION]...",
    .summary = "Fit hitboxes to a glTF, GLB, VRM, FBX or OBJ character, or make a level from a scene",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};
