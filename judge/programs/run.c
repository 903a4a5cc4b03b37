#include "programs/run.h"

#include "game/player.h"
#include "os/console.h"
#include "programs/language.h"
#include "reference.h"
#include "shark_board.h"
#include "subject/crash.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { OUTPUT_LIMIT_MB = 32, OUTPUT_LINES = 5, ERROR_LINES = 8 };

typedef struct {
    subject base;
    const program *owner;
    const runnable *build;
    runner *runners[2]; /* cold and warm */
    uint32_t seed;      /* that they were started with */
    crash_reader crashes;
    int stuck_signal;
    shared_memory *readings;
} program_runner;

static void stop_runners(program_runner *self) {
    g_clear_pointer(&self->runners[false], runner_free);
    g_clear_pointer(&self->runners[true], runner_free);
}

static runner *runner_for(program_runner *self, bool warm, uint32_t seed) {
    if (self->base.takes_seed && seed != self->seed)
        stop_runners(self);
    self->seed = seed;
    if (!self->runners[warm]) {
        g_autoptr(command) run = command_copy(warm ? self->build->warm : self->build->cold);
        g_autofree char *digits = g_strdup_printf("%u", seed);
        if (self->base.takes_seed)
            command_set(run, self->owner->language->seed_variable, digits);
        self->runners[warm] = runner_new(run, warm, self->readings);
    }
    return self->runners[warm];
}

static outcome_kind judge_output(const capture *output, outcome *result) {
    g_autofree char *all = g_strndup(output->tail->str, output->tail->len);
    bool cut = output->size > output->tail->len;
    if (!*g_strstrip(all))
        return cut ? UNREADABLE_OUTPUT : NO_OUTPUT;
    char *newline = strrchr(all, '\n');
    const char *line = newline ? g_strchug(newline + 1) : all;
    if (newline)
        copy_last_lines(result->output, sizeof result->output, output->tail, OUTPUT_LINES);
    g_strlcpy(result->printed, line, sizeof result->printed);

    char right[16];
    g_snprintf(right, sizeof right, "%d", result->expected);
    result->got = (int)CLAMP(strtoll(line, NULL, 10), INT_MIN, INT_MAX);
    if (strcmp(line, right) == 0)
        return newline || cut ? DEBUG_PRINTS : PASSED;
    const char *digits = line + (*line == '-');
    return *digits && !digits[strspn(digits, "0123456789")] ? WRONG_ANSWER : UNREADABLE_OUTPUT;
}

static void name_users_file(const program *owner, char *text, size_t room) {
    g_autofree char *renamed = rename_copy(owner, text);
    g_strlcpy(text, renamed, room);
}

static void judge(program_runner *self, const shark_board *board, const run_result *run,
                  outcome *result) {
    read_ending(&self->crashes, run, self->base.limits.memory_mb, result);
    /* The reference would be slower than a warm run, so it only checks a failure. */
    shark_trace game;
    result->expected = player_solve(board, &game);
    result->meals = game.count;
    outcome_kind by_output =
        result->kind == TOO_SLOW ? TOO_SLOW : judge_output(run->output, result);
    if (result->kind == PASSED) {
        result->kind = by_output;
        if (by_output > DEBUG_PRINTS)
            copy_last_lines(result->errors, sizeof result->errors, run->errors->tail, ERROR_LINES);
    }
    if (!has_failed(result))
        return;
    name_users_file(self->owner, result->errors, sizeof result->errors);
    name_users_file(self->owner, result->stuck_at, sizeof result->stuck_at);
    name_users_file(self->owner, result->signature.place, sizeof result->signature.place);
    if (result->fresh && reference_solve(board, NULL) != result->expected)
        result->kind = HARNESS_FAULT;
}

static void run_board(program_runner *self, const shark_board *board, const run_options *options,
                      outcome *result) {
    if (options->deadline > 0 && now() > options->deadline) {
        result->kind = UNFINISHED;
        return;
    }
    bool warm = !options->fresh && self->build->warm && !self->owner->choice->cold;
    char text[SHARK_TEXT_SIZE];
    size_t size = shark_board_format(board, text);
    runner_limits limits = {{&options->seconds, NULL, self->base.limits.memory_mb * MEBIBYTE},
                            (size_t)OUTPUT_LIMIT_MB * MEBIBYTE,
                            options->deadline,
                            result->full_time && !warm ? self->stuck_signal : 0};
    g_autoptr(GError) problem = NULL;
    run_result run;
    result->fresh = !warm;
    result->boards++;
    if (runner_run(runner_for(self, warm, options->seed), text, size, limits, &run, &problem))
        judge(self, board, &run, result);
    else
        leave_unjudged(result, problem);
}

