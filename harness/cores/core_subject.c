#include "cores/core.h"

/* This is the usual limit for a call. Work that is done once, such as building a table, may take
 * this many times as long. */
static const double usual_seconds = 1, set_up_factor = 10;

/* A core needs microseconds, so even this is ample. */
static const double shortest_seconds = 0.02;

/* The fork server is in the probe's session too. */
enum { WATCHDOG_MARGIN_MB = 64 };

/* With every site enabled, a loop that the plain build vectorizes is some hundred times slower. */
static const double most_slowdown = 1000;

static size_t stack_wanted_mb(build_kind build) {
    return builds[build].ships ? SHIPPING_STACK_MB : PROCESS_STACK_MB;
}

void limit_core_process(command *program) {
    set_sanitizer_options(program, CORE_MEMORY_MB, true);
    program->stack_mb = PROCESS_STACK_MB;
}

/* Runs the calls afresh on a shipping build. Returns the seconds of the last call if it passes. */
static double run_as_shipped(core *tested, sequence calls, outcome *result) {
    LOCAL_ARENA;
    subject *probe =
        core_subject(tested, core_has_build(tested, BUILD_GCC) ? BUILD_GCC : BUILD_CLANG, NULL);
    *result =
        probe ? subject_run(probe, calls, (run_options){.fresh = true}) : (outcome){UNRUNNABLE};
    return probe && result->kind == PASSED ? as_probe(probe)->block->status.seconds : 0;
}

/* A call that is retried has done its set-up, so the one that it is measured by must have too. */
static double time_for_stuck_call(void *context) {
    const core_process *watched = context;
    const call_status *status = watched->status;
    step stuck = {status->is_retry ? 2 : 1, BOTH_WAYS, status->board};
    if (status->ships || !shark_board_is_valid(&stuck.board))
        return 0;
    outcome result;
    return most_slowdown * run_as_shipped(watched->tested, sequence_of(&stuck), &result);
}

watchdog core_watchdog(core_process *watched, bool is_sanitized) {
    const call_status *status = watched->status;
    long memory_mb = (is_sanitized ? SANITIZER_MEMORY_FACTOR : 1) * status->limits.memory_mb;
    return (watchdog){&status->seconds_allowed,
                      &status->ticks,
                      (size_t)(memory_mb + WATCHDOG_MARGIN_MB) * MEBIBYTE,
                      time_for_stuck_call,
                      watched,
                      status->limits.seconds};
}

