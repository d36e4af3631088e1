/* Whatever peer 0 sends, the server goes on stepping, and peer 1 goes on playing. */
#include "session.h"

static void send_up_tampered(session *played, rp_datagram datagram) {
    if (datagram.peer == 0) {
        tamper(&played->moves, &datagram);
    }
    rp_status status = deliver(played, &datagram, true);
    require(status == RP_OK || (status == RP_ERROR_FORMAT && datagram.peer == 0));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    session played = { .moves = { data, size }, .up = send_up_tampered, .down = send_down };
    play_session(&played, 2, nullptr);
    rp_client_info bystander;
    rp_client_read(played.clients[1], &bystander);
    require(bystander.state == RP_CLIENT_PLAYING && bystander.reason == RP_CLOSE_NONE);
    free_session(&played);
    return 0;
}
