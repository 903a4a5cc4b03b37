#include "mutants/trial.h"

#include "corpus/replay.h"
#include "report/summary.h"

/* A mutant may take this many times as long to set itself up as the core takes over the corpus. */
enum { SET_UP_MARGIN = 3 };

static bool stop_at_first(sequence calls, const outcome *failure, const board_file *file,
                          void *failed) {
    (void)calls, (void)failure, (void)file;
    *(bool *)failed = true;
    return false;
}

static fate replay_corpus(const trial *self, subject *probe, GError **error) {
    bool failed = false;
    if (self->set_up_seconds > 0)
        probe->limits.set_up_seconds = self->set_up_seconds;
    if (!replay_in_batches(probe, self->corpus, (batch_replay){0, NULL, stop_at_first, &failed},
                           error))
        return UNTRIED;
    return failed ? KILLED : SURVIVED;
}

fate try_original(trial *self, core *original, GError **error) {
    g_autoptr(subject) probe = core_subject(original, BUILD_ADDRESS, error);
    if (!probe)
        return UNTRIED;
    double start = now();
    fate result = replay_corpus(self, probe, error);
    self->set_up_seconds =
        CLAMP(SET_UP_MARGIN * (now() - start), probe->limits.seconds, probe->limits.set_up_seconds);
    return result;
}

/* Writes the changed file, and returns the flags with which clang reads it in the original's
 * place. */
static char *write_mutant(const trial *self, const mutant *next, const char *folder,
                          GError **error) {
    const change *edit = &next->edit;
    g_autofree char *code =
        g_strdup_printf("%.*s %s %s", (int)edit->start, next->code, edit->replacement,
                        next->code + edit->start + edit->length);
    g_autofree char *changed = g_build_filename(folder, "changed", NULL);
    g_autofree char *overlay = g_build_filename(folder, "overlay.json", NULL);
    g_autofree char *original = g_canonicalize_filename(next->path, NULL);
    json_t *map =
        json_pack("{si ss s[{ss ss ss}]}", "version", 0, "use-external-names", "false", "roots",
                  "type", "file", "name", original, "external-contents", changed);
    bool written = write_file(changed, code, error) && write_file(overlay, json_to_text(map), error);
    json_decref(map);
    g_autofree char *quoted = g_shell_quote(overlay);
    const char *own = self->plan->core->cflags;
    return written ? g_strdup_printf("-ivfsoverlay %s %s", quoted, own ? own : "") : NULL;
}

/* This writes nothing, so a full disk cannot be its reason. */
static bool has_compile_error(const core *changed) {
    for (char **source = core_choice_of(changed)->sources; *source; source++) {
        g_autoptr(compiler) tool = core_compiler(changed, *source, NULL);
        if (tool && !compiles(tool, *source))
            return true;
    }
    return false;
}

/* A mutant that fails only at the link is to blame if the core as it is can be built just then. */
static bool fails_to_link(const trial *self, core *changed) {
    core_choice choice = *self->plan->core;
    choice.throwaway = true;
    g_autoptr(core) original = core_open(&choice, NULL);
    g_autofree char *control =
        original ? core_program(original, DRIVER_PROBE, BUILD_ADDRESS, NULL) : NULL;
    g_clear_pointer(&original, core_free);
    g_autofree char *again =
        control ? core_program(changed, DRIVER_PROBE, BUILD_ADDRESS, NULL) : NULL;
    return control && !again;
}

static fate build_and_replay(const trial *self, const core_choice *choice, GError **error) {
    g_autoptr(core) changed = core_open(choice, error);
    g_autoptr(subject) probe = changed ? core_subject(changed, BUILD_ADDRESS, error) : NULL;
    if (probe)
        return replay_corpus(self, probe, error);
    bool invalid = changed && (has_compile_error(changed) || fails_to_link(self, changed));
    return invalid && !interrupted() ? INVALID : UNTRIED;
}

/* A process of its own, since campaigns run side by side and each has much to say. */
static command *campaign_command(const trial *self, const core_choice *choice, const char *folder) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    command *run =
        command_new(program, "fuzz", "--engine", "libfuzzer", "--cflags", choice->cflags, NULL);
    command_add_printf(run, "--out=%s/out", folder);
    command_add_printf(run, "--time=%f", self->plan->seconds);
    if (choice->timeout > 0)
        command_add_printf(run, "--timeout=%f", choice->timeout);
    for (char **corpus = self->plan->corpora; *corpus; corpus++)
        command_add(run, "--corpus", *corpus, NULL);
    for (char **source = choice->sources; *source; source++)
        command_add(run, "--core", *source, NULL);
    command_set(run, "XDG_CACHE_HOME", folder);
    command_set(run, "GITHUB_STEP_SUMMARY", "");
    return run;
}

static fate run_campaign(const trial *self, const core_choice *choice, const char *folder,
                         mutant *survivor, GError **error) {
    g_autoptr(command) run = campaign_command(self, choice, folder);
    g_autoptr(GError) stopped = NULL;
    if (run_quietly(run, &stopped))
        return SURVIVED;
    g_autofree char *findings = g_build_filename(folder, "out", "findings", NULL);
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

void try_mutant(const trial *self, mutant *next) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(scratch_folder) folder = interrupted() ? NULL : scratch_new(&problem);
    g_autofree char *flags = folder ? write_mutant(self, next, folder, &problem) : NULL;
    core_choice choice = {self->plan->core->sources, flags, self->plan->core->timeout,
                          .throwaway = true};
    if (flags)
        next->fate = build_and_replay(self, &choice, &problem);
    if (next->fate == SURVIVED && self->plan->seconds > 0)
        next->fate = run_campaign(self, &choice, folder, next, &problem);
    if (next->fate == UNTRIED && problem && !interrupted())
        next->problem = g_strdup(problem->message);
}
