#include "target/check.h"

#include "shark_board.h"
#include "target/guard.h"
#include "target/sites.h"
#include "target/tally.h"

#include <unistd.h>

/* What an engine and the tally hold beside the core, so that the probe agrees with a verdict. */
enum { ENGINE_MEMORY_MB = 128 };

static void call_core(solver *core, const shark_board *board, bool once, answer *out) {
    job_tally *job = tally_of_job();
    /* AFL++ starts another process when one ends. It must not write over the evidence. */
    for (; job->in_call || job->disagreed; pause())
        job->died = job->in_call;

    step *entry = &job->history[job->boards % HISTORY_STEPS];
    fill_leftovers(board, &entry->board);
    entry->once = once;
    entry->times = 1;
    job->watched[job->boards % HISTORY_STEPS] = core != shark_solve;
    job->boards++;
    job->in_call = true;
    ask_core(core, &entry->board, once, out);
    guard_after_call(CORE_MEMORY_MB + ENGINE_MEMORY_MB, false, &job->checking_leaks);
    job->in_call = false;
}

static void consult_reference(const shark_board *board, const answer *core) {
    comparison games;
    difference how = compare_answer(board, core, &games);
    if (how == AGREE || tally_of_campaign()->known_differences >> how & 1)
        return;
    char text[SHARK_TEXT_SIZE];
    shark_board_format(board, text);
    fprintf(stderr, "\nMismatch on this board:\n%s", text);
    comparison_print(stderr, &games, "core");
    tally_of_job()->wrong = *core;
    tally_of_job()->disagreed = true;
    give_up();
}

void check_input(const shark_board *board) {
    answer core;
    call_core(shark_solve, board, false, &core);
    consult_reference(board, &core);
}

int screen_board(const shark_board *board, int focus) {
    answer core;
    bool watched = focus != NO_SITE && own_site_count() > 0;
    if (watched)
        wake_own_sites(focus);
    call_core(watched ? shark_solve_watched : shark_solve, board, true, &core);
    if (compare_with_player(board, &core) == AGREE)
        return core.trace.count;
    consult_reference(board, &core);
    return SHARK_MAX_CELLS;
}
