#include "compiler/scalars.h"

#include <riposte/compiler.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

static bool is_letter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_' || letter & 0x80;
}

size_t rpi_word_length(const char *text) {
    size_t length = 0;
    while (is_letter(text[length]) || (length > 0 && is_digit(text[length]))) {
        length++;
    }
    return length;
}

const char *rpi_find_odd_space(const char *text) {
    static const char *const spaces[] = { "\xC2\xA0", "\xE2\x80\x8B", "\xE2\x80\xAF", "\xE3\x80\x80", "\xEF\xBB\xBF" };
    for (; *text; text++) {
        for (size_t index = 0; *text & 0x80 && index < COUNT_OF(spaces); index++) {
            if (strncmp(text, spaces[index], strlen(spaces[index])) == 0) {
                return text;
            }
        }
    }
    return nullptr;
}

static const char *scan_exponent(const char *at, int64_t *exponent) {
    size_t sign = (*at == 'e' || *at == 'E') && (at[1] == '-' || at[1] == '+');
    if ((*at != 'e' && *at != 'E') || !is_digit(at[1 + sign])) {
        return at;
    }
    bool negative = at[1] == '-';
    int64_t power = 0;
    for (at += 1 + sign; is_digit(*at); at++) {
        power = power < INT32_MAX ? power * 10 + (*at - '0') : power;
    }
    *exponent += negative ? -power : power;
    return at;
}

/* With up to 15 digits both operands are exact, so the one rounding gives the nearest double. */
static const char *scan_number(const char *at, double *number) {
    int64_t digits = 0;
    int64_t exponent = 0;
    for (bool fraction = false; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else if (digits < INT64_MAX / 100) {
            digits = digits * 10 + (*at - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    at = scan_exponent(at, &exponent);
    double scale = rpi_pow(10, number_abs((double)exponent));
    *number = exponent < 0 ? (double)digits / scale : (double)digits * scale;
    *number = *number < 1e-30 ? 0 : *number;
    return at;
}

size_t rpi_scan_literal(const char *text, literal *found) {
    static const struct {
        const char *name;
        double in_a_second;
    } units[] = { { "s", 1 }, { "ms", 1000 }, { "f", 60 }, { "t", 0 } };
    *found = (literal){ .unit = "" };
    if (!is_digit(text[*text == '.'])) {
        return 0;
    }
    const char *end = scan_number(text, &found->number);
    const char *word = end + strspn(end, " ");
    size_t length = rpi_word_length(word);
    for (size_t index = 0; index < COUNT_OF(units); index++) {
        if (strlen(units[index].name) == length && strncmp(word, units[index].name, length) == 0) {
            found->unit = units[index].name;
            found->ticks = units[index].in_a_second == 0;
            found->number /= found->ticks ? 1 : units[index].in_a_second;
            end = word + length;
        }
    }
    if (end == word && length > 0) {
        found->fault = "the units are s, ms, t (ticks) and f (sixtieths); lengths and angles take none";
    } else if (!amount_is_valid(found->number)) {
        found->fault = "numbers go up to 100,000,000,000";
    }
    return (size_t)(end - text) + (end == word ? length : 0);
}

static rp_status parse_literal(const char *text, const char *what, literal *found, rp_error *error) {
    const char *digits = text + (*text == '-' || *text == '+');
    size_t length = rpi_scan_literal(digits, found);
    found->number = *text == '-' ? 0 - found->number : found->number;
    if (length > 0 && digits[length] == ',' && is_digit(digits[length + 1])) {
        found->fault = "it has a decimal comma; write a point";
    }
    if (length == 0 || digits[length] || found->fault) {
        return rpi_fail(error, RP_ERROR_FORMAT, "'%.80s' is not %s%s%s", text, what, found->fault ? ": " : "",
                        found->fault ? found->fault : "");
    }
    return RP_OK;
}

rp_status rp_parse_number(const char *text, double *number, rp_error *error) {
    if (!text || !number) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "the text or the result is NULL");
    }
    literal found;
    rp_status status = parse_literal(text, "a number", &found, error);
    if (status == RP_OK && *found.unit) {
        return rpi_fail(error, RP_ERROR_FORMAT, "'%.80s' is a time, not a plain number", text);
    }
    *number = status == RP_OK ? found.number : *number;
    return status;
}

rp_status rp_parse_time(const char *text, uint32_t tick_rate, int64_t *time, rp_error *error) {
    if (!text || !time || tick_rate == 0) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "the text or the result is NULL, or the tick rate is 0");
    }
    literal found;
    rp_status status = parse_literal(text, "a time", &found, error);
    if (status != RP_OK) {
        return status;
    }
    if (found.number < 0) {
        return rpi_fail(error, RP_ERROR_FORMAT, "a time cannot be negative");
    }
    if (found.number > 0 && !*found.unit) {
        return rpi_fail(error, RP_ERROR_FORMAT, "the time '%.80s' needs a unit: s, ms, t (ticks) or f (sixtieths)",
                        text);
    }
    *time = moment_from_seconds(found.ticks ? found.number / tick_rate : found.number);
    return RP_OK;
}

rp_status rp_parse_boolean(const char *text, uint32_t *truth, rp_error *error) {
    static const char *const words[] = { "false", "true", "no", "yes", "off", "on" };
    if (!text || !truth) {
        return rpi_fail(error, RP_ERROR_ARGUMENT, "the text or the result is NULL");
    }
    for (uint32_t index = 0; index < COUNT_OF(words); index++) {
        size_t same = 0;
        while (words[index][same] && (text[same] | 0x20) == words[index][same]) {
            same++;
        }
        if (!words[index][same] && !text[same]) {
            *truth = index % 2;
            return RP_OK;
        }
    }
    return rpi_fail(error, RP_ERROR_FORMAT, "expected true or false, not '%.80s'", text);
}
