/* The searches that the benchmark compares. */
#include "faults.h"

#include "build/sanitizers.h"

#include <string.h>

#define SANITIZED "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"

static char *write_core(const trial *next) {
    return write_faulty(next->paths->root, next->fault, next->folder, "");
}

static command *product(const trial *next, const char *verb) {
    g_autofree char *program = g_build_filename(next->paths->build, "sharkfuzz", NULL);
    command *run = command_new(program, verb, NULL);
    command_add_printf(run, "--time=%g", next->budget);
    command_add_printf(run, "--seed=%d", next->seed);
    command_add_printf(run, "--out=%s/out", next->folder);
    return run;
}

static command *campaign(const trial *next) {
    g_autofree char *core = write_core(next);
    command *run = product(next, "fuzz");
    command_add(run, "--core", core, NULL);
    return run;
}

static command *one_job(const trial *next) {
    command *run = campaign(next);
    command_add(run, "--jobs=1", NULL);
    return run;
}

static command *cold_start(const trial *next) {
    command *run = campaign(next);
    g_autofree char *empty = g_build_filename(next->folder, "empty", NULL);
    make_folders(empty, NULL);
    command_add(run, "--engine", next->search->name, "--corpus", empty, NULL);
    return run;
}

static command *hunt(const trial *next) {
    g_autofree char *main =
        g_strdup_printf("#include \"%s/tests/faults/as_solution.c\"\n", next->paths->root);
    g_autofree char *solution = write_faulty(next->paths->root, next->fault, next->folder, main);
    g_autofree char *headers = g_build_filename(next->paths->root, "core", NULL);
    command *run = product(next, "hunt");
    command_add(run, "--jobs=2", solution, NULL);
    command_set(run, "CPATH", headers);
    return run;
}

static command *libfuzzer_on_corpus(const trial *next, const char *program) {
    command *run = command_new(program, "-timeout=2", "-exact_artifact_path=/dev/null", NULL);
    command_add_printf(run, "-seed=%d", next->seed);
    command_add_printf(run, "%s/queue", next->folder);
    make_folders(run->words->pdata[run->words->len - 1], NULL);
    command_add_printf(run, "%s/corpus", next->paths->root);
    set_sanitizer_options(run, 1024, false);
    return run;
}

static command *bare_target(const trial *next) {
    g_autofree char *core = write_core(next);
    g_autofree char *script = g_build_filename(next->paths->root, "tests/bare_target.sh", NULL);
    g_autoptr(command) build = command_new(script, core, next->folder, NULL);
    g_autofree char *program = g_build_filename(next->folder, "shark_fuzzer", NULL);
    return run_quietly(build, NULL) ? libfuzzer_on_corpus(next, program) : NULL;
}

/* `link` is a compiler and its flags. Returns the program. */
static char *link_baseline(const trial *next, command *link, const char *library,
                           const char *name) {
    g_autofree char *core = write_core(next);
    g_autofree char *program = g_build_filename(next->folder, name, NULL);
    command_add(link, core, "-o", program, NULL);
    command_add_printf(link, "-I%s/core", next->paths->root);
    /* Whole, or AFL++'s driver keeps its own weak entry point, which aborts. */
    command_add(link, "-Wl,--whole-archive", NULL);
    command_add_printf(link, "%s/bench/libbench-%s.a", next->paths->build, library);
    command_add(link, "-Wl,--no-whole-archive", NULL);
    command_add_printf(link, "%s/libshark_fuzz.a", next->paths->build);
    command_add(link, "-lm", NULL);
    return run_quietly(link, NULL) ? g_steal_pointer(&program) : NULL;
}

static command *value_profile(const trial *next) {
    g_autoptr(command) link = command_new("clang", SANITIZED, "-fsanitize=fuzzer", NULL);
    g_autofree char *program = link_baseline(next, link, "plain", "target");
    command *run = program ? libfuzzer_on_corpus(next, program) : NULL;
    if (run)
        command_add(run, "-use_value_profile=1", NULL);
    return run;
}

static command *cmplog(const trial *next) {
    g_autoptr(command) link = command_new("afl-clang-fast", SANITIZED, "-fsanitize=fuzzer", NULL);
    g_autoptr(command) logging = command_new("afl-clang-fast", "-O1", "-fsanitize=fuzzer", NULL);
    command_set(logging, "AFL_LLVM_CMPLOG", "1");
    g_autofree char *program = link_baseline(next, link, "plain", "target");
    g_autofree char *logger = link_baseline(next, logging, "plain", "cmplog");
    if (!program || !logger)
        return NULL;
    command *run = command_new("afl-fuzz", "-c", logger, NULL);
    command_add_printf(run, "-i%s/corpus", next->paths->root);
    command_add_printf(run, "-o%s/out", next->folder);
    command_add_printf(run, "-s%d", next->seed);
    command_add(run, "--", program, NULL);
    static const char *const switches[] = {"AFL_NO_UI", "AFL_NO_AFFINITY", "AFL_SKIP_CPUFREQ",
                                           "AFL_BENCH_UNTIL_CRASH",
                                           "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES"};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        command_set(run, switches[i], "1");
    return run;
}

static command *uniform_boards(const trial *next) {
    g_autoptr(command) link = command_new("clang", SANITIZED, NULL);
    g_autofree char *program = link_baseline(next, link, "uniform", "uniform");
    if (!program)
        return NULL;
    command *run = command_new(program, NULL);
    command_add_printf(run, "%d", next->seed);
    command_add(run, next->search->untimed ? "1000000" : "1000000000000", NULL);
    set_sanitizer_options(run, 1024, false);
    return run;
}

/* A hunt also looks into a slow run, which is no failure yet. */
static const char confirming[] = "^(?!a slow ).*confirming";

static const search_info searches[] = {
    {"campaign", campaign, "Fuzzing with", confirming, .processors = 2},
    {"one-job", one_job, "Fuzzing with", confirming, .processors = 1},
    {"libfuzzer", cold_start, "Fuzzing with", "confirming", .processors = 1},
    {"afl", cold_start, "Fuzzing with", "confirming", .processors = 1},
    {"hunt", hunt, .found = confirming, .processors = 2},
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
