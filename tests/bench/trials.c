/* One search on one planted fault, timed from the start of searching to the failure being seen. */
#include "faults.h"

#include "os/child.h"
#include "subject/crash.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

const char *const search_titles[SEARCHES] = {"libFuzzer",      "AFL++",          "Plain libFuzzer",
                                             "Uniform random", "Uniform boards", "A campaign",
                                             "A hunt"};

typedef struct {
    const char *root, *build;
    atomic_uint done;
    atomic_bool broken;
} bench;

typedef command *command_maker(const bench *self, const trial *next, const char *source,
                               const char *define, const char *folder);

static command *product_command(const bench *self, const trial *next, const char *verb) {
    g_autofree char *program = g_build_filename(self->build, "sharkfuzz", NULL);
    command *run = command_new(program, verb, NULL);
    command_add_printf(run, "--time=%g", next->budget);
    command_add_printf(run, "--seed=%d", next->seed);
    return run;
}

static command *campaign_command(const bench *self, const trial *next, const char *source,
                                 const char *define, const char *folder) {
    command *run = product_command(self, next, "fuzz");
    command_add(run, "--core", source, "--cflags", define, NULL);
    command_add_printf(run, "--out=%s/out", folder);
    if (next->search != CAMPAIGN) {
        g_autofree char *empty = g_build_filename(folder, "empty", NULL);
        make_folders(empty, NULL);
        command_add(run, "--engine", next->search == GUIDED_AFL ? "afl" : "libfuzzer", "--corpus",
                    empty, NULL);
    }
    return run;
}

static command *hunt_command(const bench *self, const trial *next, const char *source,
                             const char *define, const char *folder) {
    g_autofree char *solution = g_build_filename(folder, "solution.c", NULL);
    g_autofree char *headers = g_build_filename(self->root, "core", NULL);
    g_autofree char *text = g_strdup_printf(
        "#define FAULT %s\n#include \"%s\"\n#include \"%s/tests/faults/as_solution.c\"\n",
        strchr(define, '=') + 1, source, self->root);
    write_file(solution, text, NULL);
    command *run = product_command(self, next, "hunt");
    command_add(run, "--jobs=2", solution, NULL);
    command_set(run, "CPATH", headers);
    return run;
}

static command *baseline_command(const bench *self, const trial *next, const char *source,
                                 const char *define, const char *folder) {
    bool plain = next->search == PLAIN_LIBFUZZER;
    g_autofree char *program = g_build_filename(folder, "baseline", NULL);
    g_autoptr(command) link =
        command_new("clang", "-O1",
                    plain ? "-fsanitize=address,undefined,fuzzer" : "-fsanitize=address,undefined",
                    "-fno-sanitize-recover=all", define, source, "-o", program, NULL);
    command_add_printf(link, "-I%s/core", self->root);
    command_add(link, "-u", plain ? "LLVMFuzzerTestOneInput" : "main", NULL);
    command_add_printf(link, "%s/bench/libbench-%s.a", self->build, plain ? "plain" : "uniform");
    command_add_printf(link, "%s/libshark_fuzz.a", self->build);
    g_autofree char *printed = run_tool(link, NULL);
    command *run = command_new(program, NULL);
    command_add_printf(run, plain ? "-seed=%d" : "%d", next->seed);
    if (plain)
        command_add(run, "-timeout=2", "-max_len=1024", "-len_control=0",
                    "-exact_artifact_path=/dev/null", NULL);
    else
        command_add_printf(run, "%.0f", next->search == MILLION ? next->budget : 1e12);
    set_sanitizer_options(run, false);
    return run;
}

static command_maker *const command_makers[SEARCHES] = {[GUIDED_LIBFUZZER] = campaign_command,
                                                        [GUIDED_AFL] = campaign_command,
                                                        [PLAIN_LIBFUZZER] = baseline_command,
                                                        [UNIFORM] = baseline_command,
                                                        [MILLION] = baseline_command,
                                                        [CAMPAIGN] = campaign_command,
                                                        [HUNT] = hunt_command};

/* A hunt also looks into a slow run, which is no failure yet. */
static bool is_confirming(const char *log) {
    return g_regex_match_simple("^(?!a slow run).*confirming", log, G_REGEX_MULTILINE | G_REGEX_RAW,
                                0);
}

/* Returns false if the search broke down. */
static bool watch(child *search, trial *next, bool guided) {
    double start = guided && next->search != HUNT ? 0 : now();
    double budget = next->search == MILLION ? INFINITY : next->budget;
    next->seconds = INFINITY;
    for (child_start(search); !interrupted(); children_await(&search, 1, -1, 0.02)) {
        if (start == 0 && strstr(search->errors.tail->str, "Fuzzing with"))
            start = now();
        if (guided ? is_confirming(search->errors.tail->str)
                   : !search->running && search->end.status != 0) {
            next->seconds = start ? now() - start : 0;
            return !search->end.start_error;
        }
        if (!search->running || (start > 0 && now() - start > budget))
            return search->running || (search->end.status == 0 && !search->end.start_error);
    }
    return false;
}

static void run_trial(gpointer data, gpointer context) {
    trial *next = data;
    bench *self = context;
    bool guided = command_makers[next->search] != baseline_command;
    g_autoptr(scratch_folder) folder = scratch_new(NULL);
    g_autofree char *source =
        g_strdup_printf("%s/tests/faults/%s.c", self->root, next->fault[SOLVER]);
    g_autofree char *name = g_strdelimit(g_ascii_strup(next->fault[NAME], -1), "-", '_');
    g_autofree char *define = g_strconcat("-DFAULT=", name, NULL);
    g_autoptr(command) run = command_makers[next->search](self, next, source, define, folder);
    command_set(run, "TMPDIR", folder);
    g_autoptr(child) search = child_new(run, (int[CHILD_FILES]){0}, NULL);
    if (!search || !watch(search, next, guided)) {
        if (!interrupted())
            note("%s broke down on %s", search_titles[next->search], next->fault[NAME]);
        self->broken = true;
    }
    self->done++;
}

bool run_trials(trial trials[], guint count, int jobs, const char *root, const char *build) {
    bench self = {root, build, 0, false};
    GThreadPool *pool = g_thread_pool_new(run_trial, &self, jobs, false, NULL);
    for (guint i = 0; i < count; i++)
        g_thread_pool_push(pool, &trials[i], NULL);
    for (; self.done < count && !self.broken; g_usleep(G_USEC_PER_SEC / 10))
        if (progress_is_due())
            show_progress("%u of %u trials done", self.done, count);
    g_thread_pool_free(pool, true, true);
    clear_progress();
    return !self.broken;
}
