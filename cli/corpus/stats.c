#include "boards.h"
#include "corpus/actions.h"
#include "game/records.h"
#include "system/files.h"
#include "system/status.h"

static void print_counts(const char *corpus, const board_list *boards) {
    static const char *const folders[] = {"examples", "regressions", "generated"};
    printf("%zu board%s in %s", boards->count, plural(boards->count), corpus);
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        text folder = text_of("%s/%s", corpus, folders[i]);
        size_t count = 0;
        for (size_t file = 0; file < boards->count; file++)
            count += exists(folder.s) && is_within(boards->items[file].path, folder.s);
        printf("%s %zu %s", i ? "," : ":", count, folders[i]);
    }
    puts("\n");
}

static void print_record(const char *name, int value, int optimum, const char *meaning) {
    printf("%-12s %6d %8s  %s\n", name, value, optimum ? text_of("%d", optimum).s : "-", meaning);
}

int corpus_stats(const char *corpus, operands paths) {
    (void)paths;
    board_list boards = {0};
    boards_load(&boards, corpus);
    records best = {0};
    for (size_t i = 0; i < boards.count; i++)
        records_try(&best, &boards.items[i].board);

    print_counts(corpus, &boards);
    printf("%-12s %6s %8s\n", "measure", "record", "optimum");
    for (int i = 0; i < MEASURE_COUNT; i++)
        print_record(measure_infos[i].name, best.values[i], measure_infos[i].optimum,
                     measure_infos[i].meaning);
    putchar('\n');
    for (int side = SHARK_MIN_SIDE; side <= SHARK_MAX_SIDE; side++) {
        int leg = best.values[leg_record_slot(side)];
        int optimum = optimal_leg(side);
        print_record(text_of("leg, N=%d", side).s, leg, optimum,
                     !optimum         ? "optimum unknown"
                     : leg == optimum ? "optimal"
                                      : "short of it");
    }
    boards_free(&boards);
    return EXIT_CLEAN;
}
