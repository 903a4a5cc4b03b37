#include "cores/core_subject.h"

#include "build/sanitizers.h"
#include "os/console.h"
#include "os/machine.h"
#include "shark_board.h"
#include "subject/crash.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* A core needs microseconds, so even this is ample. */
static const double shortest_seconds = 0.02;

/* The fork server is in the probe's session too. */
enum { WATCHDOG_MARGIN_MB = 64 };

/* With every site enabled, a loop that the plain build vectorizes is some hundred times slower. */
static const double most_slowdown = 1000;

typedef struct {
    subject base;
    core_process watched;
    char *binary, *words;
    shared_memory *memory;
    runner *process;
    crash_reader crashes;
    int profile_folder; /* a descriptor, or -1 */
    size_t untimed_steps;
    double cpu_seconds;
    double start_seconds; /* that a process which stayed took over its first run */
} probe_subject;

static size_t stack_wanted_mb(build_kind build) {
    return builds[build].ships ? SHIPPING_STACK_MB : PROCESS_STACK_MB;
}

static run_limits core_limits(const core *self, build_kind build) {
    double timeout = core_choice_of(self)->timeout;
    double seconds = timeout > 0 ? timeout : CORE_SECONDS;
    return (run_limits){seconds, shortest_seconds, CORE_MEMORY_MB, SET_UP_FACTOR * seconds,
                        MIN(stack_wanted_mb(build), most_stack_mb())};
}

void limit_core_process(command *program) {
    set_sanitizer_options(program, CORE_MEMORY_MB, true);
    program->stack_mb = PROCESS_STACK_MB;
}

size_t watchdog_memory(bool is_sanitized, long memory_mb) {
    long factor = is_sanitized ? SANITIZER_MEMORY_FACTOR : 1;
    return (size_t)(factor * memory_mb + WATCHDOG_MARGIN_MB) * MEBIBYTE;
}

/* Runs the calls afresh on a build that ships. Returns the seconds of the last board. */
static double run_as_shipped(core *tested, sequence calls, outcome *result) {
    build_kind plain = core_has_build(tested, BUILD_GCC) ? BUILD_GCC : BUILD_CLANG;
    g_autoptr(subject) probe = core_subject(tested, plain, NULL);
    *result = (outcome){.kind = UNRUNNABLE};
    if (probe)
        subject_run(probe, calls, (run_options){.fresh = true}, result);
    return result->kind == PASSED ? probe_block_of(probe)->reply.last_seconds : 0;
}

/* A call that is made again has done its set-up, so the one that it is measured by must have too.
 */
static double time_for_stuck_call(void *context) {
    const core_process *watched = context;
    const call_status *status = watched->status;
    step stuck = {status->is_made_again ? 2 : 1, BOTH_WAYS, status->board};
    if (status->ships || !shark_board_is_valid(&stuck.board))
        return 0;
    outcome result;
    return most_slowdown * run_as_shipped(watched->tested, sequence_of(&stuck), &result);
}

watchdog core_watchdog(core_process *watched) {
    const call_status *status = watched->status;
    return (watchdog){&status->seconds_allowed, &status->ticks,
                      .second_opinion = {status->limits.seconds, time_for_stuck_call, watched}};
}

static runner_limits prepare_run(probe_subject *self, const run_options *options, bool full_time) {
    const run_limits *limits = &self->base.limits;
    probe_block *block = self->memory->bytes;
    call_limits allowed = {MIN(options->seconds, limits->seconds), options->seconds,
                           (long)limits->memory_mb};
    if (!full_time)
        allowed.set_up_seconds += 2 * self->start_seconds;
    const build_info *build = &builds[self->base.build];
    block->request = (probe_request){build->sanitized,  build->ships,    options->zero_unused,
                                     options->tolerant, !options->fresh, self->untimed_steps};
    block->status = (call_status){allowed, .seconds_allowed = allowed.set_up_seconds};
    block->reply = (probe_reply){0};
    block->readings.focus = EVERY_SITE;
    watchdog clock = core_watchdog(&self->watched);
    clock.memory_bytes = watchdog_memory(build->sanitized, allowed.memory_mb);
    /* A short limit only raises a suspicion. */
    if (!full_time)
        clock.second_opinion.seconds_allowed = NULL;
    /* On this signal a sanitizer says where the core is stuck, and a profile is written. */
    bool wants_last_words = (build->sanitized && full_time) || self->base.build == BUILD_COVERAGE;
    return (runner_limits){clock, 0, options->deadline, wants_last_words ? SIGABRT : 0};
}

