/* A core as a subject: the probe runs each sequence in a fresh fork. */
#include "subject/core.h"

#include "os/console.h"
#include "subject/crash.h"
#include "target/guard.h"

#include <signal.h>
#include <string.h>

typedef struct {
    subject base;
    char *binary, *words;
    shared_memory *memory;
    runner *probe;
    crash_reader crashes;
    core_build build;
} probe_subject;

static void ask(subject *base, sequence calls, const terms *asked, outcome *result) {
    probe_subject *self = (probe_subject *)base;
    probe_block *block = self->memory->bytes;
    memset(block, 0, offsetof(probe_block, numbers.sites));
    block->tolerant = asked->tolerant;
    block->zero_unused = asked->zero_unused;
    run_terms limits = {{asked->seconds, base->allowed.memory_mb * MEBIBYTE, 0, &block->boards,
                         &block->checking_leaks},
                        asked->deadline,
                        self->build <= BUILD_MEMORY && result->full_time ? SIGABRT : 0};
    g_autoptr(GError) problem = NULL;
    run_result run;
    bool ran =
        runner_run(self->probe, calls.steps, calls.count * sizeof(step), limits, &run, &problem);
    result->boards = CLAMP(block->boards, 1, sequence_length(calls));
    result->fresh = true;
    result->wrong_answers = block->doubts;
    if (!ran) {
        leave_unjudged(result, problem);
        return;
    }
    read_ending(&self->crashes, &run, base->allowed.memory_mb, result);
    if (result->kind == PASSED && !block->finished) {
        result->kind = CRASH;
        g_strlcpy(result->signature.error, "exit status 0", sizeof result->signature.error);
    }
    const step *last = calls.steps;
    for (uint64_t left = result->boards; left > last->times; last++)
        left -= last->times;
    if (result->kind == PASSED)
        judge_answer(&last->board, &block->core, asked->thorough, result);
}

static void close_probe(subject *base) {
    probe_subject *self = (probe_subject *)base;
    runner_free(self->probe);
    shared_memory_free(self->memory);
    crash_reader_clear(&self->crashes);
    g_free(self->binary);
    g_free(self->words);
    g_free(self);
}

static char *repro_words(const core_choice *choice, core_build build) {
    GString *words = g_string_new(build == BUILD_MEMORY ? "repro --sanitizer memory" : "repro");
    for (char **source = choice->sources; source && *source; source++) {
        append_word(words, "--core");
        append_word(words, *source);
    }
    if (choice->cflags) {
        append_word(words, "--cflags");
        append_word(words, choice->cflags);
    }
    return g_string_free(words, false);
}

static subject *open_probe(core *tested, core_front front, core_build build, const char *profile,
                           GError **error) {
    static const char *const titles[CORE_BUILDS] = {
        [BUILD_MEMORY] = "MSan", [BUILD_GCC] = "gcc -O2", [BUILD_CLANG] = "clang -O2"};
    bool sanitized = build <= BUILD_MEMORY;
    g_autofree char *binary =
        !sanitized || can_sanitize(error) ? core_tool(tested, front, build, error) : NULL;
    shared_memory *memory = binary ? shared_memory_new(sizeof(probe_block), error) : NULL;
    if (!memory)
        return NULL;
    g_autoptr(command) probe = command_new(binary, NULL);
    set_sanitizer_options(probe, true);
    command_set(probe, "LLVM_PROFILE_FILE", profile);

    probe_subject *self = g_new0(probe_subject, 1);
    self->crashes.binary = self->binary = g_steal_pointer(&binary);
    self->words = repro_words(core_choice_of(tested), build);
    self->memory = memory;
    self->probe = runner_new(probe, true, memory);
    self->build = build;
    /* A core needs microseconds, so even the shortest limit is ample. */
    self->base = (subject){ask,
                           close_probe,
                           {1, 0.02, CORE_MEMORY_MB},
                           .is_core = true,
                           .build = titles[build],
                           .words_before = self->words,
                           .words_after = "",
                           .seen = evidence_new()};
    return &self->base;
}

subject *core_subject(core *tested, core_build build, GError **error) {
    return open_probe(tested, FRONT_PROBE, build, "/dev/null", error);
}

subject *core_surveyor(core *tested, GError **error) {
    return open_probe(tested, FRONT_SURVEY, BUILD_ADDRESS, "/dev/null", error);
}

subject *core_profiler(core *tested, const char *folder, GError **error) {
    g_autofree char *profile = g_build_filename(folder, "%m.profraw", NULL);
    return open_probe(tested, FRONT_PROBE, BUILD_COVERAGE, profile, error);
}

GPtrArray *core_subjects(core *tested, GError **error) {
    subject *usual = core_subject(tested, usual_build(tested), error);
    if (!usual)
        return NULL;
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    g_ptr_array_add(all, usual);
    for (core_build build = BUILD_GCC; build <= BUILD_CLANG; build++) {
        g_autoptr(GError) problem = NULL;
        subject *shipping = core_subject(tested, build, &problem);
        if (shipping)
            g_ptr_array_add(all, shipping);
        else if (!interrupted())
            note("warning: the -O2 build under %s is not tested: %s",
                 build == BUILD_GCC ? "gcc" : "clang", problem->message);
    }
    return all;
}

core_build core_build_of(const subject *probe) {
    return ((const probe_subject *)probe)->build;
}

const probe_block *core_reply(const subject *probe) {
    return ((const probe_subject *)probe)->memory->bytes;
}
