/* Builds each change, and counts the failing boards that it mends and the others that it breaks. */
#include "locate/evidence.h"

/* A change is given up once it has failed on the first many boards, or has broken the second. */
enum { HOPELESS_AFTER = 4, MOST_BROKEN = 8 };

/* How likely a change of each kind is to be worth its build. */
static const double promise[CHANGE_KINDS] = {
    [ENLARGE] = 1.6, [FORCE] = 1.1, [SWAP] = 1, [ADJUST] = 0.9, [DROP] = 0.6, [RENAME] = 0.8};

static bool count_broken(sequence calls, const outcome *failure, const board_file *file,
                         void *context) {
    (void)calls, (void)failure, (void)file;
    mend *tried = context;
    return ++tried->broken < MOST_BROKEN;
}

/* Returns the seconds that it took. */
static double run_passing(const evidence *self, subject *probe, mend *tried) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    double seconds = probe_cpu_seconds(probe);
    replay_in_batches(probe, self->passing,
                      (batch_replay){self->run_seconds, kept, count_broken, tried}, NULL);
    tried->passing_tried = kept->len + tried->broken;
    return probe_cpu_seconds(probe) - seconds;
}

static void run_failing(const evidence *self, subject *probe, mend *tried) {
    while (tried->failing_tried < self->failing->len &&
           tried->failing_tried - tried->mended < HOPELESS_AFTER + 2 * tried->mended) {
        const board_file *file = self->failing->pdata[tried->failing_tried++];
        outcome result;
        replay_file(probe, file, (run_options){self->run_seconds}, &result);
        tried->mended += result.kind == PASSED;
    }
}

static void try_mend(gpointer next, gpointer context) {
    const evidence *self = context;
    mend *tried = next;
    if (now() > self->deadline || interrupted())
        return;
    g_autoptr(GError) problem = NULL;
    g_autoptr(changed_core) changed =
        changed_core_new(&self->choice, self->files, &tried->change, &problem);
    g_autoptr(subject) probe = changed ? probe_for(self, changed, &problem) : NULL;
    tried->is_tried = probe || is_compile_error(problem);
    if (probe)
        run_failing(self, probe, tried);
    if (tried->mended > 0)
        tried->slowdown = run_passing(self, probe, tried) / self->passing_seconds;
}

static int likeliest_first(gconstpointer left, gconstpointer right) {
    double a = ((const mend *)left)->priority;
    double b = ((const mend *)right)->priority;
    return (a < b) - (a > b);
}

void try_mends(evidence *self) {
    g_autoptr(changed_core) copy = changed_core_new(&self->choice, self->files, NULL, NULL);
    g_autoptr(subject) probe = copy ? probe_for(self, copy, NULL) : NULL;
    if (!probe)
        return;
    self->passing_seconds = MAX(run_passing(self, probe, &(mend){0}), 1e-6);
    for (guint i = 0; i < self->mends->len; i++) {
        mend *next = &g_array_index(self->mends, mend, i);
        const clue *line = clue_at(self, next->change.file->path, next->change.edit.line);
        next->priority =
            promise[next->change.edit.kind] * pow(line ? line->suspicion : USUAL_SUSPICION, 2);
    }
    g_array_sort(self->mends, likeliest_first);
    self->deadline = now() + self->plan->seconds;
    try_in_parallel(self->mends, self->plan->jobs, try_mend, self);
}
