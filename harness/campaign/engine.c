/* How each engine is started, and what it leaves. */
#include "campaign/state.h"

#include "build/sanitizers.h"
#include "driver/fork_server.h"
#include "os/parts.h"
#include "store/ownership.h"

#include <string.h>

/* Room for the longest board text, and for byte mutations to shift it. */
#define LONGEST_INPUT "1024"

const char *const engine_names[ENGINE_KINDS] = {"libfuzzer", "afl"};
const char *const engine_titles[ENGINE_KINDS] = {"libFuzzer", "AFL++"};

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
    return true;
}

bool build_engines(campaign *self, GError **error) {
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        if (!self->plan->engines[kind])
            continue;
        core_driver driver = kind == AFL ? DRIVER_AFL : DRIVER_LIBFUZZER;
        self->engines[kind] = core_program(self->tested, driver, usual_build(self->tested), error);
        if (!self->engines[kind])
            return false;
    }
    g_autoptr(GError) problem = NULL;
    self->searchers[INSTRUMENTED_SEARCHER] =
        core_program(self->tested, DRIVER_PROBE, BUILD_INSTRUMENTED, &problem);
    if (problem)
        note_limitation(
            "the search cannot follow the core's own numbers, since its sites could not "
            "be placed: %.500s",
            problem->message);
    /* The other searchers are the probes that there are already. */
    for (process_role role = SANITIZED_SEARCHER; role < JOB_PROCESSES; role++)
        for (guint i = 0; i < self->subjects->len; i++)
            if (((subject *)self->subjects->pdata[i])->build == build_of_role(self, role))
                self->searchers[role] =
                    core_program(self->tested, DRIVER_PROBE, build_of_role(self, role), NULL);
    return true;
}

static command *libfuzzer_command(const campaign *self, const char *queue, const char *seeds,
                                  unsigned seed) {
    command *run =
        command_new(self->engines[LIBFUZZER], "-timeout=0", "-rss_limit_mb=0", "-malloc_limit_mb=0",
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
    command_add(run, "--", self->engines[AFL], NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        command_set(run, switches[i], "1");
    command_set(run, "AFL_INPUT_LEN_MAX", LONGEST_INPUT);
    command_set(run, "AFL_CUSTOM_MUTATOR_LIBRARY", mutator);
    return run;
}

static void reset_process(const campaign *self, job *next, process_role role) {
    process_log *log = &next->memory->processes[role];
    const run_limits *limits = &self->probe->limits;
    long memory_mb = (long)limits->memory_mb + FUZZER_MEMORY_MB;
    g_strlcpy(log->program, self->searchers[role] ? self->searchers[role] : "",
              sizeof log->program);
    log->status = (call_status){{limits->seconds, first_call_seconds(self), memory_mb}};
    log->pid = 0;
    log->died = false;
    log->earlier_boards = log->boards;
    next->cpu_seconds[role] = 0;
    next->clocks[role] = (watchdog){&log->status.seconds_allowed, &log->status.ticks,
                                    watchdog_memory(build_of_role(self, role), memory_mb)};
}

/* Never 0, which asks libFuzzer for a random seed. */
static unsigned engine_seed(const campaign *self, const job *next) {
    rng random = {self->plan->seed};
    random.state = rng_next(&random) + (uint64_t)(next - self->jobs);
    random.state = rng_next(&random) + (uint64_t)next->starts;
    return (unsigned)(rng_next(&random) % INT32_MAX) + 1;
}

bool engine_start(campaign *self, job *next, GError **error) {
    bool takes_over = next->starts > 0;
    g_free(next->folder);
    next->folder = g_strdup_printf(takes_over ? "%s/%s/%s-%d" : "%s/%s/%s", self->state_folder,
                                   engine_names[next->kind], next->name, next->starts);
    next->starts++;
    /* The search remembers its boards, so a process that takes over needs few seeds. */
    g_autofree char *seeds =
        g_build_filename(self->state_folder, takes_over ? "few-seeds" : "seeds", NULL);
    g_autofree char *queue = g_build_filename(next->folder, "queue", NULL);
    g_autofree char *parent = g_path_get_dirname(next->folder);
    if (!make_folders(next->kind == AFL ? parent : queue, error))
        return false;
    unsigned seed = engine_seed(self, next);
    g_autoptr(command) run = next->kind == AFL ? afl_command(self, next->folder, seeds, seed)
                                               : libfuzzer_command(self, queue, seeds, seed);
    g_autofree char *number = g_strdup_printf("%d", (int)(next - self->jobs));
    command_set(run, JOB_VARIABLE, number);
    set_sanitizer_options(run, self->probe->limits.memory_mb, true);
    run->one_stream = true;

    next->memory->mutating = false;
    for (process_role role = 0; role < JOB_PROCESSES; role++)
        reset_process(self, next, role);
    next->last_progress = now();
    child_free(next->process);
    next->process = child_new(run, (int[CHILD_FILES]){[SHARED_FILE] = self->memory->file}, error);
    if (!next->process)
        return false;
    child_start(next->process);
    return true;
}

void engine_save_log(const campaign *self, const job *running) {
    g_autofree char *path = g_strdup_printf("%s/logs/%s.log", self->plan->out, running->name);
    if (running->process)
        write_file(path, running->process->output.tail->str, NULL);
}

static void load_inputs(const char *folder, bool is_queue, GPtrArray *out, GError **error) {
    g_autoptr(GPtrArray) inputs = list_folder(folder, error);
    for (guint i = 0; !*error && i < inputs->len; i++) {
        const char *name = base_name(inputs->pdata[i]);
        /* AFL++ copies the seeds into its queue, and marks them so. */
        bool is_seed = is_queue && strstr(name, ",orig:");
        if (!is_seed && !g_str_has_prefix(name, "README"))
            boards_load(out, inputs->pdata[i], error);
    }
}

/* Adds the inputs in that folder of each of the engine's jobs. */
void engine_load(campaign *self, engine_kind kind, const char *folder, GPtrArray *out) {
    GError *problem = NULL;
    g_autofree char *root = g_build_filename(self->state_folder, engine_names[kind], NULL);
    g_autoptr(GPtrArray) jobs = list_folder(root, &problem);
    for (guint i = 0; !problem && i < jobs->len; i++) {
        g_autofree char *path = g_build_filename(jobs->pdata[i], folder, NULL);
        if (is_engine_folder(jobs->pdata[i]))
            load_inputs(path, strcmp(folder, "queue") == 0, out, &problem);
    }
    campaign_fail(self, problem);
}
