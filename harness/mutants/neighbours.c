/* Gathers failing boards, and passing ones close to them. */
#include "mutants/trial.h"

enum { MOST_FAILING = 60, MOST_NEAR_PASSING = 200, MOST_TRIES = 6000 };
static const double gathering_seconds = 3, least_run_seconds = 0.05;

/* Returns that build's probe if the finding fails on it too. */
static subject *try_build(trial *self, build_kind build, const char *flags) {
    const finding *found = self->found;
    self->quick_build = build;
    self->quick_flags = flags;
    subject *probe =
        core_has_build(self->plan->tested, build) ? build_quickly(self, &(mutant){0}, NULL) : NULL;
    if (!probe)
        return NULL;
    /* This run includes any work that is done once, which each change must have time for. */
    const shark_board one_meal = {2, {SHARK_MARK, 1}};
    outcome easy =
        subject_run(probe, SINGLE(one_meal),
                    (run_options){found->failure.kind == TOO_SLOW ? probe->limits.seconds : 0});
    self->run_seconds =
        least_run_seconds + 3 * MAX(easy.kind == PASSED ? easy.cpu_seconds : 0,
                                    is_runaway(&found->failure) ? 0 : found->failure.cpu_seconds);
    return run_on(self, probe, found->calls) > PASSED ? probe : NULL;
}

/* A crash stays with the sanitizer that pins it down. Clang keeps its own headers parsed, and gives
 * a variable that is never set the same value in every copy of a block. */
static subject *choose_build(trial *self, const char *cache) {
    build_kind own = self->found->tested.build;
    build_kind first = self->found->failure.kind == CRASH || own == BUILD_GCC ? own : BUILD_CLANG;
    bool by_gcc = own == BUILD_GCC || g_strcmp0(self->plan->tested->compiler, "gcc") == 0;
    const char *terse = " -w -g0 -ferror-limit=0 -fno-spell-checking -fno-caret-diagnostics";
    const char *flags = by_gcc ? " -w -g0" : with_store_hooks(self, terse);
    const char *quickest =
        formatted("%s -O0 -ftrivial-auto-var-init=pattern -fmodules -fmodules-cache-path=%s", flags,
                  shell_word(cache));
    subject *probe = try_build(self, first, quickest);
    if (!probe)
        probe = try_build(self, first, formatted("%s -O0", flags));
    return probe ? probe : try_build(self, own, flags);
}

/* A board counts as failing if `repro` would report it as the same bug as the finding, and as
 * passing if every build passes it. */
static void sort_board(const trial *self, sequence calls, GHashTable *seen, guint most_passing) {
    if (!is_single(calls) || !g_hash_table_add(seen, name_of(calls)))
        return;
    bool passes = run_on(self, self->subjects->pdata[0], calls) == PASSED;
    if (passes ? self->passing->len >= most_passing : self->failing->len == MOST_FAILING)
        return;
    outcome result = {PASSED};
    for (guint i = 1; i < self->subjects->len && result.kind == PASSED; i++)
        result = subject_run(self->subjects->pdata[i], calls, (run_options){self->run_seconds});
    if (passes ? result.kind == PASSED : same_bug(&result, &self->found->failure))
        boards_add(passes ? self->passing : self->failing, calls, "");
}

/* Most are edits of a failing board, so the new ones drift ever further from the finding. */
static void add_neighbours(const trial *self, GHashTable *seen) {
    rng random = {1};
    double end = now() + gathering_seconds;
    for (int tries = 0; tries < MOST_TRIES && now() < end && !interrupted(); tries++) {
        if (self->failing->len == MOST_FAILING && self->passing->len >= MOST_NEAR_PASSING)
            return;
        shark_board board =
            *board_in(self->failing->pdata[rng_below(&random, (int)self->failing->len)]);
        if (rng_one_in(&random, 4))
            generate_any(&board, ANY_SIDE, &random);
        else if (rng_one_in(&random, 2))
            mutate_board(&board, &random);
        for (int edits = 1 << rng_below(&random, 4); edits > 0; edits--)
            edit_cell(&board, &random);
        sort_board(self, SINGLE(board), seen, MOST_NEAR_PASSING);
    }
}

/* The first few of each list stand for the rest, so all but the first are shuffled. */
static void shuffle(GPtrArray *boards) {
    rng random = {2};
    for (guint i = boards->len; i-- > 2;)
        g_ptr_array_insert(boards, (int)i,
                           g_ptr_array_steal_index(boards, (guint)rng_between(&random, 1, (int)i)));
}

void gather_boards(trial *self, const GPtrArray *given, GError **error) {
    const char *cache = scratch_folder(error);
    GPtrArray *corpus = boards_new();
    subject *quick =
        cache && boards_load(corpus, own_corpus(), error) ? choose_build(self, cache) : NULL;
    self->subjects = quick ? core_subjects(self->plan->tested, error) : NULL;
    if (!self->subjects)
        return;
    if (self->found->failure.kind == TOO_SLOW)
        as_probe(quick)->block->most_stores = MOST_STORES;
    g_ptr_array_insert(self->subjects, 0, quick);
    GHashTable *seen = new_table();
    g_hash_table_add(seen, name_of(self->found->calls));
    boards_add(self->failing, self->found->calls, "");
    FOR_EACH (const board_file, file, given)
        if (self->failing->len < MOST_FAILING / 2)
            sort_board(self, file->calls, seen, G_MAXUINT);
    add_neighbours(self, seen);
    shuffle(corpus);
    double end = now() + gathering_seconds;
    FOR_EACH (const board_file, file, corpus)
        if (now() < end)
            sort_board(self, file->calls, seen, G_MAXUINT);
    shuffle(self->failing);
    shuffle(self->passing);
}