static void run_boards(subject *base, sequence calls, const run_options *options, outcome *result) {
    if (options->new_runner)
        stop_runners((program_runner *)base);
    result->kind = PASSED;
    for (step *at = calls.first; at; at = next_step(calls, at))
        for (uint32_t left = at->times; left > 0 && result->kind == PASSED; left--)
            run_board((program_runner *)base, &at->board, options, result);
}

static void close_runner(subject *base) {
    program_runner *self = (program_runner *)base;
    stop_runners(self);
    crash_reader_clear(&self->crashes);
    shared_memory_free(self->readings);
    g_free(self);
}

static char *what_it_gave(const outcome *result, const run_limits *limits) {
    switch (result->kind) {
    case WRONG_ANSWER:
        return g_strdup_printf("got %s", result->printed);
    case CRASH:
        return g_strdup_printf("got %s", result->signature.error);
    case TOO_SLOW:
        if (!result->full_time)
            return g_strdup("but it had not finished when the hunt was stopped");
        if (result->stalled)
            return g_strdup_printf("but it was still asleep or blocked after %g s",
                                   2 * limits->seconds);
        return g_strdup_printf("but it was still running after %g s of CPU time", limits->seconds);
    case OUT_OF_MEMORY:
        return g_strdup_printf("but it took over %zu MB of memory", limits->memory_mb);
    case OUTPUT_FLOOD:
        return g_strdup_printf("but it printed over %d MB to standard %s", OUTPUT_LIMIT_MB,
                               result->flooded_errors ? "error" : "output");
    case NO_OUTPUT:
        return g_strdup("got no output");
    default:
        return g_strdup_printf("got \"%s\", which is not a whole number", result->printed);
    }
}

static char *headline(const outcome *result, const run_limits *limits, bool of_one_board) {
    (void)of_one_board;
    if (result->kind == DEBUG_PRINTS)
        return g_strdup_printf("the last line, %d, is the right answer, but a judge also reads the "
                               "debug prints above it",
                               result->expected);
    g_autofree char *gave = what_it_gave(result, limits);
    return g_strdup_printf("expected %d, %s", result->expected, gave);
}

static const subject_kind program_kind = {.run = run_boards,
                                          .close = close_runner,
                                          .noun = "program",
                                          .owner = "Your",
                                          .errors_heading = "Its standard error:\n",
                                          .wrong_answer_name = "wrong-answer",
                                          .too_slow_name = "too-slow",
                                          .verb = "hunt",
                                          .tells_right_game = true,
                                          .headline = headline};

subject *program_subject(program *owner, program_build build, GError **error) {
    runnable *made = &owner->builds[build];
    g_mutex_lock(&made->lock);
    bool built = made->cold || build_native_again(owner, build, error);
    g_mutex_unlock(&made->lock);
    if (!built)
        return NULL;
    shared_memory *readings = NULL;
    if (build == INSTRUMENTED) {
        readings = shared_memory_new(sizeof(site_readings), error);
        if (!readings)
            return NULL;
    }
    const language *spoken = owner->language;
    bool sanitized = spoken->native && (build == SANITIZED || owner->choice->sanitize);
    program_runner *self = g_new0(program_runner, 1);
    self->owner = owner;
    self->build = made;
    self->readings = readings;
    self->crashes = (crash_reader){made->binary, owner->file, "clang"};
    self->stuck_signal = sanitized ? SIGABRT : spoken->stuck_signal;
    self->base = (subject){.kind = &program_kind,
                           .limits = made->limits,
                           .takes_seed = spoken->seed_variable && !g_getenv(spoken->seed_variable),
                           .words_before = build == SANITIZED ? " --sanitize --board" : " --board",
                           .words_after = owner->words_after,
                           .history = history_share(made->history)};
    return &self->base;
}

site_readings *program_readings(const subject *instrumented) {
    return ((const program_runner *)instrumented)->readings->bytes;
}