static runner_limits prepare_run(probe_subject *self, const run_options *options, bool full_time) {
    const run_limits *limits = &self->base.limits;
    const build_info *build = &builds[self->base.build];
    call_limits allowed = {MIN(options->seconds, limits->seconds),
                           options->seconds + (full_time ? 0 : 2 * self->start_seconds),
                           (long)limits->memory_mb, .is_timed = true, options->zero_unused};
    self->block->request =
        (probe_request){build->sanitized, build->ships, options->tolerant, !options->fresh};
    self->block->status = (call_status){allowed, .seconds_allowed = allowed.set_up_seconds};
    self->block->reply = (probe_reply){0};
    self->block->readings.enabled_sites = EVERY_SITE;

    watchdog clock = core_watchdog(&self->watched, build->sanitized);
    /* A short limit only raises a suspicion. */
    if (!full_time)
        clock.extend = NULL;
    /* On this signal a sanitizer says where the core is stuck, and sites leave their numbers. */
    bool has_last_words = (build->sanitized && full_time) || self->base.build == BUILD_INSTRUMENTED;
    return (runner_limits){clock, limits->memory_mb, 0, options->deadline,
                           has_last_words ? SIGABRT : 0};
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

/* Adds what the probe's own reply shows to what its ending showed. */
static void read_reply(probe_subject *self, sequence calls, bool thorough, outcome *result) {
    const probe_block *block = self->block;
    call_failure failure = result->kind == CRASH ? block->status.failure : NO_FAILURE;
    signature *bug = &result->signature;
    result->boards = CLAMP(block->reply.boards, 1, sequence_length(calls));
    result->wrong_answers = block->reply.wrong_answers;
    if (failure == FAILED_MEMORY) {
        result->kind = OUT_OF_MEMORY;
        result->errors[0] = '\0';
        *bug = (signature){0};
    } else if (failure == FAILED_TRACE_OVERRUN || failure == FAILED_STACK) {
        g_strlcpy(bug->error, failure == FAILED_STACK ? STACK_OVERFLOW : TRACE_OVERRUN,
                  sizeof bug->error);
    } else if (result->kind == PASSED && !block->reply.finished) {
        result->kind = CRASH;
        g_strlcpy(bug->error, "exit status 0", sizeof bug->error);
    } else if (result->kind == PASSED && self->skips_reference) {
        result->kind = result->wrong_answers > 0 ? WRONG_ANSWER : PASSED;
    } else if (result->kind == PASSED) {
        judge_answer(&sequence_step_at(calls, result->boards)->board, &block->status.wrong,
                     thorough, result);
    }
    if (g_str_equal(bug->error, STACK_OVERFLOW))
        excuse_overflow(self, calls, result);
}

static void run(subject *base, sequence calls, const run_options *options, outcome *result) {
    probe_subject *self = as_probe(base);
    const probe_reply *reply = &self->block->reply;
    if (reply->stayed && options->fresh)
        runner_stop(&self->runner);
    result->fresh = options->fresh || !reply->stayed;
    double start = now();
    runner_run(&self->runner, calls.first, sequence_bytes(calls),
               prepare_run(self, options, result->full_time), result);
    if (reply->stayed && result->fresh)
        self->start_seconds = now() - start;
    read_reply(self, calls, options->thorough, result);
}

static char *headline(const outcome *result, const run_limits *limits, bool of_one_board) {
    const char *error = result->signature.error;
    switch (result->kind) {
    case STALE_ANSWER:
        return formatted("the .out file says %d, but both solvers give %d", result->got,
                         result->expected);
    case TOO_SLOW:
        return formatted("the core does not return in %g s", limits->seconds);
    case OUT_OF_MEMORY:
        if (of_one_board)
            return formatted("the core takes over %zu MB", limits->memory_mb);
        return formatted("the core's memory grows from call to call, to over %zu MB",
                         limits->memory_mb);
    case WRONG_ANSWER:
        return "the core and the reference disagree";
    default:
        if (g_str_equal(error, TRACE_OVERRUN))
            return "the core recorded more meals than there can be";
        return *error ? formatted("%s", error) : "a fuzzing process ended in the core";
    }
}

static const subject_kind core_kind = {run,
                                       headline,
                                       .noun = "core",
                                       .verb = "repro",
                                       .wrong_answer_name = "mismatch",
                                       .too_slow_name = "hang",
                                       .errors_heading = "",
                                       .keeps_state = true,
                                       .runs_quickly = true,
                                       .has_debugger = true};

subject *core_subject(core *tested, build_kind build, GError **error) {
    if (builds[build].sanitized && !can_sanitize(tested->clang, error))
        return NULL;
    const char *binary = core_program(tested, DRIVER_PROBE, build, error);
    const shared_memory *memory = binary ? shared_memory_new(sizeof(probe_block), error) : NULL;
    if (!memory)
        return NULL;
    probe_subject *self = NEW(probe_subject, 1);
    self->block = memory->bytes;
    self->watched = (core_process){tested, &self->block->status};
    self->program = command_new(binary);
    limit_core_process(self->program);
    command_set(self->program, "SHARKFUZZ_WARM", "1");
    command_set(self->program, "LLVM_PROFILE_FILE", "/dev/null");
    self->runner =
        (runner){self->program, true, memory, {binary, NULL, tested->clang, new_table()}};
    arena_own(&self->runner, (GDestroyNotify)runner_stop);

    double seconds = tested->timeout > 0 ? tested->timeout : usual_seconds;
    run_limits limits = {seconds, shortest_seconds, CORE_MEMORY_MB, set_up_factor * seconds,
                         MIN(stack_wanted_mb(build), limit_of(RLIMIT_STACK).rlim_max / MEBIBYTE)};
    /* A finding keeps these words, and may outlive the arena. */
    const char *words = formatted("%s%s", build == BUILD_MEMORY ? " --sanitizer memory" : "",
                                  shell_words(options_for_core(tested)));
    self->base = (subject){&core_kind,
                           limits,
                           build,
                           g_intern_string(words),
                           "",
                           NEW(_Atomic double, 1),
                           find_entry_point(tested)};
    return &self->base;
}

GPtrArray *core_subjects(core *tested, GError **error) {
    const build_kind wanted[] = {usual_build(tested), BUILD_GCC, BUILD_CLANG};
    GPtrArray *all = new_list();
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++) {
        if (i > 0 && !core_has_build(tested, wanted[i]))
            continue;
        subject *next = core_subject(tested, wanted[i], error);
        if (!next)
            return NULL;
        g_ptr_array_add(all, next);
    }
    return all;
}
