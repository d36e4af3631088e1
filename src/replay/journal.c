#include "replay/journal.h"

#include <riposte/pose.h>

#include "base/error.h"

constexpr int ENTRY_PARTS = 6;
constexpr int LONGEST_HEAD = 9;
constexpr size_t WORD = sizeof(uint32_t);
constexpr int WORDS_PER_MASK = 8;

static const struct call_sizes {
    size_t subject, pose;
} call_sizes[CALL_KIND_COUNT] = {
    [CALL_STEP] = { sizeof(rp_input) },
    [CALL_COMMANDS] = { sizeof(rp_command) },
    [CALL_POSE_CAPSULES] = { sizeof(rp_actor), sizeof(rp_capsule) },
    [CALL_POSE_HITBOXES] = { sizeof(rp_actor), sizeof(rp_hitbox) },
    [CALL_POSE_BONES] = { sizeof(rp_actor), sizeof(rp_transform) },
};

bool rpi_entry_write(const rp_allocator *allocator, byte_array *out, const entry *written) {
    size_t most = (1 + ENTRY_PARTS) * LONGEST_HEAD + written->data.size + written->answers.size;
    if (!array_reserve(allocator, out, (uint64_t)out->count + most)) {
        return false;
    }
    byte_writer tail = bytes_writer(out->at + out->count, most);
    rpi_cbor_put(&tail, CBOR_ARRAY, ENTRY_PARTS);
    rpi_cbor_put(&tail, CBOR_UNSIGNED, written->kind);
    rpi_cbor_put(&tail, CBOR_UNSIGNED, written->count);
    rpi_cbor_put(&tail, CBOR_UNSIGNED, written->each);
    rpi_cbor_put_string(&tail, CBOR_BYTES, written->data.bytes, written->data.size);
    rpi_cbor_put_string(&tail, CBOR_BYTES, written->answers.bytes, written->answers.size);
    rpi_cbor_put_wide(&tail, CBOR_UNSIGNED, written->hash, written->hash ? sizeof written->hash : 1);
    out->count += (uint32_t)tail.size;
    return true;
}

bool rpi_entry_read(cbor_reader *in, entry *read) {
    if (in->at == in->end) {
        return false;
    }
    uint64_t parts = rpi_cbor_get(in, CBOR_ARRAY);
    read->kind = rpi_cbor_get(in, CBOR_UNSIGNED);
    read->count = rpi_cbor_get(in, CBOR_UNSIGNED);
    read->each = rpi_cbor_get(in, CBOR_UNSIGNED);
    read->data = rpi_cbor_get_string(in, CBOR_BYTES);
    read->answers = rpi_cbor_get_string(in, CBOR_BYTES);
    read->hash = rpi_cbor_get(in, CBOR_UNSIGNED);
    if (parts != ENTRY_PARTS || read->kind >= ENTRY_KIND_COUNT) {
        rpi_cbor_reject(in);
    }
    return !in->fault;
}

/* Each eight words become a byte that marks those that are not zero, and then those. */
bool rpi_words_pack(const rp_allocator *allocator, byte_array *out, const void *words, size_t size) {
    if (!array_reserve(allocator, out, (uint64_t)out->count + size + size / (WORD * WORDS_PER_MASK) + 1)) {
        return false;
    }
    uint8_t *mask = nullptr;
    for (size_t index = 0; index < size / WORD; index++) {
        if (index % WORDS_PER_MASK == 0) {
            mask = &out->at[out->count++];
            *mask = 0;
        }
        uint32_t word;
        memcpy(&word, (const uint8_t *)words + index * WORD, WORD);
        if (word) {
            *mask |= (uint8_t)(1U << index % WORDS_PER_MASK);
            memcpy(out->at + out->count, &word, WORD);
            out->count += WORD;
        }
    }
    return true;
}

static bool take(cbor_string *packed, void *bytes, size_t size) {
    if (packed->size < size) {
        return false;
    }
    memcpy(bytes, packed->bytes, size);
    *packed = (cbor_string){ packed->bytes + size, packed->size - size };
    return true;
}

