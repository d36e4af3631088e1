/* Prints the digest of a brawl under the self test's rules and under each pack given, and plays each replay given.
 * Fails unless every SIMD path agrees, with subnormal numbers flushed to zero and without. */
#include <inttypes.h>
#include <riposte/riposte.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "replay/brawl.h"
#include "replay/self_test.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

static rp_error error;

static void require(int holds, const char *name) {
    if (!holds) {
        fprintf(stderr, "%s: %s\n", name, error.message);
        exit(EXIT_FAILURE);
    }
}

/* As a game engine may. WebAssembly has no such mode. */
static void flush_to_zero([[maybe_unused]] int on) {
#if defined(__x86_64__)
    _mm_setcsr(on ? _mm_getcsr() | 0x8040 : _mm_getcsr() & ~0x8040U);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)on << 24));
#endif
}

static uint64_t digest_of(const char *name, const rp_rules *rules, uint32_t simd, int flushing) {
    uint64_t digest;
    flush_to_zero(flushing);
    require(rpi_brawl_digest(rules, simd, SELF_TEST_TICKS, &digest, &error) == RP_OK, name);
    flush_to_zero(0);
    return digest;
}

static void print_digest(const char *name, rp_rules *rules) {
    require(rules != nullptr, name);
    uint64_t digest = digest_of(name, rules, RP_SIMD_AUTO, 1);
    for (uint32_t simd = RP_SIMD_SCALAR; rp_simd_name(simd); simd++) {
        if (rp_simd_available(simd) && digest_of(name, rules, simd, 0) != digest) {
            fprintf(stderr, "%s: the %s path differs from the widest with flush-to-zero\n", name, rp_simd_name(simd));
            exit(EXIT_FAILURE);
        }
    }
    printf("%s %016" PRIx64 "\n", name, digest);
    rp_rules_destroy(rules);
}

static void print_replay(const char *name) {
    static char bytes[1 << 24];
    FILE *file = fopen(name, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    rp_replay *replay = file && fclose(file) == 0 ? rp_replay_create(bytes, size, nullptr, &error) : nullptr;
    require(replay != nullptr, name);
    while (rp_replay_step(replay, &error) == RP_OK) {
    }
    require(error.status == RP_ENDED, name);
    printf("%s %016" PRIx64 "\n", name, rp_world_hash(rp_replay_world(replay)));
    rp_replay_destroy(replay);
}

int main(int count, char **names) {
    fputs("  paths:", stderr);
    for (uint32_t simd = RP_SIMD_SCALAR; rp_simd_name(simd); simd++) {
        if (rp_simd_available(simd)) {
            fprintf(stderr, " %s", rp_simd_name(simd));
        }
    }
    fputs("\n", stderr);
    print_digest("self-test", rpi_self_test_rules(&error));
    for (int index = 1; index < count; index++) {
        if (strstr(names[index], ".replay")) {
            print_replay(names[index]);
        } else {
            print_digest(names[index], rp_rules_open(names[index], &error));
        }
    }
    return 0;
}
