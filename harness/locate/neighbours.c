/* Failing boards, and passing ones close to them. */
#include "locate/evidence.h"

#include "os/parts.h"
#include "search/mutations.h"

enum { MOST_FAILING = 60, MOST_NEAR_PASSING = 600, MOST_TRIES = 6000 };

static const double gathering_seconds = 3, least_run_seconds = 0.05;

subject *probe_for(const evidence *self, const changed_core *changed, GError **error) {
    subject *probe = core_subject(changed->built, self->build, error);
    if (probe)
        probe_skip_lines(probe);
    return probe;
}

static outcome_kind run_on(const evidence *self, subject *probe, sequence calls) {
    outcome result;
    subject_run(probe, calls, (run_options){self->run_seconds, .fresh = !is_single(calls)},
                &result);
    return result.kind;
}

/* Returns that build's probe if the finding fails on it too. */
static subject *try_build(evidence *self, build_kind build, const char *more_flags,
                          changed_core **copy) {
    const core_choice *original = core_choice_of(self->plan->tested);
    g_free((char *)self->choice.cflags);
    self->choice = *original;
    self->choice.cflags = g_strconcat(original->cflags ? original->cflags : "", more_flags, NULL);
    self->build = build;
    g_clear_pointer(copy, changed_core_free);
    if (core_has_build(self->plan->tested, build))
        *copy = changed_core_new(&self->choice, self->files, NULL, NULL);
    g_autoptr(subject) probe = *copy ? probe_for(self, *copy, NULL) : NULL;
    if (!probe)
        return NULL;
    /* This run includes any work that is done once, which each change must have time for. */
    outcome easy;
    subject_run(probe, SINGLE(((shark_board){2, {SHARK_MARK, 1}})),
                (run_options){probe->limits.seconds * (self->found->failure.kind == TOO_SLOW)},
                &easy);
    double slowest = MAX(easy.kind == PASSED ? easy.cpu_seconds : 0,
                         is_runaway(&self->found->failure) ? 0 : self->found->failure.cpu_seconds);
    self->run_seconds = least_run_seconds + 3 * slowest;
    return run_on(self, probe, self->found->calls) > PASSED ? g_steal_pointer(&probe) : NULL;
}

/* Hundreds of changes are built, so the quickest build that shows the failure is used. Clang then
 * keeps its own headers parsed. A crash stays with the sanitizer that pins it down. */
static subject *choose_build(evidence *self, const char *cache, changed_core **copy) {
    g_autofree char *quoted = g_shell_quote(cache);
    g_autofree char *quick =
        g_strconcat(" -w -g0 -O0 -fmodules -fmodules-cache-path=", quoted, NULL);
    build_kind own = self->found->build;
    build_kind first = self->found->failure.kind == CRASH || own == BUILD_GCC ? own : BUILD_CLANG;
    subject *probe = try_build(self, first, quick, copy);
    if (!probe)
        probe = try_build(self, first, " -w -g0 -O0", copy);
    return probe ? probe : try_build(self, own, " -w", copy);
}

static void sort_board(evidence *self, subject *probe, sequence calls, GHashTable *seen,
                       bool is_kept) {
    if (!g_hash_table_add(seen, name_of(calls)))
        return;
    outcome_kind kind = run_on(self, probe, calls);
    if (kind == PASSED && is_single(calls) && (is_kept || self->passing->len < MOST_NEAR_PASSING))
        boards_add(self->passing, calls, "");
    else if (kind > PASSED && self->failing->len < MOST_FAILING)
        boards_add(self->failing, calls, "");
}

/* Most are edits of a failing board, so the new ones drift ever further from the finding. */
static void add_neighbours(evidence *self, subject *probe, GHashTable *seen) {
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
        sort_board(self, probe, SINGLE(board), seen, false);
    }
}

/* The first few of each list stand for the rest. */
static void shuffle(GPtrArray *boards) {
    rng random = {2};
    for (guint i = boards->len; i-- > 2;) {
        guint other = (guint)rng_between(&random, 1, (int)i);
        gpointer swapped = boards->pdata[i];
        boards->pdata[i] = boards->pdata[other];
        boards->pdata[other] = swapped;
    }
}

bool gather_boards(evidence *self, const GPtrArray *given, const char *cache, GError **error) {
    g_autoptr(changed_core) copy = NULL;
    g_autoptr(subject) probe = choose_build(self, cache, &copy);
    g_autofree char *folder = own_corpus();
    g_autoptr(GPtrArray) corpus = boards_new();
    if (!boards_load(corpus, folder, error))
        return false;
    if (!probe)
        return true;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(seen, name_of(self->found->calls));
    boards_add(self->failing, self->found->calls, "");
    for (guint i = 0; i < given->len && self->failing->len < MOST_FAILING / 2; i++)
        sort_board(self, probe, ((board_file *)given->pdata[i])->calls, seen, true);
    add_neighbours(self, probe, seen);
    double end = now() + gathering_seconds;
    for (guint i = 0; i < corpus->len && now() < end; i++)
        sort_board(self, probe, ((board_file *)corpus->pdata[i])->calls, seen, true);
    shuffle(self->failing);
    shuffle(self->passing);
    return true;
}
