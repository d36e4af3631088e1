/* Puts any text where an amount, a time and a condition belong. */
#include <string.h>

#include "exercise.h"

/* Words and brackets, parted by spaces. The text goes in place of each `?`. */
static const char outline[] =
    "{ curves { ramp [ 0 5 ] } items { arrow { tags item.ammo } } "
    "actors { a { rig humanoid attributes { health { max 99 } power 3 } abilities go tags state.on } } "
    "effects { e { values { size 2 wait 1s } duration 1s every 3t do { damage ? } outgoing { amount ? } } } "
    "abilities { go { values { size 2 wait 1s } input go cooldown 2t when ? do { hitscan { damage ? } } } } }";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    rp_document *document = rp_document_create("fuzz", nullptr);
    for (const char *word = outline; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (*word == '{' || *word == '[') {
            rp_document_begin(document, *word == '{' ? RP_NODE_MAP : RP_NODE_LIST, 0, 1, 1);
        } else if (*word == '}' || *word == ']') {
            rp_document_end(document);
        } else {
            rp_document_scalar(document, *word == '?' ? (const char *)bytes : word, *word == '?' ? size : length, 0, 1,
                               1);
        }
        word += length;
    }
    exercise(rp_rules_compile_document(document, nullptr, nullptr));
    rp_document_destroy(document);
    return 0;
}
