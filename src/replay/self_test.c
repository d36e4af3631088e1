/* The self test: a brawl under rules that use every system, against the digest that the tested platforms agree on. */
#include "replay/self_test.h"

#include <inttypes.h>
#include <riposte/compiler.h>
#include <riposte/save.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "replay/brawl.h"

/* `make goldens` writes this line. */
constexpr uint64_t SELF_TEST_DIGEST = 0x594f3f7476a38345ULL;

/* A document as words between spaces, so that it needs no libyaml. A map is its keys and values in turn. */
static const char *const rules_text[] = {
    "{ curves { kick [ 0 0.4 1.5 ] } actors { ",
    "soldier { rig humanoid zones { head 2.5 leg 0.8 } fall_damage event.amount-4 absorb shield ",
    "  attributes { health { max 150 regen { amount 1.5 every 0.4s delay 1s } } shield { max 20 } speed 5 might 10 } ",
    "  slots { hands { role active count 3 accepts weapon switch draw } worn { role equipment accepts ring } ",
    "          bag { role bag count might/4 } } ",
    "  items [ rifle launcher ] abilities [ draw swap dash ] } ",
    "duelist { extends soldier items sword attributes { stamina { max 30 regen { amount 5 } } } ",
    "  lock_on { radius 0.8 distance 2 height 0.7 } parry { automatic true pool stamina needs 10 below 15 } } } ",
    "items { rifle { tags weapon attributes { ammo { max 12 regen { amount 3 } } } active { abilities shoot } } ",
    "  launcher { tags weapon active { abilities launch } } sword { tags weapon active { combos cuts } } ",
    "  ring { tags ring equipped { modifiers { might { add 4 percent 15 } } } } coin { stack 10 } } ",
    "perks { keen { values { bonus random(1,5) } modifiers { might { add bonus } } } } ",
    "effects { burn { duration 2s every 0.3s stacks { limit 3 } do [ { damage source.might/7 } ] } ",
    "  link { duration 3s modifiers { speed { multiply pow(1.01,live(source.might)) } } } ",
    "  thorns { duration 4s triggers { damaged [ { damage event.amount/3 target event.source } ] } } ",
    "  stun { duration 0.3s grants busy } } ",
    "abilities { draw { duration 0.2s do [ { at 0.1s switch pending } ] } ",
    "  swap { input swap do [ { select next } ] } ",
    "  dash { input dash cooldown 2s ",
    "    do [ { push { moving 6 up 5 } } { find { radius 4 arc 200 limit 2 do link } } ] } ",
    "  shoot { input fire repeat true cooldown 0.07s cost { ammo 1 } blocked_by busy do [ { hitscan { ",
    "    damage random(2,4) pellets 2 spread 3 pitch kick(ammo/6) ",
    "    contact [ { if hit.thickness<0.5 outcome pass damage 0.6 } ] } } ] } ",
    "  launch { input fire cooldown 0.6s do [ { projectile { speed 12 gravity 9.8 radius 0.1 homing 90 lifetime 2s ",
    "    contact [ { if hit.contacts<hit.wall outcome bounce speed 0.6 } ] ",
    "    on_impact [ { explode { damage 25 radius 3 falloff 1.7 on_hit [ burn { push { away 4 } } ] } } ] } } ] } ",
    "  cut { values { power 10 } duration 0.4s rate 1+might/50 cancelled_by busy ",
    "    do [ { at 0.1s until 0.2s strike { damage power reach 1.5 arc 100 parry_cost 12 on_hit stun } } ] } ",
    "  chop { extends cut values { power 22 } } } ",
    "combos { cuts { buffer 0.2s window 0.4s moves { start { fire cut } cut { fire chop } } } } } ",
};

static void add_word(rp_document *document, const char *word, size_t length, uint32_t line, uint32_t column) {
    if (*word == '{' || *word == '[') {
        rp_document_begin(document, *word == '{' ? RP_NODE_MAP : RP_NODE_LIST, 0, line, column);
    } else if (*word == '}' || *word == ']') {
        rp_document_end(document);
    } else if (length > 0) {
        rp_document_scalar(document, word, length, 0, line, column);
    }
}

rp_rules *rpi_self_test_rules(rp_error *error) {
    rp_document *document = rp_document_create("self test", nullptr);
    if (!document) {
        rpi_fail(error, RP_ERROR_MEMORY, "out of memory");
        return nullptr;
    }
    for (uint32_t line = 0; line < COUNT_OF(rules_text); line++) {
        for (const char *word = rules_text[line]; *word; word += strcspn(word, " ") + 1) {
            add_word(document, word, strcspn(word, " "), line + 1, (uint32_t)(word - rules_text[line]) + 1);
        }
    }
    rp_rules *rules = rp_rules_compile_document(document, nullptr, error);
    rp_document_destroy(document);
    return rules;
}

static rp_status test_path(const rp_rules *rules, uint32_t simd, rp_error *error) {
    uint64_t digest;
    rp_status status = rpi_brawl_digest(rules, simd, SELF_TEST_TICKS, &digest, error);
    if (status == RP_OK && digest != SELF_TEST_DIGEST) {
        return rpi_fail(error, RP_ERROR_DIVERGED,
                        "the %s path gives %016" PRIx64 ", where the tested platforms give %016" PRIx64
                        ". Was Riposte built with fused multiply-adds, or is the rounding mode changed?",
                        rp_simd_name(simd), digest, (uint64_t)SELF_TEST_DIGEST);
    }
    return status;
}

rp_status rp_self_test(rp_error *error) {
    rp_error unwanted;
    error = error ? error : &unwanted;
    rp_rules *rules = rpi_self_test_rules(error);
    rp_status status = rules ? RP_OK : error->status;
    for (uint32_t simd = RP_SIMD_SCALAR; status == RP_OK && rp_simd_name(simd); simd++) {
        status = rp_simd_available(simd) ? test_path(rules, simd, error) : RP_OK;
    }
    rp_rules_destroy(rules);
    return status;
}
