#include "bench/bench.h"

/* Takes the finding over. */
static exit_status report_wrong_core(const core *wrong, finding *found) {
    print_report(found);
    say("\n%s is wrong, so nothing was timed.", core_title(wrong));
    finding_free(found);
    return EXIT_FINDING;
}

/* The cores are checked on the corpus, and on boards like those that they are timed on. */
static GPtrArray *list_checks(GError **error) {
    GPtrArray *boards = boards_load_named((GStrv)WORDS(own_corpus()), error);
    rng random = {0};
    for (const board_kind *kind = board_kinds; boards && kind < board_kinds + BOARD_KINDS; kind++) {
        for (int i = 0; i < kind->boards; i++) {
            shark_board board;
            kind->make(&board, kind->side, &random);
            boards_add(boards, SINGLE(board), "");
        }
    }
    return boards;
}

/* Returns NULL if the core is right on every build, or if there is an error. */
static finding *check_core(core *tested, const GPtrArray *boards, GError **error) {
    FOR_EACH (subject, build, core_subjects(tested, error)) {
        g_autoptr(finding) seen = *error ? NULL : next_failure(&(replay){build, boards}, error);
        if (seen)
            return triage(build, seen->calls, &seen->failure, (triage_options){0});
    }
    return NULL;
}

static void print_table(const timing timings[BOARD_KINDS]) {
    say("| %-14s | %10s | %10s | %7s | %-15s |\n|---|--:|--:|--:|---|", "Boards", "New, us",
        "Old, us", "Ratio", "Spread");
    double logs = 0;
    const timing *worst = timings;
    for (int kind = 0; kind < BOARD_KINDS; kind++) {
        const timing *result = &timings[kind];
        int side = board_kinds[kind].side;
        say("| %-14s | %10.2f | %10.2f | %#7.3g | %-15s |",
            formatted("%s %dx%d", board_kinds[kind].name, side, side),
            result->seconds[NEW_CORE] * 1e6, result->seconds[OLD_CORE] * 1e6, result->ratio,
            formatted("%#.3g to %#.3g", result->least, result->most));
        logs += log(result->ratio);
        if (time_lost(result->worst_seconds) > time_lost(worst->worst_seconds))
            worst = result;
    }
    say("\nOver all kinds the ratio is %#.3g, as a geometric mean.",
        exp(logs / (double)BOARD_KINDS));
    say("The new core %s on this board, with %.2f us against %.2f us:\n\n%s",
        time_lost(worst->worst_seconds) > 0 ? "lost most" : "lost on no board. It gained least",
        worst->worst_seconds[NEW_CORE] * 1e6, worst->worst_seconds[OLD_CORE] * 1e6,
        g_strchomp(text_of(SINGLE(worst->worst_board))));
}

exit_status bench_run(const run_plan *plan, core *old, GError **error) {
    core *const cores[CORES] = {plan->tested, old};
    build_kind timed = core_has_build(plan->tested, BUILD_GCC) ? BUILD_GCC : BUILD_CLANG;
    subject *probes[CORES];
    catch_interrupts();
    const GPtrArray *checks = list_checks(error);
    for (int which = 0; which < CORES; which++) {
        finding *found = checks ? check_core(cores[which], checks, error) : NULL;
        if (found)
            return report_wrong_core(cores[which], found);
        probes[which] = *error ? NULL : core_subject(cores[which], timed, error);
        if (!probes[which])
            return status_of(false, false);
    }

    timing timings[BOARD_KINDS];
    GString *too_slow = new_string(NULL);
    double limit = plan->max_slowdown > 0 ? plan->max_slowdown : INFINITY;
    for (int kind = 0; kind < BOARD_KINDS; kind++) {
        show_progress("timing, %d of %d kinds of board done", kind, BOARD_KINDS);
        timing *result = &timings[kind];
        /* Noise seldom lifts nearly every round, and hardly ever does so twice. */
        for (uint64_t seed = 1; seed == 1 || (seed == 2 && result->least > limit); seed++)
            if (!time_in_turn(probes, &board_kinds[kind], seed, result, error))
                return result->found ? report_wrong_core(cores[result->at_fault], result->found)
                                     : status_of(false, false);
        if (result->least > limit)
            append(too_slow,
                   "\nToo slow on %s boards of N=%d: a ratio of %#.3g, against --max-slowdown %g.",
                   board_kinds[kind].name, board_kinds[kind].side, result->ratio, limit);
    }
    say("New: %s\nOld: %s\nBoth are right. Times are of %s with no trace; a ratio is new over old, "
        "so under 1 is faster.\n",
        core_title(plan->tested), core_title(old), builds[timed].title);
    print_table(timings);
    if (too_slow->len > 0)
        print_line(stdout, too_slow->str);
    return status_of(too_slow->len > 0, true);
}
