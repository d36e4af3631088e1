/* A fit with names, sockets and an eye, and the files and the report that are made from it. */
#ifndef RIPOSTE_IMPORT_RIG_H
#define RIPOSTE_IMPORT_RIG_H

#include "fit.h"

enum { MAX_SOCKETS = 2, MAX_RIG_PARTS = MAX_CAPSULES + MAX_SOCKETS };

/* A hitbox or a socket. */
typedef struct rig_part {
    char *name;
    rp_capsule shape; /* at rest */
    uint32_t bone;
    uint32_t leader; /* the first part on the same bone, which alone has tracks */
    zone zone;
} rig_part;

typedef struct rig {
    const char *name;
    const model *shape;
    const anatomy *body;
    const fit *fitted;
    rig_part parts[MAX_RIG_PARTS]; /* hitboxes, then sockets */
    uint32_t hitbox_count, part_count;
    rp_vec3 eye;
    bounds box;         /* of the mesh at rest */
    const bool *chosen; /* for each of the model's clips: whether it is baked */
    uint32_t chosen_count;
} rig;

/* ---- rig.c ---- */

rig rig_create(const char *name, const model *shape, const anatomy *body, const fit *fitted);
void rig_destroy(rig *made);

/* `clips_file` is the file to include, or nullptr. */
void write_rig(FILE *out, const rig *made, const char *clips_file);

/* ---- Each of these prints why it failed, if it did ---- */

/* bake.c: writes the chosen clips. */
bool write_clips(FILE *out, const rig *made, uint32_t rate);

/* summary.c: measures the fit, and prints it with all that the user should check. */
bool print_summary(const rig *made);

/* summary.c: prints the model's meshes, bones and clips. */
void print_contents(const model *shape, const anatomy *body);

/* preview.c */
bool write_preview(FILE *out, const rig *made);

/* level.c: also prints what it wrote. */
bool write_level(FILE *out, const model *shape);

#endif