/* Under a hard `ulimit -s`, an overflow is the core's only if it ships with all its stack, and
 * fails then too. */
static void excuse_overflow(probe_subject *self, sequence calls, outcome *result) {
    build_kind build = self->base.build;
    if (self->base.limits.stack_mb == stack_wanted_mb(build))
        return;
    outcome as_shipped = {.kind = UNRUNNABLE};
    if (!builds[build].ships)
        run_as_shipped(self->watched.tested, calls, &as_shipped);
    if (has_failed(&as_shipped))
        return;
    result->kind = UNRUNNABLE;
    g_snprintf(result->errors, sizeof result->errors,
               "the core's stack overflowed, but ulimit -s leaves it %zu MB of the %zu that this "
               "build is allowed",
               self->base.limits.stack_mb, stack_wanted_mb(build));
}

static void judge(probe_subject *self, sequence calls, const run_result *ended, bool thorough,
                  outcome *result) {
    const probe_block *block = self->memory->bytes;
    signature *bug = &result->signature;
    read_ending(&self->crashes, ended, self->base.limits.memory_mb, result);
    if (result->kind == CRASH && block->status.failure == FAILED_MEMORY) {
        result->kind = OUT_OF_MEMORY;
        result->errors[0] = '\0';
        *bug = (signature){0};
    } else if (result->kind == CRASH && block->status.failure == FAILED_TRACE_OVERRUN) {
        g_strlcpy(bug->error, TRACE_OVERRUN, sizeof bug->error);
    } else if (result->kind == CRASH && block->status.failure == FAILED_STACK) {
        g_strlcpy(bug->error, STACK_OVERFLOW, sizeof bug->error);
    } else if (result->kind == PASSED && !block->reply.finished) {
        result->kind = CRASH;
        g_strlcpy(bug->error, "exit status 0", sizeof bug->error);
    } else if (result->kind == PASSED) {
        const step *last = sequence_step_at(calls, result->boards);
        judge_answer(&last->board, &block->reply.core, thorough, result);
    }
    if (g_str_equal(bug->error, STACK_OVERFLOW))
        excuse_overflow(self, calls, result);
}

static void run(subject *base, sequence calls, const run_options *options, outcome *result) {
    probe_subject *self = (probe_subject *)base;
    const probe_reply *reply = &probe_block_of(base)->reply;
    if (reply->stayed && options->fresh)
        runner_stop(self->process);
    result->fresh = options->fresh || !reply->stayed;

    runner_limits limits = prepare_run(self, options, result->full_time);
    g_autoptr(GError) problem = NULL;
    run_result ended;
    double start = now();
    bool ran =
        runner_run(self->process, calls.first, sequence_bytes(calls), limits, &ended, &problem);
    result->boards = CLAMP(reply->boards, 1, sequence_length(calls));
    result->wrong_answers = reply->doubts;
    if (reply->stayed && result->fresh)
        self->start_seconds = now() - start;
    if (ran)
        judge(self, calls, &ended, options->thorough, result);
    else
        leave_unjudged(result, problem);
    self->cpu_seconds += result->cpu_seconds;
}

static void close_probe(subject *base) {
    probe_subject *self = (probe_subject *)base;
    runner_free(self->process);
    shared_memory_free(self->memory);
    crash_reader_clear(&self->crashes);
    close(self->profile_folder);
    g_free(self->binary);
    g_free(self->words);
    g_free(self);
}

