/* Times each trial, from the start of searching to the failure being seen. */
#include "faults.h"

#include "os/os.h"

#include <math.h>
#include <stdatomic.h>

typedef struct {
    atomic_uint done;
    atomic_int busy_processors;
    atomic_bool broken;
} progress;

static bool has_found(const child *running, const search_info *search) {
    if (search->found)
        return matches(search->found, running->output.tail->str);
    return !running->running && running->end.status != 0;
}

/* Returns false if the search broke down. */
static bool time_search(child *running, trial *next) {
    const search_info *search = next->search;
    double start = search->started ? 0 : now();
    child_start(running);
    while (!interrupted() && !running->end.start_error) {
        if (start == 0 && matches(search->started, running->output.tail->str))
            start = now();
        if (has_found(running, search)) {
            next->seconds = start > 0 ? now() - start : 0;
            return true;
        }
        if (!running->running || (start > 0 && !search->untimed && now() - start > next->budget)) {
            next->seconds = INFINITY;
            return running->running || running->end.status == 0;
        }
        children_await(&running, 1, -1, 0.02);
    }
    return false;
}

static void run_trial(gpointer data, gpointer context) {
    LOCAL_ARENA;
    trial *next = data;
    progress *all = context;
    const char *folder = scratch_folder(NULL);
    next->folder = folder;
    command *run = folder ? next->search->prepare(next) : NULL;
    g_autoptr(child) running = NULL;
    if (run) {
        run->one_stream = true;
        command_set(run, "TMPDIR", folder);
        running = child_new(run, (int[REAPER_FILE]){0}, NULL);
    }
    if (!running || !time_search(running, next)) {
        note("%s broke down on %s:\n%s", next->search->name, next->fault[NAME],
             running ? running->output.tail->str : "it could not be built");
        all->broken = true;
    }
    all->busy_processors -= next->search->processors;
    all->done++;
}

static bool is_settled(const trial trials[], guint index, guint trials_a_seed, guint seeds) {
    guint misses = 0;
    for (guint other = index % trials_a_seed; other < index; other += trials_a_seed)
        misses += trials[other].seconds == INFINITY;
    return misses > seeds / 2;
}

bool run_trials(trial trials[], guint trials_a_seed, guint seeds) {
    guint count = trials_a_seed * seeds;
    progress all = {0};
    GThreadPool *pool = g_thread_pool_new(run_trial, &all, -1, false, NULL);
    for (guint started = 0; all.done < count && !all.broken;) {
        int needed = started < count ? trials[started].search->processors : 0;
        int busy = all.busy_processors;
        if (needed > 0 && is_settled(trials, started, trials_a_seed, seeds)) {
            started++;
            all.done++;
        } else if (needed > 0 && (busy == 0 || busy + needed <= usable_processors())) {
            all.busy_processors += needed;
            g_thread_pool_push(pool, &trials[started++], NULL);
        }
        show_progress("%u of %u trials done", all.done, count);
        g_usleep(G_USEC_PER_SEC / 20);
    }
    g_thread_pool_free(pool, true, true);
    clear_progress();
    return !all.broken;
}
