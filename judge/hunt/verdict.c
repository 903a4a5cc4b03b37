/* How a hunt ends: its report, or what a clean one was worth. */
#include "hunt/progress.h"

#include "report/report.h"
#include "report/summary.h"

#include <math.h>

static char *on_one_line(const shark_board *board) {
    return g_strdelimit(g_strchomp(text_of(SINGLE(*board))), "\n", ' ');
}

static char *describe_warning(const finding *warning, const finding *found) {
    g_autofree char *board = text_of(SINGLE(*finding_board(warning)));
    const char *place = warning->failure.signature.place;
    bool same = found && shark_board_compare(finding_board(warning), finding_board(found)) == 0;
    return g_strdup_printf(
        "Under the sanitizers it has an error%s%s, on %s%s%s", *place ? " at " : "", place,
        same ? "the same board:\n" : "this board:\n", same ? "" : board, warning->failure.errors);
}

/* The path of a file with the board; or, if there is none and no folder for one, the board. */
static char *show_board(const hunt *self, workspace *space, const char *name,
                        const shark_board *board) {
    for (guint i = 0; !space && i < self->corpus->len; i++)
        if (shark_board_compare(board_in(self->corpus->pdata[i]), board) == 0)
            return g_strdup(((board_file *)self->corpus->pdata[i])->path);
    if (!space)
        return on_one_line(board);
    g_autofree char *text = text_of(SINGLE(*board));
    return write_own_file(space->files, name, text, NULL) ? workspace_path(space, name)
                                                          : on_one_line(board);
}

static void report_costs(const hunt *self, workspace *space) {
    const run_limits *allowed = &self->judge->limits;
    g_autofree char *slowest = show_board(self, space, "slowest.in", &self->slowest.board);
    g_autofree char *largest = show_board(self, space, "peak-memory.in", &self->largest.board);
    say("Slowest run: %.3f s of the %g s allowed, on a board of N=%d:\n  %s\n"
        "Peak memory: %.1f MB of the %zu MB allowed, on a board of N=%d:\n  %s",
        self->slowest.amount, allowed->seconds, self->slowest.board.side, slowest,
        self->largest.amount / MEBIBYTE, allowed->memory_mb, self->largest.board.side, largest);
}

static void report_no_failure(hunt *self, workspace *space) {
    guint given = self->corpus->len;
    if (self->plan->boards && self->tried == 1 && given == 1)
        say("Right answer on this board: %d.", self->worst.expected);
    else if (self->plan->boards && self->tried == given)
        say("Right answers on all %u boards.", given);
    if (self->plan->boards)
        return;
    g_autofree char *tried = grouped(self->tried);
    g_autofree char *best = records_in_words(self->reached);
    if (interrupted()) {
        say("Interrupted, with no counterexample in %s boards.", tried);
        return;
    }
    g_autofree char *new_ones = grouped(self->tried - MIN(given, self->tried));
    g_autofree char *time =
        self->plan->runs > 0 ? g_strdup("") : g_strdup_printf(" in %g s", self->plan->seconds);
    say("No counterexample found.\nTried %s boards: all %u of the corpus, and %s new ones%s "
        "from seed %" G_GUINT64_FORMAT ".\nTheir games had %s.",
        tried, given, new_ones, time, self->plan->seed, best);
    report_costs(self, space);
    say("That is evidence, not proof; a %s tries more.",
        self->plan->runs > 0 ? "larger --runs" : "longer --time");
}

static bool publish_finding(hunt *self, workspace **space, finding *found, GError **error) {
    g_autoptr(finding) owned = found;
    g_autofree char *tried = grouped(self->tried);
    if (found->failure.kind == DEBUG_PRINTS && !found->remark)
        found->remark = g_strdup_printf("Apart from that, %s board%s showed nothing wrong.\n",
                                        tried, plural(self->tried));
    /* Not the current folder by default, which is likely the author's own. */
    g_autofree char *temporary =
        *space || self->plan->boards ? NULL : g_dir_make_tmp("sharkfuzz-hunt-XXXXXX", error);
    if (temporary)
        *space = workspace_open(temporary, "hunt", error);
    if (*space) {
        (*space)->seed = self->plan->seed;
        return workspace_publish(*space, g_steal_pointer(&owned), error);
    }
    g_autofree char *report = report_of(found);
    say("%s", g_strchomp(report));
    annotate(found);
    return true;
}

static void fill_summary(const hunt *self, workspace *space, const char *warning) {
    space->seed = self->plan->seed;
    space->executions = self->tried;
    for (int goal = 0; goal < FIRST_NUMBER; goal++)
        if (has_record(self->reached, goal))
            records_offer_board(space->best, &self->reached->boards[goal]);
    json_object_update_new(
        space->extra,
        json_pack("{sb sf sf so}", "warm",
                  self->solution && program_has_warm_runner(self->solution) && !self->plan->boards,
                  "slowest_seconds", round(self->slowest.amount * 1e6) / 1e6, "peak_memory_mb",
                  round(self->largest.amount / MEBIBYTE * 10) / 10, "warnings",
                  warning ? json_pack("[o]", json_text(warning)) : json_array()));
}

exit_status conclude(hunt *self, workspace **space, finding *found, GError **error) {
    exit_status status = status_of(found, !*error);
    if (status == EXIT_CLEAN && self->tried == 0) {
        refuse(error, "no board was tried in that time");
        status = EXIT_UNTESTED;
    }
    self->closing = status != EXIT_CLEAN;
    g_autoptr(finding) unsafe = finish_sanitizing(self, found);
    g_autofree char *warning = unsafe ? describe_warning(unsafe, found) : NULL;
    if (status == EXIT_CLEAN && interrupted())
        status = EXIT_INTERRUPTED;
    if (found) {
        g_clear_error(error);
        found->remark = g_strdup(warning);
        publish_finding(self, space, found, error);
    } else if (self->judge && status != EXIT_UNTESTED) {
        if (warning)
            note(
                "warning: its answers are right here, but another compiler may not be so kind.\n%s",
                warning);
        report_no_failure(self, *space);
    }
    if (!*space)
        return status;
    fill_summary(self, *space, warning);
    return summarize(*space, status, NULL, error);
}
