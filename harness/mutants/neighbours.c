/* Gathers failing boards, and passing ones close to them. */
#include "mutants/trial.h"

enum { MOST_FAILING = 60, MOST_NEAR_PASSING = 600, MOST_TRIES = 6000 };
static const double gathering_seconds = 3, least_run_seconds = 0.05;

/* Returns that build's probe if the finding fails on it too. */
static subject *try_build(trial *self, const finding *found, build_kind build,
                          const char *more_flags) {
    self->more_flags = more_flags;
    self->builds =
        arena_own(g_memdup2((build_kind[]){build, BUILDS}, sizeof(build_kind[2])), g_free);
    subject *probe = core_has_build(self->plan->tested, build)
                         ? probe_for(self, open_mutant(self, &(mutant){0}, NULL), build, NULL)
                         : NULL;
    if (!probe)
        return NULL;
    /* This run includes any work that is done once, which each change must have time for. */
    const shark_board one_meal = {2, {SHARK_MARK, 1}};
    outcome easy;
    subject_run(probe, SINGLE(one_meal),
                (run_options){found->failure.kind == TOO_SLOW ? probe->limits.seconds : 0}, &easy);
    self->run_seconds =
        least_run_seconds + 3 * MAX(easy.kind == PASSED ? easy.cpu_seconds : 0,
                                    is_runaway(&found->failure) ? 0 : found->failure.cpu_seconds);
    return run_on(self, probe, found->calls) > PASSED ? probe : NULL;
}

/* Hundreds of changes are built, so the quickest build that shows the failure is used. Clang then
 * keeps its own headers parsed. A crash stays with the sanitizer that pins it down. */
static subject *choose_build(trial *self, const finding *found, const char *cache) {
    build_kind own = found->tested.build;
    build_kind first = found->failure.kind == CRASH || own == BUILD_GCC ? own : BUILD_CLANG;
    subject *probe =
        try_build(self, found, first,
                  formatted(" -w -g0 -O0 -fmodules -fmodules-cache-path=%s", shell_word(cache)));
    if (!probe)
        probe = try_build(self, found, first, " -w -g0 -O0");
    return probe ? probe : try_build(self, found, own, " -w");
}

static void sort_board(trial *self, subject *probe, sequence calls, GHashTable *seen,
                       guint most_passing) {
    outcome_kind kind =
        g_hash_table_add(seen, name_of(calls)) ? run_on(self, probe, calls) : UNFINISHED;
    if (kind == PASSED && is_single(calls) && self->passing->len < most_passing)
        boards_add(self->passing, calls, "");
    else if (kind > PASSED && self->failing->len < MOST_FAILING)
        boards_add(self->failing, calls, "");
}

/* Most are edits of a failing board, so the new ones drift ever further from the finding. */
static void add_neighbours(trial *self, subject *probe, GHashTable *seen) {
    rng random = {1};
    double end = now() + gathering_seconds;
    for (int tries = 0; tries < MOST_TRIES && now() < end && !interrupted(); tries++) {
        if (self->failing->len == MOST_FAILING && self->passing->len >= MOST_NEAR_PASSING / 2)
            return;
        shark_board board =
            *board_in(self->failing->pdata[rng_below(&random, (int)self->failing->len)]);
        if (rng_one_in(&random, 4))
            generate_any(&board, ANY_SIDE, &random);
        else if (rng_one_in(&random, 2))
            mutate_board(&board, &random);
        for (int edits = 1 << rng_below(&random, 4); edits > 0; edits--)
            edit_cell(&board, &random);
        sort_board(self, probe, SINGLE(board), seen, MOST_NEAR_PASSING);
    }
}

/* The first few of each list stand for the rest, so all but the finding are shuffled. */
static void shuffle(GPtrArray *boards) {
    rng random = {2};
    for (guint i = boards->len; i-- > 2;)
        g_ptr_array_insert(boards, (int)i,
                           g_ptr_array_steal_index(boards, (guint)rng_between(&random, 1, (int)i)));
}

void gather_boards(trial *self, const finding *found, const GPtrArray *given, GError **error) {
    const char *cache = scratch_folder(error);
    GPtrArray *corpus = boards_new();
    subject *probe =
        cache && boards_load(corpus, own_corpus(), error) ? choose_build(self, found, cache) : NULL;
    if (!probe)
        return;
    GHashTable *seen = new_table();
    g_hash_table_add(seen, name_of(found->calls));
    boards_add(self->failing, found->calls, "");
    FOR_EACH (const board_file, file, given)
        if (self->failing->len < MOST_FAILING / 2)
            sort_board(self, probe, file->calls, seen, G_MAXUINT);
    add_neighbours(self, probe, seen);
    double end = now() + gathering_seconds;
    FOR_EACH (const board_file, file, corpus)
        if (now() < end)
            sort_board(self, probe, file->calls, seen, G_MAXUINT);
    shuffle(self->failing);
    shuffle(self->passing);
}
