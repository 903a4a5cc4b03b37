/* Ends a hunt with its report, or with what a clean one was worth. */
#include "hunt/progress.h"

static char *describe_warning(const finding *warning, const finding *found) {
    const char *place = warning->failure.signature.place;
    bool same = found && is_same_board(finding_board(warning), finding_board(found));
    return formatted("Under the sanitizers it has an error%s%s, on %s%s%s", *place ? " at " : "",
                     place, same ? "the same board:\n" : "this board:\n",
                     same ? "" : text_of(SINGLE(*finding_board(warning))), warning->failure.errors);
}

/* Returns the path of a file with the board; or the board itself, if there can be no such file. */
static const char *show_board(const hunt *self, const char *name, const shark_board *board) {
    if (self->space && write_own_file(self->space->files, name, text_of(SINGLE(*board)), NULL))
        return workspace_path(self->space, name);
    FOR_EACH (const board_file, file, self->corpus)
        if (is_same_board(board_in(file), board))
            return file->path;
    return board_on_one_line(board);
}

static void report_clean_search(const hunt *self) {
    const run_plan *plan = self->plan;
    const run_limits *allowed = &self->judge->limits;
    say("No counterexample found.\nTried %s boards: all %u of the corpus, and %s new ones%s from "
        "seed %" G_GUINT64_FORMAT ".\nTheir games had %s.",
        grouped(self->tried), self->corpus->len,
        grouped(self->tried - MIN(self->corpus->len, self->tried)),
        plan->runs > 0 ? "" : formatted(" in %g s", plan->seconds), plan->seed,
        records_in_words(self->reached));
    say("Slowest run: %.3f s of the %g s allowed, on a board of N=%d:\n  %s", self->slowest.amount,
        allowed->seconds, self->slowest.board.side,
        show_board(self, "slowest.in", &self->slowest.board));
    say("Peak memory: %.1f MB of the %zu MB allowed, on a board of N=%d:\n  %s",
        self->largest.amount / (double)MEBIBYTE, allowed->memory_mb, self->largest.board.side,
        show_board(self, "peak-memory.in", &self->largest.board));
    say("That is evidence, not proof; a %s tries more.",
        plan->runs > 0 ? "larger --runs" : "longer --time");
}

static void report_no_failure(const hunt *self, const char *warning) {
    if (warning)
        note("warning: its answers are right here, but another compiler may not be so kind.\n%s",
             warning);
    if (!self->plan->paths && interrupted())
        say("Interrupted, with no counterexample in %s boards.", grouped(self->tried));
    else if (!self->plan->paths)
        report_clean_search(self);
    else if (self->tried == 1 && self->corpus->len == 1)
        say("Right answer on this board: %d.", self->worst.expected);
    else if (self->tried == self->corpus->len)
        say("Right answers on all %u boards.", self->corpus->len);
}

static void report_finding(hunt *self, finding *found, const char *warning, GError **error) {
    g_clear_error(error);
    found->remark = warning;
    if (found->failure.kind == DEBUG_PRINTS && !warning)
        found->remark = formatted("Apart from that, %s board%s showed nothing wrong.\n",
                                  grouped(self->tried), plural(self->tried));
    /* The current folder is likely the author's own, so it is not the default. */
    if (!self->space && !self->plan->paths) {
        self->plan->out = arena_text(g_dir_make_tmp("sharkfuzz-hunt-XXXXXX", error));
        self->space = self->plan->out ? workspace_open(self->plan, error) : NULL;
    }
    if (self->space) {
        workspace_save_finding(self->space, found, error);
        return;
    }
    print_report(found);
    finding_free(found);
}

exit_status conclude(hunt *self, finding *found, GError **error) {
    if (!found && !*error && !interrupted() && self->tried == 0)
        refuse(error, "no board was tried in that time");
    self->closing = status_of(found, !*error) != EXIT_CLEAN;
    g_autoptr(finding) unsafe = finish_sanitizing(self, found);
    const char *warning = unsafe ? describe_warning(unsafe, found) : NULL;
    exit_status status = status_of(found, !*error);
    if (found)
        report_finding(self, found, warning, error);
    else if (self->judge && status != EXIT_UNTESTED)
        report_no_failure(self, warning);
    if (!self->space)
        return status;

    self->space->executions = self->tried;
    self->space->best = self->reached;
    add_keys(self->space, "{sb so so so}", "warm",
             self->solution && has_warm_runner(self->solution) && !self->plan->paths,
             "slowest_seconds", json_rounded(self->slowest.amount, 6), "peak_memory_mb",
             json_rounded(self->largest.amount / (double)MEBIBYTE, 1), "warnings",
             json_words((GStrv)WORDS(warning)));
    return summarize(self->space, status, NULL, error);
}
