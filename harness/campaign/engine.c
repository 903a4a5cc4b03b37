/* How each engine is started and stopped. */
#include "campaign/state.h"

#include "os/parts.h"
#include "probe/fork_server.h"

#include <string.h>

/* Room for the longest board text, and for byte mutations to shift it. */
#define LONGEST_INPUT "1024"

/* What a target holds beside the core: an engine, the search, and each build's last boards. */
enum { TARGET_MEMORY_MB = 192 };

const char *const engine_names[ENGINE_KINDS] = {"libfuzzer", "afl"};
const char *const engine_titles[ENGINE_KINDS] = {"libFuzzer", "AFL++"};

static char *log_name(engine_kind kind, ptrdiff_t job_index) {
    return g_strdup_printf("logs/%s-%td.log", engine_names[kind], job_index + 1);
}

bool engine_is_usable(const campaign *self, engine_kind kind, GError **error) {
    g_autofree char *mutator = tool_path("afl-mutator.so");
    if (kind == AFL && usual_build(self->tested) != BUILD_ADDRESS)
        return refuse(error, "--sanitizer memory runs under --engine libfuzzer only");
    if (kind == AFL && !require_program("afl-fuzz", "afl++", NULL))
        return refuse(error,
                      "afl-fuzz is not on the PATH: install afl++, or use --engine libfuzzer");
    if (kind == AFL && strpbrk(mutator, ":;,"))
        return refuse(error, "AFL++ cannot load %s: it takes ':', ';' and ',' in a path for a list",
                      mutator);
    for (int i = 0; i < self->plan->jobs; i++) {
        g_autofree char *log = log_name(kind, i);
        if (!may_write(self->space->files, log, error))
            return false;
    }
    return true;
}

/* The limits are the campaign's, since libFuzzer's own go by the wall and blame the wrong input. */
static command *libfuzzer_command(const campaign *self, const char *folder, const char *seeds,
                                  unsigned seed) {
    g_autofree char *queue = g_build_filename(folder, "queue", NULL);
    make_folders(queue, NULL);
    command *run =
        command_new(self->targets[LIBFUZZER], "-timeout=0", "-rss_limit_mb=0", "-malloc_limit_mb=0",
                    "-detect_leaks=0", "-verbosity=1", "-max_len=" LONGEST_INPUT, "-len_control=0",
                    "-exact_artifact_path=/dev/null", queue, seeds, NULL);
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
    g_autofree char *mutator = tool_path("afl-mutator.so");
    command *run = command_new("afl-fuzz", "-i", seeds, "-o", folder, "-t", "100000000", "-m",
                               "none", "-s", NULL);
    command_add_printf(run, "%u", seed);
    command_add(run, "--", self->targets[AFL], NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        command_set(run, switches[i], "1");
    command_set(run, "AFL_INPUT_LEN_MAX", LONGEST_INPUT);
    command_set(run, "AFL_CUSTOM_MUTATOR_LIBRARY", mutator);
    return run;
}

static void reset_memory(const campaign *self, job *next) {
    job_memory *memory = next->memory;
    const run_limits *limits = &self->probe->limits;
    /* Under MSan, even a build that it did not instrument has a byte of shadow for each byte. */
    long memory_mb = (long)limits->memory_mb * (usual_build(self->tested) == BUILD_MEMORY ? 2 : 1);
    memory->status =
        (call_status){{limits->seconds, limits->set_up_seconds, memory_mb + TARGET_MEMORY_MB}};
    memory->in_campaign = true;
    memory->pid = 0;
    memory->died = memory->mutating = memory->at_limit = memory->has_proposal = false;
    memory->mutated_inputs = 0;
    next->last_progress = now();
    next->watched = (core_process){self->tested, &memory->status};
    next->clock = core_watchdog(&next->watched);
}

/* Never 0, which asks libFuzzer for a random seed. */
static unsigned engine_seed(const campaign *self, const job *next) {
    rng random = {self->plan->seed};
    random.state = rng_next(&random) + (uint64_t)(next - self->jobs);
    random.state = rng_next(&random) + (uint64_t)next->starts;
    return (unsigned)(rng_next(&random) % INT32_MAX) + 1;
}

bool engine_start(campaign *self, job *next, GError **error) {
    g_autofree char *name =
        g_strdup_printf("engine-state/%s-%td", engine_names[self->engine], next - self->jobs + 1);
    /* libFuzzer can go on in the same folder, where AFL++ would empty it. */
    if (self->engine == AFL || !next->folder) {
        g_free(next->folder);
        next->folder = make_own_folder(self->space->files, name, error);
    }
    if (!next->folder)
        return false;
    g_free(next->log);
    next->log = log_name(self->engine, next - self->jobs);
    const char *seeds = next->starts++ == 0 ? self->seeds : self->one_seed;
    unsigned seed = engine_seed(self, next);
    g_autoptr(command) run = self->engine == AFL
                                 ? afl_command(self, next->folder, seeds, seed)
                                 : libfuzzer_command(self, next->folder, seeds, seed);
    g_autofree char *memory = g_strdup_printf("%d:%td", SHARED_FILE, next - self->jobs);
    command_set(run, JOB_VARIABLE, memory);
    limit_core_process(run);
    run->one_stream = true;

    reset_memory(self, next);
    child_free(next->process);
    next->process = child_new(run, (int[CHILD_FILES]){[SHARED_FILE] = self->memory->file}, error);
    if (next->process)
        child_start(next->process);
    return next->process != NULL;
}

void engine_stop(campaign *self, job *running) {
    if (!running->process)
        return;
    child_kill(running->process);
    write_own_file(self->space->files, running->log, running->process->output.tail->str, NULL);
}
