#include "campaign/engine.h"

#include "sanitizers.h"
#include "system/files.h"
#include "system/status.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Room for the longest board text, and for byte mutations to shift it. */
enum { LONGEST_INPUT = 1024, HANG_SECONDS = 2 };

const char *const engine_names[ENGINE_KINDS] = {"libfuzzer", "afl"};
const char *const engine_titles[ENGINE_KINDS] = {"libFuzzer", "AFL++"};

/* libFuzzer's jobs share one queue, which is how they learn from each other. */
static void add_libfuzzer_words(command *run, const engine_settings *settings, const char *target,
                                unsigned seed) {
    /* It would take a folder whose name starts with a dash for a flag. */
    const char *prefix = settings->state[0] == '-' ? "./" : "";
    text folder = text_of("%s%s/libfuzzer/all", prefix, settings->state);
    make_folders(text_of("%s/queue", folder.s).s);
    make_folders(text_of("%s/crashes", folder.s).s);
    WORDS_ADD(&run->arguments, target,
              text_of("-max_total_time=%.0f", fmax(1, ceil(settings->seconds) - 1)).s,
              text_of("-seed=%u", seed).s, text_of("-timeout=%d", HANG_SECONDS).s,
              text_of("-rss_limit_mb=%d", CORE_MEMORY_MB).s,
              text_of("-max_len=%d", LONGEST_INPUT).s, "-len_control=0",
              text_of("-artifact_prefix=%s/crashes/", folder.s).s, text_of("%s/queue", folder.s).s,
              text_of("%s%s", prefix, settings->seeds).s);
    set_sanitizer_options(run, true, true);
}

static void add_afl_words(command *run, const engine_settings *settings, const char *target,
                          unsigned seed, const char *name) {
    WORDS_ADD(&run->arguments, "afl-fuzz", "-i", settings->seeds, "-o",
              text_of("%s/afl", settings->state).s, "-S", name, "-s", text_of("%u", seed).s, "-V",
              text_of("%.0f", ceil(settings->seconds)).s, "-t",
              text_of("%d", HANG_SECONDS * 1000).s, "-m", "none", "--", target);
    WORDS_ADD(&run->environment, "AFL_NO_UI=1", "AFL_NO_AFFINITY=1", "AFL_SKIP_CPUFREQ=1",
              "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1", "AFL_EXIT_ON_SEED_ISSUES=1",
              "AFL_BENCH_UNTIL_CRASH=1", "AFL_DISABLE_TRIM=1", "AFL_FAST_CAL=1",
              text_of("AFL_INPUT_LEN_MAX=%d", LONGEST_INPUT).s);
    set_sanitizer_options(run, false, false);
}

static text job_name(engine_kind kind, int number) {
    return text_of("%s-%d", engine_names[kind], number);
}

command engine_command(engine_kind kind, int number, const engine_settings *settings,
                       const char *target, const char *afl_mutator) {
    /* Never 0, which asks libFuzzer for a random seed. */
    unsigned seed =
        (unsigned)((settings->seed % INT32_MAX * 257 + (unsigned)number) % INT32_MAX) + 1;
    command run = {0};
    if (kind == LIBFUZZER) {
        add_libfuzzer_words(&run, settings, target, seed);
    } else {
        add_afl_words(&run, settings, target, seed, job_name(kind, number).s);
        words_add(&run.environment, text_of("AFL_CUSTOM_MUTATOR_LIBRARY=%s", afl_mutator).s);
    }
    return run;
}

engine_job engine_launch(engine_kind kind, int number, const engine_settings *settings,
                         command run) {
    engine_job job = {.kind = kind};
    snprintf(job.name, sizeof job.name, "%.30s", job_name(kind, number).s);

    /* Written out in full, so that a full disk is an error here and not a SIGBUS later. */
    static const tally blank;
    text tally_path = text_of("%s/%s.tally", settings->state, job.name);
    write_file(tally_path.s, &blank, sizeof blank);
    job.shared = tally_map(tally_path.s);
    if (!job.shared)
        die("cannot map %s: %s", tally_path.s, strerror(errno));
    words_add(&run.environment, text_of("%s=%s", TALLY_VARIABLE, tally_path.s).s);

    text log_path = text_of("%s/%s.log", settings->logs, job.name);
    int log = open(log_path.s, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (log < 0)
        die("cannot write %s: %s", log_path.s, strerror(errno));
    job.process = child_start(&run, (int[CHILD_FILES]){0, log, log});
    close(log);
    return job;
}

void engine_stop(engine_job *job) {
    job->stopped = !child_has_ended(&job->process);
    child_stop(&job->process, 2 * HANG_SECONDS);
}

/* Counts the inputs in STATE/ENGINE/ * /FOLDER, and loads them unless `out` is NULL. */
static size_t visit(engine_kind kind, const char *state, const char *folder, board_list *out) {
    text root = text_of("%s/%s", state, engine_names[kind]);
    size_t count = 0;
    listing jobs = list_folder(root.s);
    for (size_t job = 0; job < jobs.count; job++) {
        text path = text_of("%s/%s/%s", root.s, jobs.names[job], folder);
        listing files = list_folder(path.s);
        for (size_t i = 0; i < files.count; i++) {
            /* AFL++ copies the seeds into its queue, and marks them so. */
            if (starts_with(files.names[i], "README") ||
                (strcmp(folder, "queue") == 0 && strstr(files.names[i], ",orig:")))
                continue;
            count++;
            if (out)
                boards_load(out, text_of("%s/%s", path.s, files.names[i]).s);
        }
        listing_free(&files);
    }
    listing_free(&jobs);
    return count;
}

size_t engine_count_artifacts(engine_kind kind, const char *state) {
    return visit(kind, state, "crashes", NULL) + visit(kind, state, "hangs", NULL);
}

size_t engine_count_discoveries(engine_kind kind, const char *state) {
    return visit(kind, state, "queue", NULL);
}

void engine_load_artifacts(engine_kind kind, const char *state, board_list *out) {
    visit(kind, state, "crashes", out);
    visit(kind, state, "hangs", out);
}

void engine_load_discoveries(engine_kind kind, const char *state, board_list *out) {
    visit(kind, state, "queue", out);
}
