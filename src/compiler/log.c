#include "compiler/log.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

constexpr int MAX_FAULTS = 1000;
constexpr int MAX_ATTEMPTS = 20000;

/* Messages quote the user's text, which may be cut in mid-character or hold a terminal's control codes. */
static void make_printable(char *text) {
    size_t size = strlen(text);
    for (size_t at = rpi_utf8_prefix(text, size); at < size; at += rpi_utf8_prefix(text + at, size - at)) {
        text[at] = '?';
    }
    for (; *text; text++) {
        *text = (char)((uint8_t)*text < ' ' || *text == 0x7F ? ' ' : *text);
    }
}

static int compare_places(source_place a, source_place b) {
    int files = a.file == b.file ? 0 : strcmp(a.file, b.file);
    int64_t order = a.line != b.line ? (int64_t)a.line - b.line : (int64_t)a.column - b.column;
    return files ? files : (order > 0) - (order < 0);
}

static void report(const fault_log *log, const logged_fault *found) {
    if (log->options.report) {
        rp_diagnostic diagnostic = { found->place.file, found->message, found->place.line, found->place.column,
                                     found->status == RP_OK ? RP_SEVERITY_WARNING : RP_SEVERITY_ERROR };
        log->options.report(log->options.context, &diagnostic);
    }
}

static void insert(fault_log *log, const logged_fault *found) {
    uint32_t at = log->faults.count;
    while (at > 0 && compare_places(log->faults.at[at - 1].place, found->place) > 0) {
        at--;
    }
    for (uint32_t same = at; same > 0 && compare_places(log->faults.at[same - 1].place, found->place) == 0; same--) {
        if (strcmp(log->faults.at[same - 1].message, found->message) == 0) {
            return;
        }
    }
    if (LOGGED_PUSH(log, &log->faults, *found)) {
        memmove(&log->faults.at[at + 1], &log->faults.at[at], (log->faults.count - 1 - at) * sizeof *found);
        log->faults.at[at] = *found;
        if (log->at_once) {
            report(log, found);
        }
    }
}

void rpi_log_list(fault_log *log, rp_status status, source_place place, const char *format, va_list arguments) {
    if (log->stopped || (status == RP_OK && (log->status != RP_OK || log->attempts++ >= MAX_FAULTS))) {
        return;
    }
    logged_fault found = { place, status };
    (void)vsnprintf(found.message, sizeof found.message, format, arguments);
    make_printable(found.message);
    if (log->status == RP_OK && status != RP_OK) {
        log->faults.count = 0; /* the warnings so far */
    }
    bool fatal = status == RP_ERROR_LIMIT || status == RP_ERROR_MEMORY;
    log->status = fatal || log->status == RP_OK ? status : log->status;
    insert(log, &found);
    log->stopped |= fatal || (status != RP_OK && (log->faults.count == MAX_FAULTS || ++log->attempts == MAX_ATTEMPTS));
}

void rpi_log(fault_log *log, rp_status status, source_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rpi_log_list(log, status, place, format, arguments);
    va_end(arguments);
}

bool rpi_log_memory(fault_log *log, bool block) {
    if (!block) {
        log->status = RP_ERROR_MEMORY;
        log->stopped = true;
    }
    return block;
}

void rpi_log_report(const fault_log *log) {
    for (uint32_t index = 0; index < log->faults.count; index++) {
        report(log, &log->faults.at[index]);
    }
}

rp_status rpi_log_result(const fault_log *log, rp_error *error) {
    if (log->status == RP_OK || !error) {
        return log->status;
    }
    rpi_fail(error, log->status, "%s", rp_status_text(log->status));
    size_t used = 0;
    for (uint32_t index = 0; log->status != RP_ERROR_MEMORY && index < log->faults.count; index++) {
        const logged_fault *found = &log->faults.at[index];
        char position[32] = "";
        if (found->place.line) {
            (void)snprintf(position, sizeof position, ":%u:%u", found->place.line, found->place.column);
        }
        char line[sizeof error->message - 32];
        (void)snprintf(line, sizeof line, "%.450s%s: %s", found->place.file, position, found->message);
        make_printable(line);
        size_t room = sizeof error->message - used;
        if (used + strlen(line) > sizeof line) {
            (void)snprintf(error->message + used, room, "\nand %u more", log->faults.count - index);
            break;
        }
        used += (size_t)snprintf(error->message + used, room, "%s%s", used ? "\n" : "", line);
    }
    return log->status;
}
