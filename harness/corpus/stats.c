#include "corpus/corpus.h"

#include "search/records.h"
#include "store/boards.h"

static void print_counts(const char *corpus, const GPtrArray *boards) {
    static const char *const folders[] = {"examples", "regressions", "generated"};
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%u board%s in %s", boards->len, plural(boards->len), corpus);
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_build_filename(corpus, folders[i], "/", NULL);
        guint count = 0;
        for (guint file = 0; file < boards->len; file++)
            count += g_str_has_prefix(((board_file *)boards->pdata[file])->path, folder) != 0;
        g_string_append_printf(line, "%s %u %s", i ? "," : ":", count, folders[i]);
    }
    say("%s\n", line->str);
}

static void print_record(const char *name, int value, int optimum, const char *meaning) {
    g_autofree char *most = g_strdup_printf("%d", optimum);
    say("%-12s %6d %8s  %s", name, value, optimum ? most : "-", meaning);
}

exit_status corpus_stats(const char *corpus, char *const paths[], core *tested, GError **error) {
    (void)paths, (void)tested;
    g_autoptr(GPtrArray) boards = boards_new();
    if (!boards_load(boards, corpus, error))
        return EXIT_UNTESTED;
    g_autofree records *best = g_new0(records, 1);
    for (guint i = 0; i < boards->len; i++)
        records_offer_board(best, board_in(boards->pdata[i]));

    print_counts(corpus, boards);
    say("%-12s %6s %8s", "measure", "record", "optimum");
    for (int i = 0; i < MEASURE_COUNT; i++)
        print_record(measure_infos[i].name, record_of_game(best, i), measure_infos[i].optimum,
                     measure_infos[i].meaning);
    say("%s", "");
    for (int side = SHARK_MIN_SIDE; side <= SHARK_MAX_SIDE; side++) {
        int leg = record_of_game(best, leg_goal(side));
        int optimum = optimal_leg(side);
        g_autofree char *name = g_strdup_printf("leg, N=%d", side);
        const char *verdict = leg == optimum ? "optimal" : "short of it";
        print_record(name, leg, optimum, optimum ? verdict : "optimum unknown");
    }
    return EXIT_CLEAN;
}
