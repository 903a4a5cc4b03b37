#include "mutants/mutants.h"

#include "corpus/replay.h"
#include "os/child.h"
#include "os/parts.h"

#include <stdatomic.h>
#include <string.h>

typedef enum { UNTRIED, INVALID, KILLED, KILLED_BY_CAMPAIGN, SURVIVED, FATES } fate;

typedef struct {
    guint source;
    const char *code;
    change edit;
    fate fate;
    char *killer; /* the path of a campaign's finding */
} mutant;

typedef struct {
    const mutants_plan *plan;
    GPtrArray *corpus, *codes;
    GArray *mutants;
    atomic_uint done;
} trial;

static bool stop_at_first(sequence calls, const outcome *seen, const board_file *file,
                          void *failed) {
    (void)calls, (void)seen, (void)file;
    *(bool *)failed = true;
    return false;
}

static fate replay_corpus(const trial *self, const core_choice *choice, GError **error) {
    g_autoptr(core) built = core_open(choice, error);
    g_autoptr(subject) probe = built ? core_subject(built, BUILD_ADDRESS, error) : NULL;
    bool failed = false;
    if (!probe)
        return interrupted() ? UNTRIED : INVALID;
    probe->allowed.seconds = 0.5;
    if (!replay_quickly(probe, self->corpus, NULL, stop_at_first, &failed, error))
        return UNTRIED;
    return failed ? KILLED : SURVIVED;
}

/* A process of its own, since campaigns run side by side and each has much to say. */
static fate run_campaign(const trial *self, const core_choice *choice, const char *folder,
                         mutant *survivor) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *out = g_build_filename(folder, "out", NULL);
    g_autofree char *findings = g_build_filename(out, "findings", NULL);
    g_autoptr(command) run =
        command_new(program, "fuzz", "--engine", "libfuzzer", "--corpus", self->plan->corpus,
                    "--out", out, "--cflags", choice->cflags, "--time", NULL);
    command_add_printf(run, "%f", self->plan->seconds);
    for (char **source = choice->sources; *source; source++)
        command_add(run, "--core", *source, NULL);
    command_set(run, "XDG_CACHE_HOME", folder);
    command_set(run, "GITHUB_STEP_SUMMARY", "");
    g_autofree char *clean = run_tool(run, NULL);
    g_autoptr(GPtrArray) found = boards_new();
    if (clean || !boards_load(found, findings, NULL) || found->len == 0)
        return clean ? SURVIVED : UNTRIED;
    boards_sort(found);
    sequence calls = ((board_file *)found->pdata[0])->calls;
    g_autofree char *name = name_of(calls);
    g_autofree char *stem = g_build_filename(self->plan->out, name, NULL);
    if (make_folders(self->plan->out, NULL) && store_boards(stem, calls, NULL))
        survivor->killer = g_strconcat(stem, extension_of(calls), NULL);
    return KILLED_BY_CAMPAIGN;
}

static void try_mutant(gpointer data, gpointer context) {
    mutant *next = data;
    trial *self = context;
    const core_choice *original = self->plan->core;
    g_autoptr(scratch_folder) folder = interrupted() ? NULL : scratch_new(NULL);
    if (folder) {
        g_auto(GStrv) sources = g_strdupv(original->sources);
        g_autofree char *path = sources[next->source];
        g_autofree char *home = g_path_get_dirname(path);
        g_autofree char *quoted = g_shell_quote(home);
        g_autofree char *flags =
            g_strdup_printf("-iquote %s %s", quoted, original->cflags ? original->cflags : "");
        g_autofree char *code =
            g_strdup_printf("%.*s %s %s", (int)next->edit.start, next->code, next->edit.replacement,
                            next->code + next->edit.start + next->edit.length);
        sources[next->source] = g_build_filename(folder, base_name(path), NULL);
        core_choice choice = {sources, flags, .throwaway = true};
        if (write_file(sources[next->source], code, NULL))
            next->fate = replay_corpus(self, &choice, NULL);
        if (next->fate == SURVIVED && self->plan->seconds > 0)
            next->fate = run_campaign(self, &choice, folder, next);
    }
    self->done++;
}

