/* Reads a bone's name as words, so that "mixamorig:LeftForeArm", "lowerarm_l", "DEF-forearm.L" and "J_Bip_L_LowerArm"
 * all say the same. */
#include <ctype.h>
#include <string.h>

#include "anatomy.h"

enum { MAX_WORD = 32 };

typedef struct meaning {
    const char *words; /* each between spaces */
    zone zone;
    unsigned traits;
} meaning;

/* Where a name has words of several zones, the earliest row gives its zone. Traits add up. */
static const meaning meanings[] = {
    { " finger thumb pinky pinkie metacarpal palm knuckle ", ZONE_HAND, TRAIT_MINOR },
    { " toe toebase ", ZONE_LEG, TRAIT_MINOR | TRAIT_FOOT },
    { " foot feet ankle paw hoof heel ", ZONE_LEG, TRAIT_FOOT },
    { " handslot ", ZONE_HAND, TRAIT_SOCKET },
    { " hand wrist fist ", ZONE_HAND },
    { " calf shin knee ", ZONE_LEG, TRAIT_LOWER },
    { " leg thigh ", ZONE_LEG },
    { " elbow ", ZONE_ARM, TRAIT_LOWER },
    { " arm bicep ", ZONE_ARM },
    { " neck ", ZONE_BODY, TRAIT_SPINE },
    { " eye eyeball ", ZONE_HEAD, TRAIT_MINOR | TRAIT_EYE },
    { " face facial jaw chin mouth lip teeth tooth tongue nose snout beak cheek brow eyebrow lid eyelid forehead temple"
      " ear ",
      ZONE_HEAD, TRAIT_MINOR },
    { " head skull helmet helm hat hood mask visor horn ", ZONE_HEAD },
    { " shoulder shldr hip ", ZONE_BODY, TRAIT_GIRDLE },
    { " spine ", ZONE_BODY, TRAIT_SPINE },
    { " pelvis waist abdomen belly stomach torso chest ribcage breast bust body clavicle collar scapula ", ZONE_BODY },
    { " tail wing fin cape cloak ", ZONE_BODY },
    { " end leaf nub ", ZONE_UNKNOWN, TRAIT_MINOR },
    { " twist roll ", ZONE_UNKNOWN, TRAIT_TWIST },
    { " lower fore ", ZONE_UNKNOWN, TRAIT_LOWER },
    { " slot socket prop grip attach item hold weapon sword axe staff gun shield ", ZONE_UNKNOWN, TRAIT_SOCKET },
    { " index middle mid ring little ", ZONE_UNKNOWN, TRAIT_DIGIT },
};

/* Words that are also run together with the next, as in "leftupperarm". */
static const char *const prefixes[] = { "left", "right", "upper", "lower", "fore", "up", "front", "hind", "back" };

typedef struct reading {
    size_t zone_row;
    bone found;
} reading;

/* A plural counts too. */
static bool lists_word(const char *words, const char *word) {
    char singular[MAX_WORD + 3];
    char plural[MAX_WORD + 3];
    int count = (int)strlen(word);
    snprintf(plural, sizeof plural, " %.*s ", count, word);
    snprintf(singular, sizeof singular, " %.*s ", count - (count > 3 && word[count - 1] == 's'), word);
    return strstr(words, plural) || strstr(words, singular);
}

static bool read_whole_word(reading *so_far, const char *word) {
    if (lists_word(" l left lf ", word) || lists_word(" r right rt ", word)) {
        so_far->found.side = *word == 'l' ? SIDE_LEFT : SIDE_RIGHT;
        return true;
    }
    for (size_t row = 0; row < COUNT_OF(meanings); row++) {
        if (lists_word(meanings[row].words, word)) {
            so_far->found.traits |= meanings[row].traits;
            if (row < so_far->zone_row) {
                so_far->zone_row = row;
                so_far->found.zone = meanings[row].zone;
            }
            return true;
        }
    }
    return false;
}

static void read_word(reading *so_far, const char *word) {
    if (read_whole_word(so_far, word)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        size_t count = strlen(prefixes[i]);
        if (!strncmp(word, prefixes[i], count)) {
            read_whole_word(so_far, prefixes[i]);
            if (strlen(word + count) > 2) {
                read_word(so_far, word + count);
            }
            return;
        }
    }
}

/* A capital starts a word after a small letter, or before one: "LeftArm" and "LArm". */
static size_t word_length(const unsigned char *text) {
    size_t count = 0;
    while (isalpha(text[count]) &&
           !(count > 0 && isupper(text[count]) && (islower(text[count - 1]) || islower(text[count + 1])))) {
        count++;
    }
    return count;
}

bone bone_from_name(const char *name) {
    const char *colon = strrchr(name, ':');
    reading so_far = { COUNT_OF(meanings) };
    for (const unsigned char *at = (const unsigned char *)(colon ? colon + 1 : name); *at;) {
        size_t count = word_length(at);
        if (count > 0 && count < MAX_WORD) {
            char word[MAX_WORD] = {};
            for (size_t i = 0; i < count; i++) {
                word[i] = (char)tolower(at[i]);
            }
            read_word(&so_far, word);
        }
        at += count ? count : 1;
    }
    return so_far.found;
}

const char *zone_name(zone which) {
    static const char *const names[ZONE_COUNT] = { "body", "head", "body", "arm", "hand", "leg" };
    return names[which];
}
