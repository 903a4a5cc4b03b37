#include "support.h"

#include "game/game.h"
#include "reference.h"

/* Each total was worked out from the rules, without a solver. */
TEST(each_solver_follows_each_rule) {
    static const struct {
        const char *board;
        int total;
    } cases[] = {
        {"2  0 0  0 9", 0},                    /* no fish */
        {"3  1 0 0  0 0 0  0 0 9", 4},         /* a second a step */
        {"2  9 2  2 2", 0},                    /* its own size is no food */
        {"3  9 2 1  3 3 3  0 0 0", 2},         /* but is no wall either */
        {"3  9 4 1  0 4 0  0 0 0", 6},         /* a bigger fish is */
        {"3  9 1 1  0 0 0  2 0 0", 6},         /* two meals make it size 3 */
        {"3  9 1 1  0 2 2  3 0 0", 4},         /* and it then needs three more */
        {"3  1 9 1  0 0 1  0 0 0", 4},         /* left first: 1 + 2 + 1 */
        {"3  0 0 1  0 0 0  1 0 9", 6},         /* top first: 2 + 4 */
        {"3  1 9 1  4 4 4  0 0 0", 3},         /* its start is empty */
        {"3  1 3 0  3 0 1  1 0 9", 1 + 3 + 2}, /* a wall opens as it grows */
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        shark_board board = board_of(cases[i].board);
        assert_int_equal(reference_solve(&board, NULL), cases[i].total);
        assert_int_equal(shark_solve(&board, NULL), cases[i].total);
        assert_int_equal(fast_solve(&board, NULL), cases[i].total);
    }
}

TEST(a_trace_lists_the_meals_in_order) {
    shark_board board = board_of("3  0 0 1  0 0 0  1 0 9");
    shark_trace trace;
    shark_solve(&board, &trace);
    assert_int_equal(trace.count, 2);
    assert_memory_equal(trace.meals, ((shark_meal[]){{0, 2, 2}, {2, 0, 4}}),
                        2 * sizeof(shark_meal));
}

TEST(the_solvers_agree_on_boards_of_every_kind) {
    for (int i = 0; i < 600; i++) {
        shark_board board = next_board();
        answer core = answer_of(shark_solve, &board);
        comparison outcome;
        assert_int_equal(compare_answer(&board, &core, &outcome), AGREE);
    }
}

/* The reference checks the meals, and a plain count each layer. */
TEST(the_fast_solver_is_right_at_each_meal) {
    static game_state game;
    for (int i = 0; i < 400; i++) {
        shark_board board = next_board();
        answer right = {0};
        right.total = right.total_without_trace = reference_solve(&board, &right.trace);
        assert_int_equal(compare_with_fast_solver(&board, &right), AGREE);
        game_start(&game, &board);
        for (int meal = 0; meal < right.trace.count; meal++, game_eat(&game)) {
            assert_true(game_find_prey(&game));
            assert_int_equal(game.search.depth, right.trace.meals[meal].distance);
            int cells = 0;
            for (int cell = 0; cell < SHARK_MAX_CELLS; cell++)
                cells += bitboard_has(&game.search.layers[game.search.depth],
                                      (spot){cell / SHARK_MAX_SIDE, cell % SHARK_MAX_SIDE});
            assert_int_equal(game.search.widths[game.search.depth], cells);
        }
        assert_false(game_find_prey(&game));
    }
}

TEST(unused_cells_follow_from_the_board_and_are_not_all_zero) {
    shark_board board = board_of("2  9 1  0 0");
    shark_board first;
    shark_board second;
    fill_unused_cells(&board, &first);
    fill_unused_cells(&first, &second);
    assert_memory_equal(&first, &second, sizeof first);
    assert_int_equal(shark_board_compare(&first, &board), 0);
    assert_non_null(memchr(first.cells + 4, 1, SHARK_MAX_CELLS - 4));
}

static difference judge_altered(void (*alter)(answer *), comparison *outcome) {
    shark_board board = board_of("3  0 0 1  0 0 0  1 0 9");
    answer core = answer_of(shark_solve, &board);
    alter(&core);
    assert_int_not_equal(compare_with_fast_solver(&board, &core), AGREE);
    return compare_answer(&board, &core, outcome);
}

static void wrong_without_trace(answer *core) {
    core->total_without_trace++;
}

static void wrong_second_meal(answer *core) {
    core->trace.meals[1].col = 1;
}

static void absurd_count(answer *core) {
    core->trace.count = 100000;
}

static void changed_board(answer *core) {
    core->changed_board = true;
}

TEST(the_check_sees_each_kind_of_difference) {
    comparison outcome;
    assert_int_equal(judge_altered(wrong_without_trace, &outcome), UNTRACED_DIFFERS);
    assert_int_equal(judge_altered(absurd_count, &outcome), ROUTE_DIFFERS);
    assert_int_equal(judge_altered(changed_board, &outcome), BOARD_CHANGED);
    assert_int_equal(judge_altered(wrong_second_meal, &outcome), TIE_DIFFERS);

    char report[400] = {0};
    FILE *out = fmemopen(report, sizeof report, "w");
    comparison_print(out, &outcome, "core");
    fclose(out);
    assert_string_equal(report, "Totals: reference 6, core 6\n"
                                "They part at meal 2 (rows and columns count from 1):\n"
                                "  reference  eats at row 3, column 1, distance 4\n"
                                "  core       eats at row 3, column 2, distance 4\n");
}

RUN_TESTS(T(each_solver_follows_each_rule), T(a_trace_lists_the_meals_in_order),
          T(the_solvers_agree_on_boards_of_every_kind), T(the_fast_solver_is_right_at_each_meal),
          T(unused_cells_follow_from_the_board_and_are_not_all_zero),
          T(the_check_sees_each_kind_of_difference))
