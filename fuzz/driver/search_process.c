#include "driver/search_process.h"

#include "clock.h"
#include "driver/fork_server.h"
#include "driver/job.h"
#include "driver/own_sites.h"
#include "search/search.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

/* Screens an answer against the fast player, and asks the reference only about a difference. */
static int check(const shark_board *board, const answer *core) {
    if (compare_with_player(board, core) == AGREE)
        return core->trace.count;
    comparison games;
    if (compare_answer(board, core, &games) == PLAYER_DIFFERS || is_new_mismatch(&games)) {
        report_mismatch(board, &games);
        abort();
    }
    return games.expected.trace.count;
}

/* A program calls the build that ships with no trace, so each board is run both ways. */
static int run_shipping(const shark_board *board, void *context) {
    (void)context;
    answer core;
    run_core(shark_solve, board, &core);
    return check(board, &core);
}

static int run_sanitized(const shark_board *board, void *context) {
    bool once = !rng_one_in(context, WITHOUT_TRACE_ODDS);
    answer core;
    run_core_as((core_call){.core = shark_solve, .once = once}, board, &core);
    return check(board, &core);
}

/* The sites are cleared before each call, so they are left with the numbers of the last. */
static void clear_sites(void) {
    sites_begin_run(&own_job()->job->readings);
}

static int run_instrumented(const shark_board *board, void *context) {
    (void)context;
    site_readings *readings = &own_job()->job->readings;
    core_call how = {
        .core = shark_solve, .once = !readings->without_trace, .before_call = clear_sites};
    answer core;
    run_core_as(how, board, &core);
    sites_end_run(readings);
    return check(board, &core);
}

void run_search_process(int job_number, process_role role) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    join_job(job_number, role);
    const job_view *own = own_job();

    /* Its counts are kept from any earlier process in this role, and its pointers are its own. */
    searcher *self = &own->log->search;
    self->state = &own->job->search;
    self->id = job_number * JOB_PROCESSES + (int)role;
    self->finds = &own->campaign->finds;
    self->clock = wall_seconds;
    self->context = &self->state->random;
    self->kind = SHIPPING_CORE;
    self->run = run_shipping;
    if (role == SANITIZED_SEARCHER) {
        self->kind = SANITIZED_CORE;
        self->run = run_sanitized;
    } else if (role == INSTRUMENTED_SEARCHER) {
        self->kind = INSTRUMENTED_CORE;
        self->run = run_instrumented;
        self->readings = &own->job->readings;
    }

    char turn;
    while (read(REQUESTS_FILE, &turn, 1) == 1) {
        search_burst(self);
        if (write(REQUESTS_FILE, &turn, 1) != 1)
            return;
    }
}
