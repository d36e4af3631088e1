/* Deltas between images: for each cell that changed, how many were skipped and then its value, coded for what its
 * column usually holds. Cells that the older image lacks count as zero. */
#include "net/image.h"

enum { TIME_EXPECTED, TIME_IN_TICKS, TIME_NEVER, TIME_EXACT };

/* An amount goes as a change in the coarsest of these units that is exact, or else as its bits. */
static const struct {
    double scale;
    uint32_t order;
} amount_units[] = { { 1, 3 }, { 100, 8 }, { 10000, 14 } };

enum { TICKS_ORDER = 2, TIME_ORDER = 13, NAME_ORDER = 6 };

/* Between cells: most often the very next has changed, and then most often none. Any other number is 1 + how many are
 * skipped. */
enum { NEXT_CELL, NO_MORE_CELLS };

static double amount_in(uint64_t cell) {
    double amount;
    memcpy(&amount, &cell, sizeof amount);
    return amount;
}

static uint64_t units_in(uint64_t cell, double scale) {
    double amount = amount_in(cell);
    return amount_is_valid(amount) ? (uint64_t)(int64_t)number_round(amount * scale) : 0;
}

static uint64_t cell_of_units(uint64_t units, double scale) {
    double amount = (double)(int64_t)units / scale;
    return load_bits(&amount, sizeof amount);
}

static uint64_t time_origin(const column *entry, delta_times times) {
    return entry->coding == CODE_TIME ? (uint64_t)times.now : 0;
}

static uint64_t time_expected(const column *entry, uint64_t from, delta_times times) {
    return entry->coding == CODE_TIME ? (uint64_t)times.now : from + (uint64_t)times.elapsed;
}

/* ---- Writing ---- */

static void write_time(const codec *images, bit_writer *out, const column *entry, uint64_t from, uint64_t to,
                       delta_times times) {
    moment tick_length = images->world->tick_length;
    moment offset = (moment)(to - time_origin(entry, times));
    if (to == time_expected(entry, from, times)) {
        bits_put_case(out, TIME_EXPECTED);
    } else if (to == NEVER) {
        bits_put_case(out, TIME_NEVER);
    } else if (offset % tick_length == 0) {
        bits_put_case(out, TIME_IN_TICKS);
        bits_put_signed(out, (uint64_t)(offset / tick_length), TICKS_ORDER);
    } else {
        bits_put_case(out, TIME_EXACT);
        bits_put_signed(out, (uint64_t)offset, TIME_ORDER);
    }
}

static void write_amount(bit_writer *out, uint64_t from, uint64_t to) {
    for (uint32_t unit = 0; unit < COUNT_OF(amount_units); unit++) {
        double scale = amount_units[unit].scale;
        if (cell_of_units(units_in(to, scale), scale) == to) {
            bits_put_case(out, unit);
            bits_put_signed(out, units_in(to, scale) - units_in(from, scale), amount_units[unit].order);
            return;
        }
    }
    bits_put_case(out, COUNT_OF(amount_units));
    bits_put(out, to, 64);
}

/* 0 is a name that the rules lack, and any other number is 1 + a row. */
static void write_name(const rp_rules *rules, bit_writer *out, rp_name name) {
    uint32_t row = name ? rpi_rules_find(rules, RP_KIND_NAME, name) : 0;
    rpi_bits_put_number(out, row || !name ? row + 1 : 0, NAME_ORDER);
    bits_put(out, name, row || !name ? 0 : 64);
}

static void write_cell(const codec *images, bit_writer *out, const column *entry, uint64_t from, uint64_t to,
                       delta_times times) {
    switch (entry->coding) {
    case CODE_LIST:
        bits_put_signed(out, (uint64_t)rows_in(image_in(to)) - rows_in(image_in(from)), 0);
        if (to) {
            rpi_delta_write(images, out, image_in(from), image_in(to), times);
        }
        break;
    case CODE_TIME:
    case CODE_DURATION:
        write_time(images, out, entry, from, to, times);
        break;
    case CODE_AMOUNT:
        write_amount(out, from, to);
        break;
    case CODE_NAME:
        write_name(images->world->rules, out, to);
        break;
    default:
        bits_put_signed(out, to - from, entry->order);
    }
}

