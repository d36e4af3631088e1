/* Whole files in and out. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"

enum { MAX_FILE_BYTES = 1 << 30 };

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    char *bytes = nullptr;
    *size = 0;
    for (size_t room = 65536; file && !feof(file) && !ferror(file) && room <= MAX_FILE_BYTES; room *= 2) {
        bytes = resize(bytes, room + 1, 1);
        *size += fread(bytes + *size, 1, room - *size, file);
        bytes[*size] = '\0';
    }
    if (!file || !feof(file)) {
        fail("cannot read %s: %s", path, strerror(file && !ferror(file) ? EFBIG : errno));
        free(bytes);
        bytes = nullptr;
    }
    if (file) {
        fclose(file);
    }
    return bytes;
}

static bool write_and_close(FILE *file, const void *bytes, size_t size, bool to_disk) {
    if (!file) {
        return false;
    }
    bool written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && (!to_disk || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

static bool replace_file(const char *path, const struct stat *old, const void *bytes, size_t size) {
    char *draft = format_text("%s.%ld.tmp", path, (long)getpid());
    bool replaced = write_and_close(fopen(draft, "wbx"), bytes, size, true) &&
                    (!old || chmod(draft, old->st_mode) == 0) && rename(draft, path) == 0;
    int cause = errno;
    if (!replaced) {
        remove(draft);
    }
    free(draft);
    errno = cause;
    return replaced;
}

bool write_file(const char *path, const void *bytes, size_t size) {
    struct stat old;
    bool written = false;
    if (stat(path, &old) != 0) {
        written = replace_file(path, nullptr, bytes, size);
    } else if (S_ISREG(old.st_mode)) {
        char *behind_links = realpath(path, nullptr);
        written = behind_links && access(path, W_OK) == 0 && replace_file(behind_links, &old, bytes, size);
        free(behind_links);
    } else {
        /* A device or a pipe is written to, never replaced. */
        written = write_and_close(fopen(path, "wb"), bytes, size, false);
    }
    if (!written) {
        fail("cannot write %s: %s", path, strerror(errno));
    }
    return written;
}

bool is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return first && second &&
           (!strcmp(first, second) || (stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
                                       a.st_dev == b.st_dev && a.st_ino == b.st_ino));
}
