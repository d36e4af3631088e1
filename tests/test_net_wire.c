/* The pieces under multiplayer: numbers as bits, layouts, deltas and the simulated link. */
#include <stdlib.h>

#include "net/image.h"
#include "replay/brawl.h"
#include "replay/self_test.h"
#include "state/actors.h"
#include "support/game.h"

static bit_reader reader_of(const bit_writer *out) {
    static uint8_t bytes[1 << 16];
    assert_true(!out->failed && bits_bytes(out) <= sizeof bytes);
    rpi_bits_copy_bytes(out, 0, bits_bytes(out), bytes);
    return (bit_reader){ bytes, bits_bytes(out) };
}

static void numbers_of_every_length_come_back(void **) {
    bit_writer out = {};
    for (uint32_t order = 0; order < 24; order++) {
        bits_clear(&out);
        for (uint32_t length = 0; length <= 64; length++) {
            rpi_bits_put_number(&out, low_bits(UINT64_MAX, length), order);
            bits_put_signed(&out, 0 - low_bits(hash_mix(order, length), length), order);
        }
        bit_reader in = reader_of(&out);
        for (uint32_t length = 0; length <= 64; length++) {
            assert_int_equal(rpi_bits_get_number(&in, order), low_bits(UINT64_MAX, length));
            assert_int_equal(bits_get_signed(&in, order), 0 - low_bits(hash_mix(order, length), length));
        }
        assert_true(!in.failed && in.position == out.size);
        rpi_bits_get(&in, 8);
        assert_true(in.failed);
    }
    rpi_array_free(nullptr, &out.words);
}

static void the_layouts_fit_their_catalogue_with_room_to_spare(void **) {
    static catalogue all;
    rpi_catalogue_fill(&all);
    assert_in_range(all.layout_count, ROW_KIND_COUNT, COUNT_OF(all.layouts) - 8);
    assert_in_range(all.column_count, all.layout_count, COUNT_OF(all.columns) - 64);
}

/* Each actor of a brawl, against whatever was captured before it, which is usually another actor. */
static void a_delta_from_any_image_gives_the_image(void **) {
    rp_rules *rules = rpi_self_test_rules(nullptr);
    rp_world *world = rp_world_create(rules, nullptr, nullptr);
    static codec images;
    bit_writer out = {};
    rpi_codec_open(&images, world, SIZE_MAX);
    for (enum row_kind kind = ROW_OWN_ACTOR; kind <= ROW_ACTOR; kind += ROW_ACTOR - ROW_OWN_ACTOR) {
        image *last = nullptr;
        for (int tick = 0; tick < 300; tick++) {
            assert_int_equal(rpi_brawl_tick(world), RP_OK);
            FOR_EACH (const actor_state, actor, world, world->state.actors) {
                delta_times times = { world->state.now, world->tick_length };
                image *sent = rpi_image_capture(&images, kind, actor, last);
                bits_clear(&out);
                rpi_delta_write(&images, &out, last, sent, times);
                bit_reader in = reader_of(&out);
                image *received = rpi_delta_read(&images, &in, kind, last, times);
                assert_false(in.failed || in.position != out.size || rpi_images_differ(sent, received, nullptr));
                rpi_image_release(&images, sent);
                image_replace(&images, &last, received);
            }
        }
        rpi_image_release(&images, last);
    }
    rpi_codec_close(&images);
    rpi_array_free(nullptr, &out.words);
    rp_world_destroy(world);
    rp_rules_destroy(rules);
}

/* Sends a numbered datagram each millisecond. Returns a digest of what arrived. */
static uint64_t try_link(uint64_t seed) {
    constexpr int SENT = 20000;
    static uint8_t copies[SENT];
    rp_link *link = rp_link_create(seed, nullptr, nullptr);
    assert_int_equal(rp_link_set_faults(link, &(rp_link_faults){ .loss = 2 }), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_link_set_faults(link, &(rp_link_faults){ 0.1f, 0.01f, 0.05f, 0.02f, 0.03f }), RP_OK);
    memset(copies, 0, sizeof copies);
    uint64_t digest = 0;
    uint32_t held_up = 0;
    for (uint64_t time = 0; time < SENT + 200; time++) {
        assert_int_equal(rp_link_send(link, &(rp_datagram){ time, 1 }, time < SENT, (double)time / 1000), RP_OK);
        for (const rp_datagram *datagram; (datagram = rp_link_receive(link, (double)time / 1000));) {
            assert_in_range(time - datagram->peer, 90, 161);
            held_up += time - datagram->peer > 111;
            copies[datagram->peer]++;
            digest = hash_mix(digest, datagram->peer);
        }
    }
    uint32_t with_copies[3] = {};
    for (uint32_t index = 0; index < SENT; index++) {
        with_copies[copies[index]]++;
    }
    assert_near((double)with_copies[0] / SENT, 0.05, 0.006);
    assert_near((double)with_copies[2] / SENT, 0.019, 0.004);
    assert_near((double)held_up / SENT, 0.029, 0.005);
    rp_link_destroy(link);
    return digest;
}

static void the_link_has_the_faults_that_it_is_given(void **) {
    uint64_t first = try_link(1);
    assert_int_equal(try_link(1), first);
    assert_int_not_equal(try_link(2), first);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_of_every_length_come_back),
        cmocka_unit_test(the_layouts_fit_their_catalogue_with_room_to_spare),
        cmocka_unit_test(a_delta_from_any_image_gives_the_image),
        cmocka_unit_test(the_link_has_the_faults_that_it_is_given),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
