/* What the manual's C fragments take for granted: the variables that a game would have around them. */
#include <riposte/riposte.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

extern rp_error error;
extern rp_rules *rules;
extern rp_world *world, *ours, *theirs;
extern rp_actor hero, shooter;
extern rp_input *inputs;
extern rp_pose *poses;
extern rp_capsule *capsules;
extern rp_difference difference;
extern rp_vec3 eye, aim, feet, forward;
extern uint32_t count, pose_count, capsule_count;
extern uint64_t seed, tick, held, tapped;
extern void *buffer, *bytes;
extern size_t size, capacity;
extern FILE *file;

void draw(const rp_world *shown);
void play(const rp_event *event);
