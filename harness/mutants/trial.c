#include "mutants/trial.h"

#include "corpus/replay.h"

/* A mutant may take this many times as long to set itself up as the core takes over the corpus. */
enum { SET_UP_MARGIN = 3 };

static bool stop_at_first(sequence calls, const outcome *failure, const board_file *file,
                          void *failed) {
    (void)calls, (void)failure, (void)file;
    *(bool *)failed = true;
    return false;
}

/* The quickest build comes first, since most mutants fail on any. Adds the time of the replays to
 * `seconds`. */
static fate replay_corpus(const trial *self, core *changed, double *seconds, GError **error) {
    static const build_kind order[] = {BUILD_CLANG, BUILD_ADDRESS, BUILD_GCC};
    bool failed = false;
    for (size_t i = 0; i < G_N_ELEMENTS(order) && !failed; i++) {
        if (!core_has_build(changed, order[i]))
            continue;
        g_autoptr(subject) probe = core_subject(changed, order[i], error);
        if (!probe)
            return is_compile_error(*error) ? INVALID : UNTRIED;
        probe_skip_lines(probe);
        if (self->set_up_seconds > 0)
            probe->limits.set_up_seconds =
                MIN(MAX(self->set_up_seconds, probe->limits.seconds), probe->limits.set_up_seconds);
        double start = now();
        if (!replay_in_batches(probe, self->corpus, (batch_replay){0, NULL, stop_at_first, &failed},
                               error))
            return UNTRIED;
        *seconds = MAX(*seconds, now() - start);
    }
    return failed ? KILLED : SURVIVED;
}

fate try_original(trial *self, GError **error) {
    g_autoptr(changed_core) copy =
        changed_core_new(core_choice_of(self->plan->tested), self->files, NULL, error);
    double seconds = 0;
    fate result = copy ? replay_corpus(self, copy->built, &seconds, error) : UNTRIED;
    self->set_up_seconds = SET_UP_MARGIN * seconds;
    return result == INVALID ? UNTRIED : result;
}

/* A process of its own, since campaigns run side by side and each has much to say. */
static command *campaign_command(const trial *self, const changed_core *changed) {
    const core_choice *choice = core_choice_of(changed->built);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    command *run =
        command_new(program, "fuzz", "--engine", "libfuzzer", "--cflags", choice->cflags, NULL);
    command_add_printf(run, "--out=%s/out", changed->folder);
    command_add_printf(run, "--time=%f", self->plan->seconds);
    if (choice->timeout > 0)
        command_add_printf(run, "--timeout=%f", choice->timeout);
    if (choice->compiler)
        command_add(run, "--compiler", choice->compiler, NULL);
    for (char **corpus = self->plan->corpora; *corpus; corpus++)
        command_add(run, "--corpus", *corpus, NULL);
    for (char **source = choice->sources; *source; source++)
        command_add(run, "--core", *source, NULL);
    command_set(run, "XDG_CACHE_HOME", changed->folder);
    command_set(run, "GITHUB_STEP_SUMMARY", "");
    return run;
}

static fate run_campaign(const trial *self, const changed_core *changed, tried_mutant *survivor,
                         GError **error) {
    g_autoptr(command) run = campaign_command(self, changed);
    g_autoptr(GError) stopped = NULL;
    if (run_quietly(run, &stopped))
        return SURVIVED;
    g_autofree char *findings = g_build_filename(changed->folder, "out", "findings", NULL);
    g_autoptr(GPtrArray) found = boards_new();
    if (!boards_load(found, findings, NULL) || found->len == 0) {
        g_propagate_error(error, g_steal_pointer(&stopped));
        return UNTRIED;
    }
    boards_sort(found);
    sequence calls = ((board_file *)found->pdata[0])->calls;
    g_autofree char *name = name_of(calls);
    g_autofree char *stem = g_build_filename(self->plan->out, name, NULL);
    if (!store_boards(stem, calls, error))
        return UNTRIED;
    survivor->killer = g_strconcat(stem, extension_of(calls), NULL);
    return KILLED_BY_CAMPAIGN;
}

void try_mutant(gpointer next, gpointer in_trial) {
    const trial *self = in_trial;
    tried_mutant *tried = next;
    g_autoptr(GError) problem = NULL;
    g_autoptr(changed_core) changed = interrupted()
                                          ? NULL
                                          : changed_core_new(core_choice_of(self->plan->tested),
                                                             self->files, &tried->change, &problem);
    if (changed)
        tried->fate = replay_corpus(self, changed->built, &(double){0}, &problem);
    if (changed && tried->fate == SURVIVED && self->plan->seconds > 0)
        tried->fate = run_campaign(self, changed, tried, &problem);
    if (tried->fate == UNTRIED && problem && !interrupted())
        tried->problem = g_strdup(problem->message);
}
