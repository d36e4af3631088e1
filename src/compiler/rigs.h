/* What reading rigs, clips and levels shares. */
#ifndef RP_COMPILER_RIGS_H
#define RP_COMPILER_RIGS_H

#include "compiler/compiler.h"
#include "geometry/shape.h"

/* A map's `rotation`; all zero if it has none. */
rp_quat rpi_read_rotation(compiler *build, const rp_node *map);

rp_transform rpi_read_transform(compiler *build, const rp_node *map);

/* Adds the clips of the sets that a rig's `animations` names, each as frames of that rig's shapes. */
void rpi_read_animations(compiler *build, const rp_node *names, rig_def *rig);

void rpi_add_humanoid_clips(compiler *build, rig_def *rig);

/* Refuses the names of clips and blades that no rig answers to. */
void rpi_check_rig_names(compiler *build);

#endif