static bool list_mutants(trial *self, GError **error) {
    char **sources = self->plan->core->sources;
    for (guint source = 0; sources[source]; source++) {
        char *code = NULL;
        if (!g_file_get_contents(sources[source], &code, NULL, error))
            return false;
        g_ptr_array_add(self->codes, code);
        g_autoptr(GArray) changes = list_changes(sources[source], code, error);
        if (!changes)
            return false;
        for (guint i = 0; i < changes->len; i++)
            g_array_append_vals(self->mutants,
                                &(mutant){source, code, g_array_index(changes, change, i)}, 1);
    }
    return true;
}

static void print_mutant(const trial *self, const mutant *shown) {
    const change *edit = &shown->edit;
    g_autofree char *old = g_strndup(shown->code + edit->start, edit->length);
    g_autofree char *flat = replace_all("\\s+", old, " ");
    const char *line = shown->code + edit->start - (edit->column - 1);
    g_autofree char *context = g_strndup(line, strcspn(line, "\n"));
    g_autofree char *what = *edit->replacement
                                ? g_strdup_printf("`%s` becomes `%s`", flat, edit->replacement)
                                : g_strdup_printf("`%s` is dropped", flat);
    say("%s:%d: %s, at column %d\n    %s", self->plan->core->sources[shown->source], edit->line,
        what, edit->column, shown->killer ? shown->killer : g_strstrip(context));
}

static guint print_fate(const trial *self, fate wanted, const char *heading) {
    guint count = 0;
    for (guint i = 0; i < self->mutants->len; i++) {
        mutant *next = &g_array_index(self->mutants, mutant, i);
        if (next->fate != wanted)
            continue;
        if (count++ == 0 && heading)
            say("\n%s", heading);
        if (heading)
            print_mutant(self, next);
        g_clear_pointer(&next->killer, g_free);
    }
    return count;
}

static bool report(const trial *self, GError **error) {
    guint late =
        print_fate(self, KILLED_BY_CAMPAIGN, "Only a campaign caught these, with these boards:");
    g_autoptr(GString) offer = own_command();
    append_word(offer, "corpus");
    append_word(offer, "add");
    append_path(offer, self->plan->out);
    if (late > 0)
        say("Keep the boards with:\n  %s", offer->str);
    guint left =
        print_fate(self, SURVIVED, "Not caught. Each is harmless, or else a gap in the testing:");
    guint killed = print_fate(self, KILLED, NULL);
    guint untried = print_fate(self, UNTRIED, interrupted() ? NULL : "Could not be tested:");
    say("\nOf %u mutants that compile, the corpus kills %u, campaigns kill %u, and %u survive.",
        killed + late + left, killed, late, left);
    return (untried == 0 && killed + late + left > 0) ||
           refuse(error, "%u mutant%s could not be tested", untried, plural(untried));
}

exit_status mutants_run(const mutants_plan *plan, GError **error) {
    g_autoptr(GPtrArray) corpus = boards_load_named((char *[]){(char *)plan->corpus, NULL}, error);
    g_autoptr(GPtrArray) codes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) mutants = g_array_new(false, false, sizeof(mutant));
    trial self = {plan, corpus, codes, mutants, 0};
    catch_interrupts();
    if (corpus)
        boards_sort(corpus);
    fate unchanged = corpus ? replay_corpus(&self, plan->core, error) : UNTRIED;
    if (unchanged == KILLED)
        say("The core fails the corpus as it is, so its mutants prove nothing. Run 'sharkfuzz "
            "repro'.");
    if (unchanged != SURVIVED || !list_mutants(&self, error))
        return status_of(unchanged == KILLED, false);

    GThreadPool *pool = g_thread_pool_new(try_mutant, &self, plan->jobs, false, NULL);
    for (guint i = 0; i < mutants->len; i++)
        g_thread_pool_push(pool, &g_array_index(mutants, mutant, i), NULL);
    for (; self.done < mutants->len; g_usleep(G_USEC_PER_SEC / 10))
        if (progress_is_due())
            show_progress("%u of %u changes tried", self.done, mutants->len);
    g_thread_pool_free(pool, false, true);
    return status_of(false, report(&self, error));
}
