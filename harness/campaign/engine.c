/* How each engine is started, and what it leaves. Engines have no limits of their own, since they
 * would blame the wrong board: the supervisor has them all. */
#include "campaign/state.h"

#include "os/parts.h"
#include "subject/crash.h"
#include "target/fork_server.h"

#include <string.h>

/* Room for the longest board text, and for byte mutations to shift it. */
#define LONGEST_INPUT "1024"

const char *const engine_names[ENGINE_KINDS] = {"libfuzzer", "afl"};
const char *const engine_titles[ENGINE_KINDS] = {"libFuzzer", "AFL++"};

bool engine_find(campaign *self, engine_kind kind, GError **error) {
    g_autofree char *mutator = tool_path("afl-mutator.so");
    if (kind == AFL && usual_build(self->tested) != BUILD_ADDRESS)
        return refuse(error, "--sanitizer memory runs under --engine libfuzzer only");
    if (kind == AFL && !require_program("afl-fuzz", "afl++", NULL))
        return refuse(error,
                      "afl-fuzz is not on the PATH: install afl++, or use --engine libfuzzer");
    if (kind == AFL && strpbrk(mutator, ":;,"))
        return refuse(error, "AFL++ cannot load %s: it takes ':', ';' and ',' in a path for a list",
                      mutator);
    self->targets[kind] = core_tool(self->tested, kind == AFL ? FRONT_AFL : FRONT_LIBFUZZER,
                                    usual_build(self->tested), error);
    return self->targets[kind];
}

static command *libfuzzer_command(const campaign *self, const char *queue, const char *seeds,
                                  unsigned seed) {
    command *run =
        command_new(self->targets[LIBFUZZER], "-timeout=0", "-rss_limit_mb=0", "-malloc_limit_mb=0",
                    "-detect_leaks=0", "-reload=0", "-verbosity=1", "-max_len=" LONGEST_INPUT,
                    "-len_control=0", "-exact_artifact_path=/dev/null", queue, seeds, NULL);
    command_add_printf(run, "-seed=%u", seed);
    return run;
}

static command *afl_command(const campaign *self, const char *folder, const char *seeds,
                            unsigned seed) {
    static const char *const switches[] = {"AFL_NO_UI",
                                           "AFL_NO_AFFINITY",
                                           "AFL_SKIP_CPUFREQ",
                                           "AFL_DISABLE_TRIM",
                                           "AFL_FAST_CAL",
                                           "AFL_EXIT_ON_SEED_ISSUES",
                                           "AFL_BENCH_UNTIL_CRASH",
                                           "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"};
    g_autofree char *parent = g_path_get_dirname(folder);
    g_autofree char *mutator = tool_path("afl-mutator.so");
    command *run = command_new("afl-fuzz", "-i", seeds, "-o", parent, "-S", base_name(folder), "-t",
                               "600000", "-m", "none", "-s", NULL);
    command_add_printf(run, "%u", seed);
    command_add(run, "--", self->targets[AFL], NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        command_set(run, switches[i], "1");
    command_set(run, "AFL_INPUT_LEN_MAX", LONGEST_INPUT);
    command_set(run, "AFL_CUSTOM_MUTATOR_LIBRARY", mutator);
    return run;
}

bool engine_start(campaign *self, job *next, GError **error) {
    int number = (int)(next - self->jobs);
    g_free(next->folder);
    next->folder = g_strdup_printf(next->starts ? "%s/%s/%s-%d" : "%s/%s/%s", self->state_folder,
                                   engine_names[next->kind], next->name, next->starts);
    /* The search remembers its boards, so a process that takes over needs few seeds. */
    g_autofree char *seeds =
        g_build_filename(self->state_folder, next->starts++ ? "few-seeds" : "seeds", NULL);
    g_autofree char *queue = g_build_filename(next->folder, "queue", NULL);
    g_autofree char *parent = g_path_get_dirname(next->folder);
    if (!make_folders(next->kind == AFL ? parent : queue, error))
        return false;
    /* Never 0, which asks libFuzzer for a random seed. */
    unsigned seed = (unsigned)(rng_next(&next->tally->explorer.random) % INT32_MAX) + 1;
    g_autoptr(command) run = next->kind == AFL ? afl_command(self, next->folder, seeds, seed)
                                               : libfuzzer_command(self, queue, seeds, seed);
    g_autofree char *digits = g_strdup_printf("%d", number);
    command_set(run, JOB_VARIABLE, digits);
    set_sanitizer_options(run, true);
    run->one_stream = true;

    job_tally *counts = next->tally;
    counts->mutating = counts->in_call = counts->died = counts->disagreed = false;
    counts->checking_leaks = false;
    next->earlier_boards = counts->boards;
    next->last_progress = now();
    child_free(next->process);
    next->process = child_new(run, (int[CHILD_FILES]){[SHARED_FILE] = self->memory->file}, error);
    if (next->process)
        child_start(next->process);
    return next->process;
}

void engine_save_log(const campaign *self, const job *running) {
    g_autofree char *path = g_strdup_printf("%s/logs/%s.log", self->plan->out, running->name);
    if (running->process)
        write_file(path, running->process->output.tail->str, NULL);
}

void engine_load(campaign *self, engine_kind kind, const char *folder, GPtrArray *out) {
    GError *problem = NULL;
    g_autofree char *root = g_build_filename(self->state_folder, engine_names[kind], NULL);
    g_autoptr(GPtrArray) jobs = list_folder(root, &problem);
    for (guint i = 0; !problem && i < jobs->len; i++) {
        g_autofree char *path = g_build_filename(jobs->pdata[i], folder, NULL);
        g_autoptr(GPtrArray) inputs = list_folder(path, &problem);
        for (guint input = 0; !problem && input < inputs->len; input++) {
            const char *name = base_name(inputs->pdata[input]);
            /* AFL++ copies the seeds into its queue, and marks them so. */
            if (!g_str_has_prefix(name, "README") &&
                (strcmp(folder, "queue") != 0 || !strstr(name, ",orig:")))
                boards_load(out, inputs->pdata[input], &problem);
        }
    }
    campaign_fail(self, problem);
}
