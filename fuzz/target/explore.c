#include "target/explore.h"

#include "target/check.h"
#include "target/sites.h"
#include "target/tally.h"

#include <time.h>

/* The engine's time for each second of the search's. */
static const double engine_share = 0.18;

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int screen(const shark_board *board, int focus, void *context) {
    (void)context;
    return screen_board(board, focus);
}

search *own_search(void) {
    static search *started;
    if (started)
        return started;
    job_tally *job = tally_of_job();
    /* Outside a campaign, nothing could say which screened board a crash was on. */
    audience core = {
        is_in_campaign() ? screen : NULL, NULL,       own_sites(), own_site_count(), true,
        &tally_of_campaign()->finds,      seconds_now};
    search_start(&job->explorer, core, job->explorer.random.state);
    return started = &job->explorer;
}

void explore_if_due(void) {
    static double due;
    double start = seconds_now();
    if (start < due)
        return;
    search_burst(own_search());
    double end = seconds_now();
    due = end + (end - start) * (is_in_campaign() ? engine_share : 1);
}
