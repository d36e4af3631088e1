/* Playing a study's batches on every core and rank. Each finished batch is one line of JSON, which is at once the
 * message to the first rank and an entry in the journal from which an interrupted study resumes. */
#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "design/balance.h"

constexpr int POLL_NANOSECONDS = 20000000;

static atomic_int interrupted;

typedef struct sweep {
    const study *plan;
    cluster here;
    uint64_t batch_count;
    uint8_t *done_before; /* by batch; workers read it, so it never changes */
    uint8_t *done;
    atomic_uint_fast64_t next;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    json_t *finished; /* lines that the main thread has not collected */
    uint32_t working;

    json_t *tallies;
    uint64_t done_count, resumed_count;
    FILE *journal;
    double started, shown;
} sweep;

bool is_one_of_many() {
    const char *size = getenv("OMPI_COMM_WORLD_SIZE") ? getenv("OMPI_COMM_WORLD_SIZE") : getenv("PMI_SIZE");
    return size && strtol(size, nullptr, 10) > 1;
}

static void on_signal(int number) {
    interrupted = number;
    signal(number, SIG_DFL); /* a second one does not wait */
}

static double wall_clock() {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* Equal for studies whose batches are. */
static uint64_t key_of(const study *plan) {
    const fight_settings *settings = &plan->settings;
    char *text = nullptr;
    size_t size;
    FILE *description = or_exit(open_memstream(&text, &size));
    fprintf(description, "%s %" PRIu64 " %a %a %a %u %u", rp_version(), settings->seed, settings->seconds,
            settings->distance, settings->skill, settings->fights, settings->team_size);
    for (uint32_t index = 0; index < plan->variant_count; index++) {
        fprintf(description, " %" PRIx64, rp_rules_hash(plan->variants[index].rules));
    }
    for (const matchup *pair = plan->matchups; pair < plan->matchups + plan->matchup_count; pair++) {
        fprintf(description, "\n%s\n%s", pair->loadouts[0], pair->loadouts[1]);
    }
    fclose(description);
    uint64_t key = rp_name_of(text);
    free(text);
    return key;
}

/* Returns false for a line that was cut short, or that repeats another. */
static bool collect(sweep *work, const char *line) {
    json_t *entry = json_loads(line, 0, nullptr);
    json_t *tally = json_array_get(entry, 1);
    uint64_t batch = (uint64_t)json_integer_value(json_array_get(entry, 0));
    bool fresh = json_is_object(tally) && batch < work->batch_count && !work->done[batch];
    if (fresh) {
        work->done[batch] = 1;
        work->done_count++;
        add_tally(json_array_get(work->tallies, batch / batches_in_matchup(work->plan)), tally);
    }
    json_decref(entry);
    return fresh;
}

/* Returns its path. A study can do without one, but must say so. */
static char *open_journal(sweep *work, uint64_t key) {
    const char *cache = getenv("XDG_CACHE_HOME");
    char *folder =
        cache && *cache ? format_text("%s", cache) : format_text("%s/.cache", getenv("HOME") ? getenv("HOME") : ".");
    char *path = format_text("%s/riposte-balance-%016" PRIx64 ".jsonl", folder, key);
    mkdir(folder, 0700);
    free(folder);
    work->journal = fopen(path, "a+");
    if (!work->journal) {
        fail("cannot write %s, so this study could not be resumed: %s", path, strerror(errno));
        return path;
    }
    char *line = nullptr;
    for (size_t size = 0; getline(&line, &size, work->journal) > 0;) {
        collect(work, line);
    }
    free(line);
    work->resumed_count = work->done_count;
    if (work->resumed_count > 0) {
        fprintf(stderr, "Resuming, with %" PRIu64 " of %" PRIu64 " batches done\n", work->done_count,
                work->batch_count);
    }
    return path;
}

static void *play_batches(void *context) {
    sweep *work = context;
    for (uint64_t batch;
         !interrupted && (batch = work->here.rank + work->here.size * work->next++) < work->batch_count;) {
        if (work->done_before[batch]) {
            continue;
        }
        json_t *entry = json_pack("[I,o]", (json_int_t)batch, play_batch(work->plan, batch));
        char *line = or_exit(json_dumps(entry, JSON_COMPACT));
        pthread_mutex_lock(&work->lock);
        json_array_append_new(work->finished, json_string(line));
        pthread_mutex_unlock(&work->lock);
        free(line);
        json_decref(entry);
    }
    pthread_mutex_lock(&work->lock);
    work->working--;
    pthread_cond_signal(&work->changed);
    pthread_mutex_unlock(&work->lock);
    return nullptr;
}

static void record(sweep *work, const char *line) {
    if (work->here.rank > 0) {
        cluster_send(line);
    } else if (collect(work, line) && work->journal) {
        fprintf(work->journal, "\n%s\n", line); /* on a line of its own, even after one that was cut short */
        fflush(work->journal);
    }
}

static void show_progress(sweep *work) {
    enum { WIDTH = 30 };
    double now = wall_clock();
    uint64_t played = work->done_count - work->resumed_count;
    if (!isatty(STDERR_FILENO) || played == 0 || now - work->shown < 0.1) {
        return;
    }
    work->shown = now;
    long left = (long)((now - work->started) / (double)played * (double)(work->batch_count - work->done_count)) + 1;
    int filled = (int)(WIDTH * work->done_count / work->batch_count);
    fprintf(stderr, "\r[%.*s%*s] %3d%%  %ld:%02ld left\033[K", filled, "##############################", WIDTH - filled,
            "", (int)(100 * work->done_count / work->batch_count), left / 60, left % 60);
}

/* Returns whether there is more to wait for. */
static bool gather(sweep *work) {
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + POLL_NANOSECONDS) / 1000000000;
    until.tv_nsec = (until.tv_nsec + POLL_NANOSECONDS) % 1000000000;
    pthread_mutex_lock(&work->lock);
    if (work->working > 0 || json_array_size(work->finished) == 0) {
        pthread_cond_timedwait(&work->changed, &work->lock, &until);
    }
    json_t *lines = work->finished;
    work->finished = json_array();
    bool working = work->working > 0;
    pthread_mutex_unlock(&work->lock);

    for (size_t index = 0; index < json_array_size(lines); index++) {
        record(work, json_string_value(json_array_get(lines, index)));
    }
    json_decref(lines);
    for (char *line; work->here.rank == 0 && (line = cluster_receive(&work->here)); free(line)) {
        record(work, line);
    }
    show_progress(work);
    return working || (work->here.rank == 0 && work->done_count < work->batch_count && !interrupted);
}

