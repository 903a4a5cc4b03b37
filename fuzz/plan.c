#include "plan.h"

#include "game/player.h"
#include "guard.h"
#include "shark_board.h"

#include <stdlib.h>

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

/* At least one input in this many runs on the sanitized build. */
enum { INPUTS_FOR_ONE_SANITIZED = 10 };

/* The likeliest cause of a leak that only the last check finds. */
static struct {
    solver_id solver;
    step call;
} last_to_keep_blocks;

static void log_call(solver_log *log, const shark_board *board, call_style style) {
    step *next = &log->history[log->steps % HISTORY_STEPS];
    next->times = 1;
    next->style = style;
    next->board.side = board->side;
    memcpy(next->board.cells, board->cells, (size_t)board->side * board->side);
    log->steps++;
}

static _Noreturn void finish_job(job_memory *job) {
    if (finish_calls(&job->status))
        job_stop_at_limit();
    const step *suspect = &last_to_keep_blocks.call;
    if (suspect->times > 0) {
        job->solver = last_to_keep_blocks.solver;
        log_call(&job->logs[job->solver], &suspect->board, suspect->style);
    }
    abort();
}

static solver_id solver_for_step(const job_memory *job, int focus) {
    if (focus != NO_SITE)
        return CORE_WITH_SITES;
    /* The boards that take a stamp round must all reach one build. */
    bool is_clangs_turn = !search_is_opening(&job->search) && job->inputs % 2;
    return solvers[CLANG_CORE] && (is_clangs_turn || !solvers[GCC_CORE]) ? CLANG_CORE : GCC_CORE;
}

input_plan plan_input(const shark_board *board) {
    job_memory *job = own_job()->job;
    if (!job_begin_input())
        finish_job(job);
    input_plan plan = {job->proposal};
    if (!job->has_proposal || !is_same_board(board, &plan.run.board))
        plan.run = (proposal){*board, FROM_ELSEWHERE, EVERY_SITE};
    job->has_proposal = false;

    bool is_full = is_full_check(&plan.run);
    for (solver_id id = 0; id < SOLVERS; id++)
        if (solvers[id] && (is_full || id == solver_for_step(job, plan.run.focus)))
            plan.solvers[plan.solver_count++] = id;
    plan.is_sanitized = is_full;
    plan.meets_reference = is_full || job->seconds.reference < reference_share * job->seconds.all;
    job->inputs_for[plan.solvers[0]]++;
    job->reference_inputs += plan.meets_reference;
    return plan;
}

static bool is_unmarked(bool *marks, int value, bool mark) {
    bool was_unmarked = !marks[value];
    marks[value] |= mark;
    return was_unmarked;
}

/* Whether the game has a value that no sanitized call has had. With `mark`, one is about to. */
static bool has_new_value(sanitized_values *seen, const shark_trace *game, bool mark) {
    bool is_new = is_unmarked(seen->meals, game->count, mark);
    int longest = 0;
    int total = 0;
    for (int meal = 0; meal < game->count; meal++) {
        int leg = game->meals[meal].distance;
        is_new |= is_unmarked(seen->legs, leg, mark);
        longest = leg > longest ? leg : longest;
        total += leg;
    }
    is_new |= is_unmarked(seen->longest_legs, longest, mark);
    return is_unmarked(seen->totals, total, mark) || is_new;
}

static bool needs_sanitizers(job_memory *job, const proposal *run, const shark_trace *game) {
    return job->sanitized_inputs * INPUTS_FOR_ONE_SANITIZED < job->inputs ||
           has_new_value(&job->sanitized, game, false) ||
           search_sets_record(own_job()->search, run, game->count);
}

bool has_call(input_plan *plan, int call, const shark_trace *game) {
    job_memory *job = own_job()->job;
    if (call < plan->solver_count + plan->run.repeats)
        return true;
    if (plan->is_sanitized) {
        has_new_value(&job->sanitized, game, true);
        return false;
    }
    plan->is_sanitized = needs_sanitizers(job, &plan->run, game);
    if (plan->is_sanitized)
        plan->solvers[plan->solver_count++] = SANITIZED_CORE;
    return plan->is_sanitized;
}

/* Most boards are run both ways. But the sites are read in the last call, and the opening's stamps
 * need an exact count of calls. */
static call_style style_of(const job_memory *job, const proposal *run, solver_id id) {
    if (id == FAST_PLAYER)
        return WITH_TRACE;
    if (id == CORE_WITH_SITES)
        return run->without_trace ? BOTH_WAYS : WITH_TRACE;
    if (id == SANITIZED_CORE || is_full_check(run) || !search_is_opening(&job->search))
        return BOTH_WAYS;
    return run->without_trace ? WITHOUT_TRACE : WITH_TRACE;
}

bool make_call(const input_plan *plan, int call, answer *out) {
    job_memory *job = own_job()->job;
    const proposal *run = &plan->run;
    solver_id id = plan->solvers[call > run->repeats ? call - run->repeats : 0];
    call_style style = style_of(job, run, id);
    solver_log *log = &job->logs[id];
    if (call > 0 && call <= run->repeats)
        log->history[(log->steps - 1) % HISTORY_STEPS].times++;
    else
        log_call(log, &run->board, style);
    job->solver = id;
    job->readings.focus = run->focus;
    job->sanitized_inputs += id == SANITIZED_CORE;

    core_build build = {solvers[id],
                        &job->status,
                        &log->memory_kb,
                        .readings = id == CORE_WITH_SITES ? &job->readings : NULL,
                        .is_sanitized = id == SANITIZED_CORE,
                        .ships = id == GCC_CORE || id == CLANG_CORE};
    shark_board input;
    fill_leftovers(&run->board, &input);
    bool within_limits = call_core(&build, style, &input, out);
    if (guard_saw_blocks_kept()) {
        last_to_keep_blocks.solver = id;
        last_to_keep_blocks.call = (step){1, style, run->board};
    }
    return within_limits;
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