static char *headline(const outcome *result, const run_limits *limits, bool of_one_board) {
    switch (result->kind) {
    case STALE_ANSWER:
        return g_strdup_printf("the .out file says %d, but both solvers give %d", result->got,
                               result->expected);
    case TOO_SLOW:
        return g_strdup_printf("the core does not return in %g s", limits->seconds);
    case OUT_OF_MEMORY:
        if (of_one_board)
            return g_strdup_printf("the core takes over %zu MB", limits->memory_mb);
        return g_strdup_printf("the core's memory grows from call to call, to over %zu MB",
                               limits->memory_mb);
    case WRONG_ANSWER:
        return g_strdup("the core and the reference disagree");
    default:
        if (g_str_equal(result->signature.error, TRACE_OVERRUN))
            return g_strdup("the core recorded more meals than there can be");
        if (!*result->signature.error)
            return g_strdup("a fuzzing process ended in the core");
        return g_strdup(result->signature.error);
    }
}

static const subject_kind core_kind = {.run = run,
                                       .close = close_probe,
                                       .keeps_state = true,
                                       .runs_quickly = true,
                                       .noun = "core",
                                       .owner = "The core's",
                                       .errors_heading = "",
                                       .wrong_answer_name = "mismatch",
                                       .too_slow_name = "hang",
                                       .verb = "repro",
                                       .has_debugger = true,
                                       .headline = headline};

static probe_subject *open_probe(core *tested, build_kind build, const char *profile,
                                 GError **error) {
    if (builds[build].sanitized && !can_sanitize(core_clang(tested), error))
        return NULL;
    g_autofree char *binary = core_program(tested, DRIVER_PROBE, build, error);
    shared_memory *memory = binary ? shared_memory_new(sizeof(probe_block), error) : NULL;
    if (!memory)
        return NULL;
    g_autoptr(command) probe = command_new(binary, NULL);
    limit_core_process(probe);
    command_set(probe, "SHARKFUZZ_WARM", "1");
    command_set(probe, "LLVM_PROFILE_FILE", profile);

    probe_subject *self = g_new0(probe_subject, 1);
    self->binary = g_steal_pointer(&binary);
    self->crashes = (crash_reader){.binary = self->binary, .clang = core_clang(tested)};
    g_autofree char *options = options_for_core(core_choice_of(tested));
    self->words = g_strconcat(build == BUILD_MEMORY ? " --sanitizer memory" : "", options, NULL);
    self->watched = (core_process){tested, &((probe_block *)memory->bytes)->status};
    self->memory = memory;
    self->process = runner_new(probe, true, memory);
    self->profile_folder = -1;
    self->base = (subject){.kind = &core_kind,
                           .limits = core_limits(tested, build),
                           .build = build,
                           .build_title = builds[build].title,
                           .words_before = self->words,
                           .words_after = "",
                           .history = history_new()};
    return self;
}

subject *core_subject(core *tested, build_kind build, GError **error) {
    return (subject *)open_probe(tested, build, "/dev/null", error);
}

/* The runtime expands any % in the path, so the folder is named through a descriptor. */
subject *core_profiler(core *tested, const char *folder, GError **error) {
    int opened = open(folder, O_PATH | O_CLOEXEC);
    g_autofree char *profile = g_strdup_printf("/proc/%d/fd/%d/%%m.profraw", getpid(), opened);
    probe_subject *self = open_probe(tested, BUILD_COVERAGE, profile, error);
    if (self)
        self->profile_folder = opened;
    else
        close(opened);
    return (subject *)self;
}

GPtrArray *core_subjects(core *tested, GError **error) {
    const build_kind wanted[] = {usual_build(tested), BUILD_GCC, BUILD_CLANG};
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)subject_free);
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        if (i > 0 && !core_has_build(tested, wanted[i]))
            continue;
        subject *next = core_subject(tested, wanted[i], error);
        if (!next)
            return NULL;
        g_ptr_array_add(all, next);
    }
    return g_steal_pointer(&all);
}

double probe_cpu_seconds(const subject *probe) {
    return ((const probe_subject *)probe)->cpu_seconds;
}

void probe_skip_lines(subject *probe) {
    ((probe_subject *)probe)->crashes.binary = NULL;
}

void probe_time_after(subject *probe, size_t steps) {
    ((probe_subject *)probe)->untimed_steps = steps;
}

const probe_block *probe_block_of(const subject *probe) {
    return ((const probe_subject *)probe)->memory->bytes;
}
