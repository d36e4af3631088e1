/* Rules: what a designer wrote, compiled. They never change, so worlds and threads can share them. */
#ifndef RIPOSTE_RULES_H
#define RIPOSTE_RULES_H

#include <riposte/base.h>

typedef struct rp_rules rp_rules;

/* Opens a YAML file with its includes, or a pack. On failure returns NULL, and `error` lists as many of the faults as
 * fit, each as "file:line:column: cause". compiler.h compiles from memory and reports every fault. */
RP_API rp_rules *rp_rules_open(const char *path, rp_error *error);

/* Validates and loads a pack. The bytes are copied. */
RP_API rp_rules *rp_rules_load(const void *pack, size_t size, const rp_allocator *allocator, rp_error *error);

/* Returns the size of the rules' pack, and writes it if that is at most `capacity`. */
RP_API size_t rp_rules_pack(const rp_rules *rules, void *buffer, size_t capacity);

/* Destroy the worlds that use the rules first. NULL is allowed. */
RP_API void rp_rules_destroy(rp_rules *rules);

/* Equal for rules that pack to the same bytes. */
RP_API uint64_t rp_rules_hash(const rp_rules *rules);

RP_API uint32_t rp_rules_tick_rate(const rp_rules *rules);

/* The bit of an input's `buttons` for a name used as an `input`, or 0 if nothing uses it. */
RP_API uint64_t rp_rules_button(const rp_rules *rules, const char *name);

/* The text of any name in the rules, for as long as they live, or "" for another. */
RP_API const char *rp_rules_text(const rp_rules *rules, rp_name name);

enum {
    RP_KIND_NAME, /* any name at all */
    RP_KIND_ACTOR,
    RP_KIND_ITEM,
    RP_KIND_PERK,
    RP_KIND_EFFECT,
    RP_KIND_ABILITY,
    RP_KIND_COMBO,
    RP_KIND_RIG,
    RP_KIND_PROJECTILE,
    RP_KIND_TAG,
    RP_KIND_ATTRIBUTE,
    RP_KIND_VALUE,
    RP_KIND_BUTTON,
    RP_KIND_LOOT,
    RP_KIND_SET,
    RP_KIND_COUNT
};

/* 1 if the rules define the name as that RP_KIND_, else 0. */
RP_API uint32_t rp_rules_has(const rp_rules *rules, uint32_t kind, rp_name name);

/* 1 if a hit on that type of actor can land in the zone: its rig or its `zones` name it or, if it has no hitboxes,
 * anything in the rules does. */
RP_API uint32_t rp_rules_has_zone(const rp_rules *rules, rp_name type, rp_name zone);

/* Returns how many names of that RP_KIND_ the rules define, and writes the first `capacity` in the order written. */
RP_API uint32_t rp_rules_names(const rp_rules *rules, uint32_t kind, rp_name *names, uint32_t capacity);

#endif