void rpi_delta_write(const codec *images, bit_writer *out, const image *from, const image *to, delta_times times) {
    const column *columns = to->shape->columns;
    uint32_t width = to->shape->width;
    uint32_t skipped = 0;
    for (uint32_t row = 0; row < to->count; row++) {
        for (uint32_t turn = 0; turn < width; turn++) {
            uint32_t place = columns[turn].turn;
            uint64_t before = row < rows_in(from) ? from->cells[row * width + place] : 0;
            uint64_t after = to->cells[row * width + place];
            if (before != after) {
                rpi_bits_put_number(out, skipped > 0 ? skipped + 1 : NEXT_CELL, 0);
                write_cell(images, out, &columns[place], before, after, times);
            }
            skipped = before != after ? 0 : skipped + 1;
        }
    }
    rpi_bits_put_number(out, NO_MORE_CELLS, 0);
}

/* ---- Reading ---- */

static uint64_t read_time(const codec *images, bit_reader *in, const column *entry, uint64_t from, delta_times times) {
    switch (rpi_bits_get_case(in, TIME_EXACT)) {
    case TIME_EXPECTED:
        return time_expected(entry, from, times);
    case TIME_NEVER:
        return NEVER;
    case TIME_IN_TICKS:
        return time_origin(entry, times) + bits_get_signed(in, TICKS_ORDER) * (uint64_t)images->world->tick_length;
    default:
        return time_origin(entry, times) + bits_get_signed(in, TIME_ORDER);
    }
}

static uint64_t read_amount(bit_reader *in, uint64_t from) {
    uint32_t unit = rpi_bits_get_case(in, COUNT_OF(amount_units));
    if (unit == COUNT_OF(amount_units)) {
        return rpi_bits_get(in, 64);
    }
    double scale = amount_units[unit].scale;
    return cell_of_units(units_in(from, scale) + bits_get_signed(in, amount_units[unit].order), scale);
}

static rp_name read_name(const rp_rules *rules, bit_reader *in) {
    uint64_t number = rpi_bits_get_number(in, NAME_ORDER);
    if (number == 0) {
        return rpi_bits_get(in, 64);
    }
    return bits_require(in, number <= rules->symbols.count) ? symbol_hash(rules, (uint32_t)number - 1) : 0;
}

static image *read_rows(codec *images, bit_reader *in, const layout *shape, uint64_t count, image *from,
                        delta_times times);

static uint64_t read_cell(codec *images, bit_reader *in, const column *entry, uint64_t from, delta_times times) {
    switch (entry->coding) {
    case CODE_LIST: {
        uint64_t count = rows_in(image_in(from)) + bits_get_signed(in, 0);
        bool is_allowed = bits_require(in, !entry->field->detail || count <= entry->field->detail);
        return is_allowed && count ? (uintptr_t)read_rows(images, in, entry->rows, count, image_in(from), times) : 0;
    }
    case CODE_TIME:
    case CODE_DURATION:
        return read_time(images, in, entry, from, times);
    case CODE_AMOUNT:
        return read_amount(in, from);
    case CODE_NAME:
        return read_name(images->world->rules, in);
    default:
        return from + bits_get_signed(in, entry->order);
    }
}

static image *read_rows(codec *images, bit_reader *in, const layout *shape, uint64_t count, image *from,
                        delta_times times) {
    image *rows = rpi_image_blank(images, shape, count);
    if (!rows) {
        in->failed = true;
        return nullptr;
    }
    size_t total = (size_t)rows->count * shape->width;
    size_t known = (size_t)(rows_in(from) < rows->count ? rows_in(from) : rows->count) * shape->width;
    if (known > 0) {
        memcpy(rows->cells, from->cells, known * sizeof(uint64_t));
    }
    memset(rows->cells + known, 0, (total - known) * sizeof(uint64_t));
    size_t next = 0;
    for (uint64_t step; (step = rpi_bits_get_number(in, 0)) != NO_MORE_CELLS;) {
        step += step == NEXT_CELL;
        if (!bits_require(in, step <= total - next)) {
            break;
        }
        next += (size_t)step;
        size_t turn = (next - 1) % shape->width;
        const column *entry = &shape->columns[shape->columns[turn].turn];
        uint64_t *cell = &rows->cells[next - 1 - turn + shape->columns[turn].turn];
        *cell = read_cell(images, in, entry, *cell, times);
        bits_require(in, entry->rows || rpi_cell_is_valid(images->world->rules, entry, *cell));
    }
    return rpi_image_finish(images, rows, from);
}

image *rpi_delta_read(codec *images, bit_reader *in, enum row_kind kind, image *from, delta_times times) {
    image *row = image_retain(read_rows(images, in, images->layouts.of[kind], 1, from, times));
    if (in->failed) {
        image_replace(images, &row, nullptr);
    }
    return row;
}
