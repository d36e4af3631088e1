/* Runs the command line in a folder of its own, and judges what it wrote. */
#ifndef RP_TESTS_IMPORT_HARNESS_H
#define RP_TESTS_IMPORT_HARNESS_H

#include <riposte/riposte.h>

#include "puppet.h"
#include "support/testing.h"

/* ---- harness.c ---- */

/* A group's setup and teardown. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);

/* An exit code of 0 or 1. */
enum { REFUSED_OR_NOT = -1 };

/* Runs `riposte` with arguments as a shell reads them, and requires an exit code. Returns all that it printed. */
const char *run_riposte(int expected_code, const char *format, ...);

/* Lasts until the next call. */
const char *file_text(const char *path);
void save_text(const char *path, const char *text);

rp_rules *open_rules(const char *path);

#define assert_mentions(text, part) check_mentions(text, part, __FILE__, __LINE__)
void check_mentions(const char *text, const char *part, const char *file, int line);

/* ---- rays.c ---- */

/* Requires that the runtime's hitboxes for the rig called "rig" fit a model, which is posed and hit by code that shares
 * nothing with the importer. `scale` takes the model to metres. It is at rest if `clip` is nullptr, and else half way
 * through the clip whose name ends so. */
void assert_rig_fits(const rp_rules *rules, const char *model_path, float scale, const char *clip);

#endif
