#include "replay/answers.h"

constexpr int LONGEST_HEADS = 18;

uint32_t rpi_hooks_set(const rp_hooks *hooks) {
    return (hooks->trace ? HOOKED_TRACE : 0U) | (hooks->modify_hit ? HOOKED_MODIFY_HIT : 0U) |
           (hooks->custom_action ? HOOKED_CUSTOM_ACTION : 0U);
}

static rp_hooks only(rp_hooks all, uint32_t hooked) {
    return (rp_hooks){ all.context, hooked & HOOKED_TRACE ? all.trace : nullptr,
                       hooked & HOOKED_MODIFY_HIT ? all.modify_hit : nullptr,
                       hooked & HOOKED_CUSTOM_ACTION ? all.custom_action : nullptr };
}

/* ---- Writing ---- */

static void note(answer_writer *writer, uint32_t key, const void *answer, size_t size) {
    if (!writer->listening) {
        return;
    }
    byte_array *bytes = &writer->bytes;
    writer->words.count = 0;
    if (!rpi_words_pack(writer->allocator, &writer->words, answer, size) ||
        !array_reserve(writer->allocator, bytes, (uint64_t)bytes->count + LONGEST_HEADS + writer->words.count)) {
        writer->failed = true;
        return;
    }
    byte_writer tail = bytes_writer(bytes->at + bytes->count, bytes->capacity - bytes->count);
    rpi_cbor_put(&tail, CBOR_UNSIGNED, key);
    rpi_cbor_put_string(&tail, CBOR_BYTES, writer->words.at, writer->words.count);
    bytes->count += (uint32_t)tail.size;
}

static bool stop_listening(answer_writer *writer) {
    bool was_listening = writer->listening;
    writer->listening = false;
    return was_listening;
}

static void write_trace(void *data, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    answer_writer *writer = data;
    bool was_listening = stop_listening(writer);
    writer->game.trace(writer->game.context, rays, count, hits);
    writer->listening = was_listening;
    for (uint32_t index = 0; index < count; index++) {
        note(writer, rpi_ray_key(&rays[index]), &hits[index], hits[index].hit ? sizeof *hits : 0);
    }
}

static double write_modify_hit(void *data, const rp_event *blow) {
    answer_writer *writer = data;
    bool was_listening = stop_listening(writer);
    double amount = writer->game.modify_hit(writer->game.context, blow);
    writer->listening = was_listening;
    note(writer, event_key(blow), &amount, sizeof amount);
    return amount;
}

static uint32_t write_custom_action(void *data, const rp_event *action, rp_command *answers) {
    answer_writer *writer = data;
    bool was_listening = stop_listening(writer);
    uint32_t count = writer->game.custom_action(writer->game.context, action, answers);
    writer->listening = was_listening;
    count = count < RP_MAX_ANSWERS ? count : RP_MAX_ANSWERS;
    for (uint32_t index = 0; index < count; index++) {
        note(writer, event_key(action) + index, &answers[index], sizeof *answers);
    }
    note(writer, event_key(action) + count, nullptr, 0);
    return count;
}

rp_hooks rpi_answers_writing(answer_writer *writer) {
    return only((rp_hooks){ writer, write_trace, write_modify_hit, write_custom_action }, rpi_hooks_set(&writer->game));
}

/* ---- Reading ---- */

static bool search(answer_reader *reader, size_t start, size_t end, uint32_t key, cbor_string *words) {
    if (start == end) {
        return false;
    }
    for (cbor_reader in = cbor_open(reader->all.bytes + start, end - start); in.at < in.end;) {
        bool matches = rpi_cbor_get(&in, CBOR_UNSIGNED) == key;
        *words = rpi_cbor_get_string(&in, CBOR_BYTES);
        if (matches) {
            reader->next = (size_t)(in.at - reader->all.bytes);
            return true;
        }
    }
    return false;
}

/* Nearly always it is the very next one. */
static bool recall(answer_reader *reader, uint32_t key, void *answer, size_t size) {
    cbor_string words;
    bool found =
        search(reader, reader->next, reader->all.size, key, &words) || search(reader, 0, reader->next, key, &words);
    return found && rpi_words_unpack(&words, answer, size);
}

static void read_trace(void *reader, const rp_ray *rays, uint32_t count, rp_wall_hit *hits) {
    for (uint32_t index = 0; index < count; index++) {
        recall(reader, rpi_ray_key(&rays[index]), &hits[index], sizeof *hits);
    }
}

static double read_modify_hit(void *reader, const rp_event *blow) {
    double amount;
    return recall(reader, event_key(blow), &amount, sizeof amount) ? amount : blow->amount;
}

static uint32_t read_custom_action(void *reader, const rp_event *action, rp_command *answers) {
    uint32_t count = 0;
    rp_command answer;
    while (recall(reader, event_key(action) + count, &answer, sizeof answer) && count < RP_MAX_ANSWERS) {
        answers[count++] = answer;
    }
    return count;
}

rp_hooks rpi_answers_reading(answer_reader *reader, uint32_t hooked) {
    return only((rp_hooks){ reader, read_trace, read_modify_hit, read_custom_action }, hooked);
}
