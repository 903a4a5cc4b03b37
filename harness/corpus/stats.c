#include "corpus/corpus.h"

static guint count_in(const char *folder, const GPtrArray *boards) {
    guint count = 0;
    FOR_EACH (const board_file, file, boards)
        count += g_str_has_prefix(file->path, folder) != 0;
    return count;
}

static void print_record(const char *name, int value, int optimum, const char *meaning) {
    say("%-12s %6d %8s  %s", name, value, optimum ? formatted("%d", optimum) : "-", meaning);
}

exit_status corpus_stats(const char *corpus, const run_plan *plan, GError **error) {
    (void)plan;
    GPtrArray *boards = boards_new();
    if (!boards_load(boards, corpus, error))
        return EXIT_UNTESTED;
    records *best = NEW(records, 1);
    FOR_EACH (const board_file, file, boards)
        records_offer_board(best, board_in(file));

    say("%u board%s in %s: %u examples, %u regressions, %u generated\n", boards->len,
        plural(boards->len), corpus, count_in(join_path(corpus, "examples/"), boards),
        count_in(join_path(corpus, "regressions/"), boards),
        count_in(join_path(corpus, "generated/"), boards));
    say("%-12s %6s %8s", "measure", "record", "optimum");
    for (int i = 0; i < MEASURE_COUNT; i++)
        print_record(measure_infos[i].name, record_of_game(best, i), measure_infos[i].optimum,
                     measure_infos[i].meaning);
    print_line(stdout, "");
    for (int side = SHARK_MIN_SIDE; side <= SHARK_MAX_SIDE; side++) {
        int leg = record_of_game(best, leg_goal(side));
        const char *verdict = leg == optimal_leg(side) ? "optimal" : "short of it";
        print_record(formatted("leg, N=%d", side), leg, optimal_leg(side),
                     optimal_leg(side) ? verdict : "optimum unknown");
    }
    return EXIT_CLEAN;
}
