/* An SVG of the hitboxes over the silhouette, from the front and the side: at rest, and in the first baked clip. */
#include <stdlib.h>

#include "rig.h"

constexpr int PANEL = 520;
constexpr int HEADER = 76;
constexpr int CAPTION = 28;
constexpr int GAP = 20;
constexpr int FIGURE = PANEL - CAPTION - 2 * GAP;

/* Okabe and Ito's colours, which the colour-blind tell apart. */
static const char *const zone_colours[ZONE_COUNT] = {
    "#0072b2", "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00"
};

/* One path, with a rectangle for each run of rays that hit. */
static void draw_mesh(FILE *out, const silhouette *view) {
    fputs("<path fill=\"#c4c7cc\" d=\"", out);
    for (int y = 0; y < view->height; y++) {
        const uint64_t *row = view->parts + y * view->width;
        for (int x = 0, run = 0; x <= view->width; x++) {
            if (x < view->width && row[x]) {
                run++;
            } else if (run > 0) {
                fprintf(out, "M%.1f %.1fh%dv1h-%dz", x - run - 0.5, y - 0.5, run, run);
                run = 0;
            }
        }
    }
    fputs("\"/>\n", out);
}

static void draw_part(FILE *out, stadium shape, const rig_part *self, bool is_hitbox) {
    float angle = atan2f(shape.axis.y, shape.axis.x) * 180 / PI;
    const char *colour = is_hitbox ? zone_colours[self->zone] : "#222";
    fprintf(
        out,
        "<rect transform=\"translate(%.1f %.1f) rotate(%.1f)\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" "
        "rx=\"%.1f\" fill=\"%s\" fill-opacity=\"0.2\" stroke=\"%s\"%s><title>",
        shape.start.x, shape.start.y, angle, -shape.radius, -shape.radius,
        hypotf(shape.axis.x, shape.axis.y) + 2 * shape.radius, 2 * shape.radius, shape.radius, colour, colour,
        is_hitbox ? "" : " stroke-dasharray=\"4 3\"");
    put_xml_text(out, self->name);
    fprintf(out, " (%s)</title></rect>\n", is_hitbox ? zone_name(self->zone) : "socket");
}

/* Round the mesh, the ground below it and all the parts. */
static bounds bounds_in_pose(const rig *made, const sample_pose *pose) {
    bounds mesh = bounds_of(pose->positions, made->shape->vertex_count);
    rp_vec3 points[2 + 2 * MAX_RIG_PARTS] = { { mesh.low.x, least(mesh.low.y, 0), mesh.low.z }, mesh.high };
    for (uint32_t i = 0; i < made->part_count; i++) {
        rp_capsule posed = map_capsule(&pose->motions[made->parts[i].bone], made->parts[i].shape);
        points[2 + 2 * i] = posed.start;
        points[3 + 2 * i] = posed.end;
    }
    return bounds_of(points, 2 + 2 * made->part_count);
}

static void draw_panel(FILE *out, const rig *made, const sample_pose *pose, const model_clip *clip, int column) {
    bounds box = bounds_in_pose(made, pose);
    rp_vec3 toward = column == 0 ? (rp_vec3){ 0, 0, 1 } : (rp_vec3){ -1, 0, 0 };
    silhouette view =
        silhouette_of((posed_mesh){ made->shape, pose->positions }, toward, most(bounds_size(box), 0.001F) / FIGURE);
    spot centre = spot_of(&view, blend(box.low, box.high, 0.5F));
    fprintf(out, "<g transform=\"translate(%d %d)\">\n<text x=\"%d\" y=\"18\" text-anchor=\"middle\">%s, %s",
            column * PANEL, HEADER + (clip ? PANEL : 0), PANEL / 2, column == 0 ? "Front" : "Side",
            clip ? "in the middle of " : "at rest");
    put_xml_text(out, clip ? clip->name : "");
    fprintf(out, "</text>\n<g transform=\"translate(%.0f.5 %.0f.5) scale(1 -1)\" stroke-width=\"1.5\">\n",
            PANEL / 2.0 - centre.x, (PANEL + CAPTION) / 2.0 + centre.y);
    fprintf(out, "<path stroke=\"#999\" stroke-width=\"1\" d=\"M%.1f %.1fh%d\"/>\n", centre.x - FIGURE / 2.0,
            view.origin.y, FIGURE);
    draw_mesh(out, &view);
    for (uint32_t i = made->part_count; i-- > 0;) {
        rp_capsule posed = map_capsule(&pose->motions[made->parts[i].bone], made->parts[i].shape);
        draw_part(out, stadium_of(&view, posed), &made->parts[i], i < made->hitbox_count);
    }
    if (!clip) {
        spot eye = spot_of(&view, made->eye);
        fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3.5\" fill=\"#222\"><title>eye</title></circle>\n", eye.x,
                eye.y);
    }
    fputs("</g>\n</g>\n", out);
    free(view.parts);
}

static bool draw_row(FILE *out, const rig *made, const model_clip *clip) {
    sample_pose pose;
    bool is_sound = sample_pose_create(&pose, made->shape, clip, clip ? clip->seconds / 2 : 0);
    for (int column = 0; column < 2 && is_sound; column++) {
        draw_panel(out, made, &pose, clip, column);
    }
    sample_pose_destroy(&pose);
    return is_sound;
}

static void draw_header(FILE *out, const rig *made) {
    fprintf(out, "<text x=\"%d\" y=\"30\" font-size=\"18\">%s: %u capsules, %.2f m tall</text>\n", GAP, made->name,
            made->hitbox_count, made->box.high.y - made->box.low.y);
    int x = GAP;
    for (zone each = ZONE_HEAD; each < ZONE_COUNT; each++, x += 76) {
        fprintf(out, "<rect x=\"%d\" y=\"44\" width=\"18\" height=\"12\" rx=\"6\" fill=\"%s\"/>", x,
                zone_colours[each]);
        fprintf(out, "<text x=\"%d\" y=\"55\">%s</text>\n", x + 24, zone_name(each));
    }
    fprintf(out, "<text x=\"%d\" y=\"55\">Grey is the mesh, the dot is the eye, and sockets are dashed.</text>\n", x);
}

bool write_preview(FILE *out, const rig *made) {
    const model_clip *clip = nullptr;
    for (uint32_t i = made->shape->clip_count; i-- > 0;) {
        clip = made->chosen[i] ? &made->shape->clips[i] : clip;
    }
    int height = HEADER + (clip ? 2 : 1) * PANEL;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
            "font-family=\"sans-serif\" font-size=\"14\">\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            2 * PANEL, height, 2 * PANEL, height);
    draw_header(out, made);
    bool is_sound = draw_row(out, made, nullptr) && (!clip || draw_row(out, made, clip));
    fputs("</svg>\n", out);
    return is_sound;
}
