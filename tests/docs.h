/* What the manual's C fragments take for granted: the variables that a game would have around them. */
#include <riposte/riposte.h>
#include <stdio.h>
#include <stdlib.h>

extern rp_error error;
extern rp_rules *rules;
extern rp_world *world, *ours, *theirs;
extern rp_actor hero, shooter;
extern rp_input input, *inputs, *bot_inputs;
extern rp_pose *poses;
extern rp_capsule *capsules;
extern rp_difference difference;
extern rp_vec3 eye, aim, feet, forward;
extern uint32_t count, pose_count, capsule_count, bot_count;
extern uint64_t seed, peer, tick, held, tapped;
extern double now;
extern void *buffer, *bytes;
extern size_t size, capacity;
extern FILE *file;

void draw(const rp_world *shown);
void draw_from(const rp_world *shown, rp_actor viewer, rp_vec3 offset);
void play(const rp_event *event);