static void play_all(sweep *work, uint32_t threads) {
    pthread_t *workers = allocate(threads, sizeof *workers);
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    work->started = wall_clock();
    work->working = threads;
    for (uint32_t index = 0; index < threads; index++) {
        if (pthread_create(&workers[index], nullptr, play_batches, work) != 0) {
            exit(fail("cannot start %u threads", threads));
        }
    }
    for (bool more = true; more;) {
        more = gather(work);
    }
    for (uint32_t index = 0; index < threads; index++) {
        pthread_join(workers[index], nullptr);
    }
    fputs(work->shown > 0 ? "\r\033[K" : "", stderr);
    free(workers);
}

static int run_on_cluster(sweep *work, uint32_t threads, char **journal_path) {
    uint64_t key = key_of(work->plan);
    uint64_t first_key = key;
    cluster_share(&work->here, &first_key, sizeof first_key);
    if (key != first_key) {
        return fail("rank %u has other rules or another version of Riposte than rank 0", work->here.rank);
    }
    *journal_path = work->here.rank == 0 ? open_journal(work, key) : nullptr;
    cluster_share(&work->here, work->done, work->batch_count);
    memcpy(work->done_before, work->done, work->batch_count);
    play_all(work, threads);
    if (work->journal) {
        fclose(work->journal);
    }
    if (interrupted && work->here.rank == 0) {
        fail("interrupted, with %" PRIu64 " of %" PRIu64 " batches done; run the same command to resume",
             work->done_count, work->batch_count);
    }
    return interrupted ? 128 + interrupted : EXIT_OK;
}

json_t *run_study(const study *plan, uint32_t threads, char **journal_path, int *exit_code) {
    sweep work = { .plan = plan,
                   .batch_count = cell_count(plan) * batches_in_matchup(plan),
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .changed = PTHREAD_COND_INITIALIZER };
    if (!cluster_join(&work.here)) {
        *exit_code = EXIT_USAGE;
        return nullptr;
    }
    work.done = allocate(work.batch_count, 1);
    work.done_before = allocate(work.batch_count, 1);
    work.finished = json_array();
    work.tallies = json_array();
    for (uint64_t cell = 0; cell < cell_count(plan); cell++) {
        json_array_append_new(work.tallies, json_object());
    }
    *exit_code = run_on_cluster(&work, threads, journal_path);
    cluster_leave(&work.here, *exit_code);
    free(work.done);
    free(work.done_before);
    json_decref(work.finished);
    if (*exit_code != EXIT_OK || work.here.rank > 0) {
        json_decref(work.tallies);
        return nullptr;
    }
    return work.tallies;
}
