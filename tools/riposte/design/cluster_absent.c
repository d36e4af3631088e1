/* A build without Open MPI is always a cluster of one. */
#include "design/balance.h"

bool cluster_join(cluster *here) {
    *here = (cluster){ 0, 1 };
    if (is_one_of_many()) {
        fail("this build cannot share work between ranks: install libopenmpi-dev and pkg-config, and build again");
    }
    return !is_one_of_many();
}

void cluster_leave(const cluster *, int) {
}

void cluster_share(const cluster *, void *, size_t) {
}

void cluster_send(const char *) {
}

char *cluster_receive(const cluster *) {
    return nullptr;
}
