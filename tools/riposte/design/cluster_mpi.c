/* Ranks under Open MPI. Only the main thread calls these. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>

#include "design/balance.h"

bool cluster_join(cluster *here) {
    *here = (cluster){ 0, 1 };
    if (!is_one_of_many()) {
        return true; /* starting MPI takes longer than most studies */
    }
    if (!getenv("OMPI_COMM_WORLD_SIZE")) {
        fail("this build needs Open MPI's mpirun; under another, every rank would do all of the work");
        return false;
    }
    int provided;
    int rank;
    int size;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    *here = (cluster){ (uint32_t)rank, (uint32_t)size };
    return true;
}

/* The others would wait for ever on a rank that gave up. */
void cluster_leave(const cluster *here, int exit_code) {
    if (here->size > 1 && exit_code != EXIT_OK) {
        MPI_Abort(MPI_COMM_WORLD, exit_code);
    } else if (here->size > 1) {
        MPI_Finalize();
    }
}

void cluster_share(const cluster *here, void *bytes, size_t size) {
    if (here->size > 1) {
        MPI_Bcast(bytes, (int)size, MPI_BYTE, 0, MPI_COMM_WORLD);
    }
}

void cluster_send(const char *text) {
    MPI_Send(text, (int)strlen(text), MPI_CHAR, 0, 0, MPI_COMM_WORLD);
}

char *cluster_receive(const cluster *here) {
    int waiting = 0;
    MPI_Status status;
    if (here->size > 1) {
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    }
    if (!waiting) {
        return nullptr;
    }
    int size;
    MPI_Get_count(&status, MPI_CHAR, &size);
    char *text = allocate((size_t)size + 1, 1);
    MPI_Recv(text, size, MPI_CHAR, status.MPI_SOURCE, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return text;
}
