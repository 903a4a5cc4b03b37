/* Starts and stops each engine. */
#include "campaign/state.h"

/* An input has room for the longest board text, and for byte mutations to shift it. */
enum { LONGEST_INPUT = SHARK_TEXT_SIZE + 220 };

/* Beside the core, a target holds an engine, the search, and each build's last boards. */
enum { TARGET_MEMORY_MB = 192 };

const char *const engine_names[ENGINES] = {"libfuzzer", "afl"};
const char *const engine_titles[ENGINES] = {"libFuzzer", "AFL++"};

char *log_name(engine_kind kind, int job_index) {
    return formatted("logs/%s-%d.log", engine_names[kind], job_index + 1);
}

bool engine_is_usable(const campaign *self, engine_kind kind, GError **error) {
    const char *mutator = tool_path("afl-mutator.so");
    if (kind == AFL && self->tested->memory)
        return refuse(error, "--sanitizer memory runs under --engine libfuzzer only");
    if (kind == AFL && !require_program("afl-fuzz", "afl++", NULL))
        return refuse(error,
                      "afl-fuzz is not on the PATH: install afl++, or use --engine libfuzzer");
    if (kind == AFL && strpbrk(mutator, ":;,"))
        return refuse(error, "AFL++ cannot load %s: it takes ':', ';' and ',' in a path for a list",
                      mutator);
    for (int i = 0; i < self->plan->jobs; i++)
        if (!may_write(self->space->files, log_name(kind, i), error))
            return false;
    return true;
}

/* The limits are the campaign's, since libFuzzer's own go by the wall and blame the wrong input. */
static command *libfuzzer_command(const campaign *self, const char *folder, const char *seeds,
                                  const char *seed) {
    const char *queue = join_path(folder, "queue");
    make_folders(queue, NULL);
    return command_new(self->targets[LIBFUZZER], "-timeout=0", "-rss_limit_mb=0",
                       "-malloc_limit_mb=0", "-detect_leaks=0", "-verbosity=1",
                       formatted("-max_len=%d", LONGEST_INPUT), "-len_control=0",
                       "-exact_artifact_path=/dev/null", queue, seeds, formatted("-seed=%s", seed));
}

static command *afl_command(const campaign *self, const char *folder, const char *seeds,
                            const char *seed) {
    static const char *const switches[] = {"AFL_NO_UI",
                                           "AFL_NO_AFFINITY",
                                           "AFL_SKIP_CPUFREQ",
                                           "AFL_DISABLE_TRIM",
                                           "AFL_FAST_CAL",
                                           "AFL_EXIT_ON_SEED_ISSUES",
                                           "AFL_BENCH_UNTIL_CRASH",
                                           "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"};
    command *run = command_new("afl-fuzz", "-i", seeds, "-o", folder, "-t", "100000000", "-m",
                               "none", "-s", seed, "--", self->targets[AFL]);
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        command_set(run, switches[i], "1");
    command_set(run, "AFL_INPUT_LEN_MAX", formatted("%d", LONGEST_INPUT));
    command_set(run, "AFL_CUSTOM_MUTATOR_LIBRARY", tool_path("afl-mutator.so"));
    return run;
}

static void reset_memory(const campaign *self, job *next) {
    job_memory *memory = next->memory;
    const run_limits *limits = &self->probe->limits;
    /* Under MSan, even a build that it did not instrument has a byte of shadow for each byte. */
    long memory_mb = (long)limits->memory_mb * (self->tested->memory ? 2 : 1) + TARGET_MEMORY_MB;
    memory->status = (call_status){{limits->seconds, limits->set_up_seconds, memory_mb}};
    memory->in_campaign = true;
    memory->pid = 0;
    memory->died = memory->past_seeds = memory->at_limit = memory->has_proposal = false;
    memory->mutated_inputs = 0;
    next->last_progress = now();
    next->watched = (core_process){self->tested, &memory->status};
    next->clock = core_watchdog(&next->watched, true);
}

/* It is never 0, which asks libFuzzer for a random seed. */
static const char *engine_seed(const campaign *self, const job *next) {
    rng random = {self->plan->seed};
    random.state = rng_next(&random) + (uint64_t)next->index;
    random.state = rng_next(&random) + (uint64_t)next->starts;
    return formatted("%u", (unsigned)(rng_next(&random) % INT32_MAX) + 1);
}

void engine_start(campaign *self, job *next) {
    LOCAL_ARENA;
    /* libFuzzer can go on in the same folder, where AFL++ would empty it. */
    const char *name = formatted("engine-state/%s-%d", engine_names[self->engine], next->index + 1);
    if (self->engine == AFL || !next->folder)
        next->folder = g_intern_string(make_own_folder(self->space->files, name, &self->problem));
    if (!next->folder)
        return;
    const char *seeds = next->starts++ == 0 ? self->seeds_folder : self->one_seed_folder;
    command *run = (self->engine == AFL ? afl_command : libfuzzer_command)(
        self, next->folder, seeds, engine_seed(self, next));
    command_set(run, JOB_VARIABLE, formatted("%d:%d", SHARED_FILE, next->index));
    limit_core_process(run);
    run->one_stream = true;

    reset_memory(self, next);
    child_free(next->process);
    next->process =
        child_new(run, (int[REAPER_FILE]){[SHARED_FILE] = self->memory->file}, &self->problem);
    if (next->process)
        child_start(next->process);
}

void engine_stop(campaign *self, job *running) {
    if (!running->process)
        return;
    child_kill(running->process);
    write_own_file(self->space->files, log_name(self->engine, running->index),
                   running->process->output.tail->str, NULL);
}
