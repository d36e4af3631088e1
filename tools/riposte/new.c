/* riposte new: starts a game from the embedded games/starter. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli.h"
#include "schema.h"

static const char starter[] = "starter/";

/* Where a file goes, or nullptr if it is no part of the starter. Free it. */
static char *destination_of(const char *folder, const embedded_file *file) {
    bool wanted = !strncmp(file->path, starter, strlen(starter));
    return wanted ? format_text("%s/%s", folder, file->path + strlen(starter)) : nullptr;
}

static bool is_free(const char *path, const embedded_file *) {
    struct stat found;
    if (lstat(path, &found) == 0) {
        fail("%s already exists, so nothing was written", path);
        return false;
    }
    return true;
}

static bool write_embedded(const char *path, const embedded_file *file) {
    return write_file(path, file->bytes, file->size);
}

static bool for_each_file(const char *folder, bool (*act)(const char *path, const embedded_file *file)) {
    bool succeeded = true;
    for (const embedded_file *file = embedded_files; file->path && succeeded; file++) {
        char *path = destination_of(folder, file);
        succeeded = !path || act(path, file);
        free(path);
    }
    /* The starter's first line points editors at this. */
    char *text = schema_text();
    embedded_file schema = { "starter/riposte.schema.json", (const unsigned char *)text, strlen(text) };
    char *path = destination_of(folder, &schema);
    succeeded = succeeded && act(path, &schema);
    free(path);
    free(text);
    return succeeded;
}

/* Makes the folder and those above it. */
static bool make_folder(const char *folder) {
    char *path = format_text("%s/", folder);
    bool made = true;
    for (char *slash = strchr(path + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = mkdir(path, 0777) == 0 || errno == EEXIST;
        if (!made) {
            fail("cannot make the folder %s: %s", path, strerror(errno));
        }
        *slash = '/';
    }
    free(path);
    return made;
}

static int start_game(const arguments *given) {
    const char *folder = given->operands[0];
    if (!*folder) {
        usage_error(given, "the folder's name is empty");
    }
    if (!for_each_file(folder, is_free) || !make_folder(folder) || !for_each_file(folder, write_embedded)) {
        return EXIT_INPUT;
    }
    printf("Started a game in %s. From that folder:\n\n"
           "  riposte test game.yaml    runs its scenarios\n"
           "  riposte run game.yaml     lets bots play it\n"
           "  riposte check game.yaml   checks it after an edit\n",
           folder);
    return EXIT_OK;
}

const subcommand new_subcommand = {
    .name = "new",
    .usage = "DIR",
    .summary = "Start a game with a passing scenario; never overwrites a file",
    .least_operands = 1,
    .most_operands = 1,
    .run = start_game,
};
