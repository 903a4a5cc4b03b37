#include "plan.h"

#include "game/player.h"
#include "shark_board.h"

/* The linker is given the core once for each build, under these names. A core that is meant for
 * one compiler lacks some. */
__attribute__((weak)) solver shark_solve_sanitized, shark_solve_gcc, shark_solve_clang,
    shark_solve_with_sites;

static solver *const solvers[SOLVERS] = {shark_solve_sanitized, shark_solve_gcc, shark_solve_clang,
                                         shark_solve_with_sites, player_solve};
static const char *const titles[SOLVERS] = {"the sanitized build", "the gcc -O2 build",
                                            "the clang -O2 build", "the instrumented build",
                                            "sharkfuzz's own second solver"};

/* The reference also meets steps of the search, whenever it has had less of the time than this. */
static const double reference_share = 0.15;

static solver_id solver_for_step(const job_memory *job, int focus) {
    if (focus != NO_SITE)
        return CORE_WITH_SITES;
    /* The boards that take a stamp round must all reach one build. */
    bool is_clangs_turn = !search_is_opening(&job->search) && job->inputs % 2;
    return solvers[CLANG_CORE] && (is_clangs_turn || !solvers[GCC_CORE]) ? CLANG_CORE : GCC_CORE;
}

input_plan plan_input(const shark_board *board) {
    job_begin_input();
    job_memory *job = own_job()->job;
    input_plan plan = {job->proposal};
    if (!job->has_proposal || !is_same_board(board, &plan.run.board))
        plan.run = (proposal){*board, FROM_ELSEWHERE, EVERY_SITE};
    job->has_proposal = false;

    bool is_full = is_full_check(&plan.run);
    for (solver_id id = 0; id < SOLVERS; id++)
        if (solvers[id] && (is_full || id == solver_for_step(job, plan.run.focus)))
            plan.solvers[plan.solver_count++] = id;
    plan.calls = plan.solver_count + plan.run.repeats;
    plan.meets_reference = is_full || job->seconds.reference < reference_share * job->seconds.all;
    job->inputs_for[plan.solvers[0]]++;
    job->reference_inputs += plan.meets_reference;
    return plan;
}

static void log_call(solver_log *log, const shark_board *board, bool once, bool is_repeat) {
    if (is_repeat) {
        log->history[(log->steps - 1) % HISTORY_STEPS].times++;
        return;
    }
    step *next = &log->history[log->steps % HISTORY_STEPS];
    next->times = 1;
    next->once = once;
    next->board.side = board->side;
    memcpy(next->board.cells, board->cells, (size_t)board->side * board->side);
    log->steps++;
}

bool make_call(const input_plan *plan, int call, answer *out) {
    job_memory *job = own_job()->job;
    const proposal *run = &plan->run;
    solver_id id = plan->solvers[call % plan->solver_count];
    /* A program calls the core with no trace, so most boards are run both ways. The sites are read
     * in the last call, and the stamps need an exact count. */
    bool is_opening = search_is_opening(&job->search) && !is_full_check(run);
    bool once = id == CORE_WITH_SITES ? !run->without_trace : is_opening || id == FAST_PLAYER;
    log_call(&job->logs[id], &run->board, once, call >= plan->solver_count);
    job->solver = id;
    job->readings.focus = run->focus;

    shark_board input;
    fill_leftovers(&run->board, &input);
    return call_core((core_call){solvers[id], &job->status, &job->logs[id].memory_kb,
                                 id == CORE_WITH_SITES ? &job->readings : NULL, once,
                                 id == SANITIZED_CORE},
                     &input, out);
}

void report_failure(const shark_board *board, const answer *got) {
    job_memory *job = own_job()->job;
    char text[SHARK_TEXT_SIZE];
    shark_board_format(board, text);
    fprintf(stderr, "\nFailure of %s on this board:\n%s", titles[job->solver], text);
    if (job->status.failure == FAILED_LEAK || job->status.failure == FAILED_MEMORY)
        return;
    job->wrong = *got;
    job->status.failure = FAILED_MISMATCH;
    comparison games;
    compare_answer(board, got, &games);
    comparison_print(stderr, &games, "core");
}
