#include "stats/prefetch.h"

void rpi_look_ahead(const rp_world *world, lookahead *coming, uint32_t place) {
    memmove(coming->places, coming->places + 1, sizeof coming->places - sizeof place);
    coming->places[LOOKAHEAD - 1] = place;
    prefetch_record(world, place);
    prefetch_abilities(world, coming->places[5]);
    const actor_state *holder = upcoming(world, coming->places[3]);
    if (holder && holder->hand.group) {
        list slots = LIST_AT(group_state, world, holder->groups)[holder->hand.group - 1].slots;
        prefetch(LIST_AT(item_state, world, slots), (slots.count < 4 ? slots.count : 4) * sizeof(item_state) + 1);
    }
    holder = upcoming(world, coming->places[1]);
    const item_state *hand = holder ? item_in_hand(world, holder) : nullptr;
    if (hand) {
        prefetch(LIST_AT(attribute_state, world, hand->attributes), 4 * sizeof(attribute_state));
    }
}
