/* What hooks answered during one call: written by standing between the world and the game's hooks, and read by standing
 * in for them. Each answer is a key, then packed words. */
#ifndef RP_REPLAY_ANSWERS_H
#define RP_REPLAY_ANSWERS_H

#include "replay/journal.h"

typedef struct answer_writer {
    rp_hooks game;
    const rp_allocator *allocator;
    byte_array bytes, words;
    bool listening; /* not between calls, nor while a hook reads the world, which may ask another */
    bool failed;
} answer_writer;

/* Hooks that ask `writer->game` and write down what it says. */
rp_hooks rpi_answers_writing(answer_writer *writer);

/* The HOOKED_ flags of those that are set. */
uint32_t rpi_hooks_set(const rp_hooks *hooks);

typedef struct answer_reader {
    cbor_string all;
    size_t next; /* where the search starts */
} answer_reader;

/* Hooks that answer from `reader`. To what it lacks, they answer as no hook would. */
rp_hooks rpi_answers_reading(answer_reader *reader, uint32_t hooked);

#endif
