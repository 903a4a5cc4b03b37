#include "target.h"

/* The linker is given the core once for each build, under these names. A core that is meant for one
 * compiler lacks some. */
__attribute__((weak)) solver shark_solve_sanitized, shark_solve_gcc, shark_solve_clang,
    shark_solve_with_sites;

static solver *const solvers[SOLVERS] = {shark_solve_sanitized, shark_solve_gcc, shark_solve_clang,
                                         shark_solve_with_sites, fast_solve};
static const char *const titles[SOLVERS] = {"the sanitized build", "the gcc -O2 build",
                                            "the clang -O2 build", "the instrumented build",
                                            "sharkfuzz's own fast solver"};

/* The reference is the oracle of a quick check too, whenever it has had less than this share of the
 * time. */
static const double reference_share = 0.1;

/* At least one input in this many runs on the sanitized build. */
enum { INPUTS_FOR_ONE_SANITIZED = 10 };

/* This call is the likeliest cause of a leak that only the last check finds. */
static struct {
    solver_id solver;
    step call;
} last_to_keep_blocks;

static void log_call(solver_log *log, step call) {
    log->history[log->steps % HISTORY_STEPS] = call;
    log->steps++;
}

static _Noreturn void finish_job(job_memory *job) {
    if (passes_last_leak_check(&job->status))
        job_await_end(&job->at_limit);
    if (last_to_keep_blocks.call.times > 0) {
        job->solver = last_to_keep_blocks.solver;
        log_call(&job->logs[job->solver], last_to_keep_blocks.call);
    }
    abort();
}

static solver_id build_for_quick_check(const job_memory *job, const proposal *input) {
    /* Only this build shows the engine its edges. */
    if (input->from == ENGINES_CHOICE || input->from == FROM_ENGINE)
        return SANITIZED_CORE;
    if (input->enabled_sites != NO_SITE)
        return CORE_WITH_SITES;
    /* A visit stamp wraps around only if one build gets all the calls of the deterministic
     * stage. */
    bool is_clangs_turn = !in_deterministic_stage(&job->search) && job->inputs % 2;
    return solvers[CLANG_CORE] && (is_clangs_turn || !solvers[GCC_CORE]) ? CLANG_CORE : GCC_CORE;
}

input_plan plan_input(const shark_board *board) {
    job_memory *job = own_job()->job;
    if (!job_begin_input())
        finish_job(job);
    input_plan plan = {job->proposal};
    /* AFL++'s own stages make thousands of inputs unasked, which full checks would take many
     * seconds over. It also runs a proposal again if it keeps it, and must then see all its
     * features. */
    bool was_proposed = is_same_board(board, &job->proposal.board);
    bool is_unasked = job->past_seeds && !was_proposed && job->proposal.from != FROM_ENGINE;
    if (!job->has_proposal || !was_proposed)
        plan.input = (proposal){*board, FROM_ENGINE, is_unasked ? NO_SITE : EVERY_SITE};
    job->has_proposal = false;

    bool is_full = is_full_check(&plan.input);
    for (solver_id id = 0; id < SOLVERS; id++)
        if (solvers[id] && (is_full || id == build_for_quick_check(job, &plan.input)))
            plan.solvers[plan.solver_count++] = id;
    plan.is_sanitized = plan.solvers[0] == SANITIZED_CORE;
    plan.uses_reference = is_full || job->seconds.reference < reference_share * job->seconds.all;
    job->full_checks += is_full;
    job->inputs_for[plan.solvers[0]]++;
    job->reference_inputs += plan.uses_reference;
    return plan;
}

/* Returns whether the game has a value that no earlier game had. */
static bool count_values(seen_values *seen, const answer *game) {
    bool is_new = seen->meals[game->trace.count]++ == 0;
    int longest = 0;
    for (int meal = 0; meal < game->trace.count; meal++) {
        int leg = game->trace.meals[meal].distance;
        is_new |= seen->legs[leg]++ == 0;
        longest = leg > longest ? leg : longest;
    }
    is_new |= seen->longest_legs[longest]++ == 0;
    return seen->totals[game->total]++ == 0 || is_new;
}

bool plan_has_call(input_plan *plan, int call, const answer *game) {
    job_memory *job = own_job()->job;
    if (call < plan->solver_count + plan->input.repeats)
        return true;
    bool needs_sanitizers = count_values(&job->seen, game) ||
                            job->sanitized_inputs * INPUTS_FOR_ONE_SANITIZED < job->inputs;
    if (plan->is_sanitized ||
        !(needs_sanitizers ||
          search_sets_record(own_job()->search, &plan->input, game->trace.count)))
        return false;
    plan->is_sanitized = true;
    plan->solvers[plan->solver_count++] = SANITIZED_CORE;
    return true;
}

/* Most boards are run with a trace and without. But the sites are read in the last call, and the
 * deterministic stage needs an exact count of calls. */
static call_style call_style_for(const job_memory *job, const proposal *input, solver_id id) {
    if (id == FAST_SOLVER)
        return WITH_TRACE;
    if (id == CORE_WITH_SITES)
        return input->without_trace ? BOTH_WAYS : WITH_TRACE;
    if (id == SANITIZED_CORE || is_full_check(input) || !in_deterministic_stage(&job->search))
        return BOTH_WAYS;
    return input->without_trace ? WITHOUT_TRACE : WITH_TRACE;
}

bool plan_make_call(const input_plan *plan, int call, answer *out) {
    job_memory *job = own_job()->job;
    const proposal *input = &plan->input;
    solver_id id = plan->solvers[call > input->repeats ? call - input->repeats : 0];
    call_style style = call_style_for(job, input, id);
    solver_log *log = &job->logs[id];
    if (call > 0 && call <= input->repeats)
        log->history[(log->steps - 1) % HISTORY_STEPS].times++;
    else
        log_call(log, (step){1, style, input->board});
    job->solver = id;
    job->readings.enabled_sites = input->enabled_sites;
    job->sanitized_inputs += id == SANITIZED_CORE;

    core_build build = {solvers[id],
                        &job->status,
                        &log->memory_kb,
                        .readings = id == CORE_WITH_SITES ? &job->readings : NULL,
                        .is_sanitized = id == SANITIZED_CORE,
                        .ships = id == GCC_CORE || id == CLANG_CORE};
    bool within_limits = call_core(&build, style, &input->board, out);
    if (guard_saw_blocks_kept()) {
        last_to_keep_blocks.solver = id;
        last_to_keep_blocks.call = (step){1, style, input->board};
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
    job->status.wrong = *got;
    job->status.failure = FAILED_MISMATCH;
    comparison games;
    compare_answer(board, got, &games);
    comparison_print(stderr, &games, "core");
}
