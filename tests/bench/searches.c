/* The searches that the benchmark compares. */
#include "faults.h"

#include "build/build.h"

#include <string.h>

#define SANITIZED "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"

static char *write_core(const trial *next) {
    /* A path that stays the same lets a campaign reuse the builds of another seed. */
    char *folder = join_path(next->paths->build, "bench/cores", next->fault[NAME]);
    make_folders(folder, NULL);
    return write_faulty(next->paths->root, next->fault, folder, "");
}

static command *product(const trial *next, const char *verb) {
    char *program = join_path(next->checkout, "build/sharkfuzz");
    command *run = command_new(program, verb);
    command_add(run, formatted("--time=%g", next->budget));
    command_add(run, formatted("--seed=%d", next->seed));
    command_add(run, formatted("--out=%s/out", next->folder));
    return run;
}

static command *campaign(const trial *next) {
    char *core = write_core(next);
    command *run = product(next, "fuzz");
    command_add(run, "--core", core);
    return run;
}

static command *one_job(const trial *next) {
    command *run = campaign(next);
    command_add(run, "--jobs=1");
    return run;
}

static command *afl_alone(const trial *next) {
    return command_add(campaign(next), "--engine=afl");
}

static command *cold_start(const trial *next) {
    command *run = campaign(next);
    char *empty = join_path(next->folder, "empty");
    make_folders(empty, NULL);
    command_add(run, "--engine", next->search->name, "--corpus", empty);
    return run;
}

static command *hunt(const trial *next) {
    char *main = formatted("#include \"%s/tests/faults/as_solution.c\"\n", next->paths->root);
    char *solution = write_faulty(next->paths->root, next->fault, next->folder, main);
    char *headers = join_path(next->paths->root, "core");
    command *run = product(next, "hunt");
    command_add(run, "--jobs=2", solution);
    command_set(run, "CPATH", headers);
    return run;
}

static command *libfuzzer_on_corpus(const trial *next, const char *program) {
    command *run = command_new(program, "-timeout=2", "-exact_artifact_path=/dev/null");
    command_add(run, formatted("-seed=%d", next->seed));
    char *queue = join_path(next->folder, "queue");
    make_folders(queue, NULL);
    command_add(run, queue);
    command_add(run, formatted("%s/corpus", next->paths->root));
    set_sanitizer_options(run, 1024, false);
    return run;
}

/* A checkout's targets are all built in one folder, so that its parts are built only once. Each is
 * kept for its fault's other seeds, and scripts/bench removes them before a run. */
static command *bare_target(const trial *next) {
    static GMutex building;
    char *folder = join_path(next->checkout, "build/bench/bare");
    char *script = join_path(next->paths->root, "tests/bare_target.sh");
    char *program = join_path(folder, "targets", next->fault[NAME]);
    make_folders(join_path(folder, "targets"), NULL);
    g_mutex_lock(&building);
    if (!exists(program)) {
        command *build = command_new(script, write_core(next), folder);
        command_set(build, "CHECKOUT", next->checkout);
        if (run_tool(build, NULL))
            rename(join_path(folder, "shark_fuzzer"), program);
    }
    g_mutex_unlock(&building);
    return exists(program) ? libfuzzer_on_corpus(next, program) : NULL;
}

/* `link` is a compiler and its flags. Returns the program. */
static char *link_baseline(const trial *next, command *link, const char *library,
                           const char *name) {
    char *core = write_core(next);
    char *program = join_path(next->folder, name);
    command_add(link, core, "-o", program);
    command_add(link, formatted("-I%s/core", next->paths->root));
    /* Whole, or AFL++'s driver keeps its own weak entry point, which aborts. */
    command_add(link, "-Wl,--whole-archive");
    command_add(link, formatted("%s/bench/libbench-%s.a", next->paths->build, library));
    command_add(link, "-Wl,--no-whole-archive");
    command_add(link, formatted("%s/libshark_fuzz.a", next->paths->build));
    command_add(link, "-lm");
    return run_tool(link, NULL) ? program : NULL;
}

static command *value_profile(const trial *next) {
    command *link = command_new("clang", SANITIZED, "-fsanitize=fuzzer");
    char *program = link_baseline(next, link, "plain", "target");
    command *run = program ? libfuzzer_on_corpus(next, program) : NULL;
    if (run)
        command_add(run, "-use_value_profile=1");
    return run;
}

static command *cmplog(const trial *next) {
    command *link = command_new("afl-clang-fast", SANITIZED, "-fsanitize=fuzzer");
    command *logging = command_new("afl-clang-fast", "-O1", "-fsanitize=fuzzer");
    command_set(logging, "AFL_LLVM_CMPLOG", "1");
    char *program = link_baseline(next, link, "plain", "target");
    char *logger = link_baseline(next, logging, "plain", "cmplog");
    if (!program || !logger)
        return NULL;
    command *run = command_new("afl-fuzz", "-c", logger);
    command_add(run, formatted("-i%s/corpus", next->paths->root));
    command_add(run, formatted("-o%s/out", next->folder));
    command_add(run, formatted("-s%d", next->seed));
    command_add(run, "--", program);
    static const char *const switches[] = {"AFL_NO_UI", "AFL_NO_AFFINITY", "AFL_SKIP_CPUFREQ",
                                           "AFL_BENCH_UNTIL_CRASH",
                                           "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        command_set(run, switches[i], "1");
    return run;
}

static command *uniform_boards(const trial *next) {
    command *link = command_new("clang", SANITIZED);
    char *program = link_baseline(next, link, "uniform", "uniform");
    if (!program)
        return NULL;
    command *run = command_new(program);
    command_add(run, formatted("%d", next->seed));
    command_add(run, next->search->untimed ? "1000000" : "1000000000000");
    set_sanitizer_options(run, 1024, false);
    return run;
}

/* A hunt also looks into a slow run, which is no failure yet. */
static const char confirming[] = "^(?!a slow ).*confirming";

static const search_info searches[] = {
    {"campaign", campaign, "Fuzzing with", confirming, .processors = 2},
    {"one-job", one_job, "Fuzzing with", confirming, .processors = 1},
    {"afl-alone", afl_alone, "Fuzzing with", confirming, .processors = 2},
    {"libfuzzer", cold_start, "Fuzzing with", "confirming", .processors = 1},
    {"afl", cold_start, "Fuzzing with", "confirming", .processors = 1},
    {"as-solution", hunt, .found = confirming, .processors = 2},
    {"bare", bare_target, .processors = 1},
    {"value-profile", value_profile, .processors = 1},
    {"cmplog", cmplog, .found = "results in a crash|Testing aborted", .processors = 1},
    {"uniform", uniform_boards, .processors = 1},
    {"million", uniform_boards, .processors = 1, .untimed = true},
};

const search_info *find_search(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(searches); i++)
        if (strcmp(searches[i].name, name) == 0)
            return &searches[i];
    return NULL;
}
