#include "bench/bench.h"

#include "bench/timing.h"
#include "bench/workloads.h"
#include "corpus/replay.h"
#include "os/parts.h"
#include "report/report.h"
#include "triage/triage.h"

#include <math.h>

typedef struct {
    core *cores[CONTENDERS];
    char *names[CONTENDERS];
    subject *probes[CONTENDERS];
    sequence boards; /* some of each kind, to check the cores on */
    timing timings[BOARD_KINDS];
} contest;

typedef struct {
    subject *tested;
    finding *found;
} check;

static bool keep_failure(sequence calls, const outcome *failure, const board_file *file,
                         void *context) {
    (void)file;
    check *self = context;
    self->found = triage(self->tested, calls, failure, (triage_options){0});
    return false;
}

static exit_status report_wrong_core(const contest *self, int which, finding *found) {
    g_autofree char *report = report_of(found);
    say("%s\n\n%s is wrong, so nothing was timed.", g_strchomp(report), self->names[which]);
    annotate(found);
    finding_free(found);
    return EXIT_FINDING;
}

/* The corpus on every build, and then boards like those that it is timed on. */
static exit_status check_core(contest *self, int which, const GPtrArray *corpus, GError **error) {
    core *tested = self->cores[which];
    g_autoptr(GPtrArray) subjects = core_subjects(tested, error);
    build_kind timed = core_has_build(self->cores[TESTED], BUILD_GCC) ? BUILD_GCC : BUILD_CLANG;
    self->probes[which] = subjects ? core_subject(tested, timed, error) : NULL;
    if (!self->probes[which])
        return status_of(false, false);
    check state = {0};
    for (guint i = 0; i < subjects->len && !state.found; i++) {
        state.tested = subjects->pdata[i];
        if (!replay_in_batches(state.tested, corpus, (batch_replay){0, NULL, keep_failure, &state},
                               error))
            return status_of(false, false);
    }
    if (state.found)
        return report_wrong_core(self, which, state.found);
    outcome result;
    subject_run(state.tested, self->boards, (run_options){0}, &result);
    if (has_verdict(&result, error) && has_failed(&result))
        keep_failure(self->boards, &result, NULL, &state);
    return state.found ? report_wrong_core(self, which, state.found) : status_of(false, !*error);
}

/* Noise seldom lifts nearly every round, and hardly ever does so twice. */
static bool time_kind(contest *self, int kind, double max_slowdown, GError **error) {
    timing *result = &self->timings[kind];
    if (!time_in_turn(self->probes, &board_kinds[kind], 1, result, error))
        return false;
    if (max_slowdown > 0 && result->least > max_slowdown)
        return time_in_turn(self->probes, &board_kinds[kind], 2, result, error);
    return true;
}

static void print_table(const contest *self) {
    say("New: %s\nOld: %s\nBoth are right. Times are of %s with no trace; a ratio is new over "
        "old, so under 1 is faster.\n",
        self->names[TESTED], self->names[AGAINST], self->probes[TESTED]->build_title);
    say("| %-14s | %10s | %10s | %7s | %-15s |\n|---|--:|--:|--:|---|", "Boards", "New, us",
        "Old, us", "Ratio", "Spread");
    double logs = 0;
    for (int kind = 0; kind < BOARD_KINDS; kind++) {
        const timing *result = &self->timings[kind];
        int side = board_kinds[kind].side;
        g_autofree char *name = g_strdup_printf("%s %dx%d", board_kinds[kind].name, side, side);
        g_autofree char *spread = g_strdup_printf("%#.3g to %#.3g", result->least, result->most);
        say("| %-14s | %10.2f | %10.2f | %#7.3g | %-15s |", name, result->seconds[TESTED] * 1e6,
            result->seconds[AGAINST] * 1e6, result->ratio, spread);
        logs += log(result->ratio);
    }
    say("\nOver all kinds the ratio is %#.3g, as a geometric mean.", exp(logs / BOARD_KINDS));
}

static double loss_of(const timing *result) {
    return result->worst_seconds[TESTED] - result->worst_seconds[AGAINST];
}

static void print_worst_board(const contest *self) {
    const timing *worst = self->timings;
    for (const timing *next = self->timings; next < self->timings + BOARD_KINDS; next++)
        if (loss_of(next) > loss_of(worst))
            worst = next;
    g_autofree char *text = text_of(SINGLE(worst->worst_board));
    say("The new core %s on this board, with %.2f us against %.2f us:\n\n%s",
        loss_of(worst) > 0 ? "lost most" : "lost on no board. It gained least",
        worst->worst_seconds[TESTED] * 1e6, worst->worst_seconds[AGAINST] * 1e6, g_strchomp(text));
}

static bool is_too_slow(const contest *self, double max_slowdown) {
    bool too_slow = false;
    for (int kind = 0; kind < BOARD_KINDS && max_slowdown > 0; kind++) {
        const timing *result = &self->timings[kind];
        if (result->least <= max_slowdown)
            continue;
        say("%sToo slow on %s boards of N=%d: a ratio of %#.3g, against --max-slowdown %g.",
            too_slow ? "" : "\n", board_kinds[kind].name, board_kinds[kind].side, result->ratio,
            max_slowdown);
        too_slow = true;
    }
    return too_slow;
}

static exit_status run(contest *self, double max_slowdown, GError **error) {
    g_autofree char *own = own_corpus();
    g_autoptr(GPtrArray) corpus = boards_load_named((char *[]){own, NULL}, error);
    if (!corpus)
        return EXIT_UNTESTED;
    boards_sort(corpus);
    for (int which = 0; which < CONTENDERS; which++) {
        exit_status status = check_core(self, which, corpus, error);
        if (status != EXIT_CLEAN)
            return status;
    }
    for (int kind = 0; kind < BOARD_KINDS; kind++) {
        if (progress_is_due())
            show_progress("timing, %d of %d kinds of board done", kind, BOARD_KINDS);
        const timing *result = &self->timings[kind];
        if (!time_kind(self, kind, max_slowdown, error))
            return result->found ? report_wrong_core(self, result->at_fault, result->found)
                                 : status_of(false, false);
    }
    print_table(self);
    print_worst_board(self);
    return status_of(is_too_slow(self, max_slowdown), true);
}

exit_status bench_run(const bench_plan *plan, GError **error) {
    contest self = {{plan->tested, plan->against}};
    catch_interrupts();
    for (int which = 0; which < CONTENDERS; which++)
        self.names[which] = core_title(self.cores[which]);
    rng random = {0};
    for (int kind = 0; kind < BOARD_KINDS; kind++)
        add_boards_of_kind(&self.boards, &board_kinds[kind], board_kinds[kind].boards, &random);
    exit_status status = run(&self, plan->max_slowdown, error);
    for (int which = 0; which < CONTENDERS; which++) {
        subject_free(self.probes[which]);
        g_free(self.names[which]);
    }
    sequence_clear(&self.boards);
    return status;
}
