#include "trial.h"

#include "parts.h"
#include "report/excerpt.h"
#include "sanitizers.h"
#include "shrink.h"
#include "system/status.h"

#include <math.h>
#include <string.h>

/* The core needs microseconds, so even the short limit, for shrinking a hang, is ample. */
static const double hang_seconds = 1, short_hang_seconds = 0.02, symbolizer_seconds = 20;

/* A bound on shrinking that, unlike a clock, gives the same board every time. */
enum { SHRINK_BUDGET = 5000, RUNS_A_SECOND = 1000 };

static const char stale_answer[] = "stale-answer";

static runner probe_runner(const char *sanitizer, bool symbolize) {
    runner probe = {.warm = true, .memory_limit = (size_t)CORE_MEMORY_MB * MEBIBYTE};
    words_add(&probe.program.arguments,
              find_tool(text_of("probe-%s", sanitizer).s, "clang and libclang-rt-dev").s);
    set_sanitizer_options(&probe.program, symbolize, true);
    return probe;
}

core_probe probe_open(const char *sanitizer) {
    sanitizer = sanitizer ? sanitizer : "address";
    check_sanitizer(sanitizer);
    return (core_probe){sanitizer, probe_runner(sanitizer, false), probe_runner(sanitizer, true)};
}

void probe_close(core_probe *probe) {
    runner_stop(&probe->quiet);
    runner_stop(&probe->verbose);
}

static bool fail(trial *result, const char *kind, const char *cause) {
    result->kind = kind;
    snprintf(result->cause, sizeof result->cause, "%.60s", cause);
    return true;
}

static bool judge_reply(const shark_board *board, const tail *output, bool screen, trial *result) {
    probe_reply reply;
    memcpy(&reply, output->bytes + output->size - sizeof reply, sizeof reply);
    memcpy(result->edges, reply.edges, sizeof reply.edges);
    if (screen && player_agrees(board, &reply.core))
        return false;
    result->compared = true;
    switch (compare_answer(board, &reply.core, &result->outcome)) {
    case AGREE:
        return false;
    case PLAYER_DIFFERS:
        return fail(result, "harness-fault", "the fast player and the reference disagree");
    default:
        return fail(result, "mismatch", "the core and the reference disagree");
    }
}

static bool try_within(core_probe *probe, const shark_board *board, double seconds, bool screen,
                       trial *result) {
    run_result run;
    runner_run(&probe->quiet, board, seconds, &run);
    *result = (trial){0};
    if (run.ending == RUN_INTERRUPTED)
        return false;
    text cause = crash_cause(&run);
    if (run.ending == RUN_OUT_OF_MEMORY || strcmp(cause.s, "allocation-size-too-big") == 0)
        return fail(result, "out-of-memory",
                    text_of("the core takes over %d MB", CORE_MEMORY_MB).s);
    if (run.ending != RUN_ENDED)
        return fail(result, "hang", text_of("the core does not return in %g s", hang_seconds).s);
    if (run.status != 0 || run.output.size < sizeof(probe_reply))
        return fail(result, "crash", cause.s);
    return judge_reply(board, &run.output, screen, result);
}

bool try_core(core_probe *probe, const shark_board *board, trial *result) {
    return try_within(probe, board, hang_seconds, false, result);
}

bool try_file(core_probe *probe, const board_file *file, trial *result) {
    if (try_core(probe, &file->board, result))
        return true;
    int total = result->outcome.expected.total;
    if (!result->compared || file->answer == NO_ANSWER || file->answer == total)
        return false;
    return fail(result, stale_answer,
                text_of("the .out file says %d, but both solvers give %d", file->answer, total).s);
}

typedef struct {
    core_probe *probe;
    trial failure;
    double seconds;
    int budget;
} shrinking;

static shrink_reply fails_alike(const shark_board *candidate, void *context) {
    shrinking *self = context;
    if (self->budget <= 0 || interrupted())
        return SHRINK_STOP;
    trial result;
    bool screen = self->failure.outcome.result != PLAYER_DIFFERS;
    bool failed = try_within(self->probe, candidate, self->seconds, screen, &result);
    bool runaway = failed && !result.compared && strcmp(result.kind, "crash") != 0;
    self->budget -= runaway ? (int)(fmin(self->seconds, 0.25) * RUNS_A_SECOND) : 1;
    /* A wrong total must stay one, since the total is all that a judge sees. */
    if (!failed || strcmp(result.cause, self->failure.cause) != 0 ||
        (self->failure.outcome.result == TOTALS_DIFFER && result.outcome.result != TOTALS_DIFFER))
        return SHRINK_REJECT;
    self->failure = result;
    return SHRINK_ACCEPT;
}

void shrink_failure(core_probe *probe, shark_board *board, const trial *failure) {
    if (failure->kind == stale_answer)
        return;
    bool needs_time =
        strcmp(failure->kind, "out-of-memory") == 0 || strcmp(failure->cause, "memory-leak") == 0;
    const double limits[] = {needs_time ? hang_seconds : short_hang_seconds, hang_seconds};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        shrinking state = {probe, *failure, limits[i], SHRINK_BUDGET};
        shark_board small = *board;
        shrink_board(&small, fails_alike, &state);
        /* The short limit can mistake a slow run for a hang; then the full one has to do. */
        trial again;
        if (try_core(probe, &small, &again) && strcmp(again.cause, failure->cause) == 0) {
            *board = small;
            return;
        }
    }
}

finding describe_failure(core_probe *probe, const board_file *file, const trial *failure) {
    finding found = {.kind = failure->kind,
                     .board = file->board,
                     .original = file->board,
                     .reproduced = true,
                     .headline = text_of("%s", failure->cause)};
    trial again;
    if (strcmp(failure->kind, "crash") == 0) {
        run_result run;
        runner_run(&probe->verbose, &file->board, symbolizer_seconds, &run);
        found.details = error_excerpt(&run.errors);
    } else if (failure->compared && try_core(probe, &file->board, &again) && again.compared) {
        finding_add_comparison(&found, &again.outcome);
    }
    return found;
}

text probe_command(const core_probe *probe, const char *verb, const char *path) {
    bool usual = strcmp(probe->sanitizer, "address") == 0;
    bool looks_like_option = path[0] == '-' && path[1];
    return text_of("%s %s%s %s%s", own_command().s, verb, usual ? "" : " --sanitizer memory",
                   looks_like_option ? "./" : "", shell_word(path).s);
}