bool rpi_words_unpack(cbor_string *packed, void *words, size_t size) {
    uint8_t mask = 0;
    for (size_t index = 0; index < size / WORD; index++) {
        uint32_t word = 0;
        if (index % WORDS_PER_MASK == 0 && !take(packed, &mask, 1)) {
            return false;
        }
        if ((mask >> index % WORDS_PER_MASK & 1) && !take(packed, &word, WORD)) {
            return false;
        }
        memcpy((uint8_t *)words + index * WORD, &word, WORD);
    }
    return true;
}

rp_status rpi_structs_unpack(const rp_allocator *allocator, cbor_string *packed, uint64_t count, size_t size,
                             byte_array *room) {
    if (count > UINT32_MAX || count * size > (uint64_t)packed->size * WORD * WORDS_PER_MASK) {
        return RP_ERROR_FORMAT;
    }
    if (!array_reserve(allocator, room, count * size)) {
        return RP_ERROR_MEMORY;
    }
    return rpi_words_unpack(packed, room->at, (size_t)count * size) ? RP_OK : RP_ERROR_FORMAT;
}

bool rpi_call_pack(const rp_allocator *allocator, byte_array *out, const api_call *call) {
    struct call_sizes sizes = call_sizes[call->kind];
    return rpi_words_pack(allocator, out, call->subjects, call->count * sizes.subject) &&
           rpi_words_pack(allocator, out, call->poses, (size_t)call->count * call->each * sizes.pose) &&
           rpi_words_pack(allocator, out, call->rest, call->rest ? call->each * sizes.pose : 0);
}

static rp_status make_call(rp_world *world, const entry *played, const call_room *room, bool has_rest) {
    void *subjects = room->subjects.at;
    const void *poses = room->poses.at;
    const void *rest = has_rest ? room->rest.at : nullptr;
    uint32_t count = (uint32_t)played->count;
    uint32_t each = (uint32_t)played->each;
    switch (played->kind) {
    case CALL_STEP:
        return rp_world_step(world, subjects, count);
    case CALL_COMMANDS:
        return rp_world_commands(world, subjects, count);
    case CALL_POSE_CAPSULES:
        return rp_actors_pose_capsules(world, subjects, count, poses, each);
    case CALL_POSE_HITBOXES:
        return rp_actors_pose_hitboxes(world, subjects, count, poses, each);
    default:
        return rp_actors_pose_bones(world, subjects, count, poses, rest, each);
    }
}

rp_status rpi_entry_play(rp_world *world, const entry *played, call_room *room) {
    const rp_allocator *allocator = &world->desc.allocator;
    struct call_sizes sizes = call_sizes[played->kind];
    cbor_string data = played->data;
    rp_status status = played->each > UINT32_MAX
                           ? RP_ERROR_FORMAT
                           : rpi_structs_unpack(allocator, &data, played->count, sizes.subject, &room->subjects);
    if (status == RP_OK) {
        status = rpi_structs_unpack(allocator, &data, played->count * played->each, sizes.pose, &room->poses);
    }
    bool has_rest = data.size > 0;
    if (status == RP_OK && has_rest) {
        status = rpi_structs_unpack(allocator, &data, played->each, sizes.pose, &room->rest);
    }
    if (status != RP_OK) {
        return rpi_fail(&world->error, status, "a recorded call cannot be read: %s", rp_status_text(status));
    }
    status = make_call(world, played, room, has_rest);
    return status == RP_REFUSED ? RP_OK : status;
}

void rpi_call_room_free(const rp_allocator *allocator, call_room *room) {
    rpi_array_free(allocator, &room->subjects);
    rpi_array_free(allocator, &room->poses);
    rpi_array_free(allocator, &room->rest);
}

uint32_t rpi_ray_key(const rp_ray *ray) {
    return (uint32_t)rpi_hash_bytes(ray->flags, ray, offsetof(rp_ray, filter));
}
