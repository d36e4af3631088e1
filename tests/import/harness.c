#include "harness.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "import-XXXXXX";

int enter_scratch_folder(void **) {
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *) {
    return remove(path);
}

int leave_scratch_folder(void **) {
    return chdir("..") || nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *file_text(const char *path) {
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

void save_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

const char *run_riposte(int expected_code, const char *format, ...) {
    char words[2048];
    va_list values;
    va_start(values, format);
    vsnprintf(words, sizeof words, format, values);
    va_end(values);
    char command[4096];
    snprintf(command, sizeof command, "'%s' %s >printed.txt 2>&1", RIPOSTE_CLI, words);
    int status = system(command);
    const char *printed = file_text("printed.txt");
    bool is_expected =
        expected_code == REFUSED_OR_NOT ? WEXITSTATUS(status) <= 1 : WEXITSTATUS(status) == expected_code;
    if (!WIFEXITED(status) || !is_expected) {
        fail_msg("riposte %s: expected exit code %d, and got status %#x:\n%s", words, expected_code, status, printed);
    }
    return printed;
}

rp_rules *open_rules(const char *path) {
    rp_error error;
    rp_rules *rules = rp_rules_open(path, &error);
    if (!rules) {
        fail_msg("%s", error.message);
    }
    return rules;
}

void check_mentions(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) {
        print_error("expected \"%s\" in:\n%s\n", part, text);
        _fail(file, line);
    }
}
