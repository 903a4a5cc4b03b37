#include "support.h"

#include "game/features.h"
#include "search/moves.h"

static int value_of(measure which, const shark_board *board) {
    game_facts game;
    measure_game(board, &game);
    return game.values[which];
}

/* Each value was worked out from the board. */
TEST(measures_mean_what_they_say) {
    static const char detour[] = "3  9 4 1  0 4 0  0 0 0";
    static const char cross[] = "3  0 1 0  1 9 1  0 1 0";
    static const char opens[] = "3  1 3 0  3 0 1  1 0 9";
    static const char shut[] = "3  9 1 0  0 0 5  0 5 1";
    static const struct {
        const char *board;
        measure which;
        int value;
    } cases[] = {
        {detour, MEASURE_LEG, 6},
        {detour, MEASURE_DETOUR, 4},
        {detour, MEASURE_SWEEP, 7},
        {detour, MEASURE_LAST_DEPTH, 6},
        {cross, MEASURE_TIED, 4},
        {cross, MEASURE_LAYER, 4},
        {cross, MEASURE_TOTAL, 7},
        {cross, MEASURE_MEALS, 4},
        {cross, MEASURE_SIZE, 3},
        {cross, MEASURE_EDIBLE, 4},
        {cross, MEASURE_ROW_TIES, 2},
        {cross, MEASURE_COLUMN_TIES, 1},
        {cross, MEASURE_TIED_LEG, 2},
        {cross, MEASURE_SLANT, 1},
        {cross, MEASURE_WORK, 5 + 3 * 7},
        {cross, MEASURE_LAST_LAYER, 3},
        {opens, MEASURE_FREED, 1},
        {opens, MEASURE_WAIT, 2},
        {opens, MEASURE_SECOND_LEG, 2},
        {opens, MEASURE_RIVAL, 2},
        {opens, MEASURE_STRANDED, 0},
        {shut, MEASURE_STRANDED, 1},
        {"3  1 0 0  0 9 0  0 1 0", MEASURE_UPSET, 7},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        shark_board board = board_of(cases[i].board);
        if (value_of(cases[i].which, &board) != cases[i].value)
            fail_msg("%s is %d", measure_infos[cases[i].which].name,
                     value_of(cases[i].which, &board));
    }
}

TEST(mutants_are_valid_and_have_one_step_of_each_measure) {
    for (int i = 0; i < 1500; i++) {
        shark_board board = next_board();
        assert_true(shark_board_is_valid(&board));
        game_facts game;
        features seen;
        measure_game(&board, &game);
        features_of(&board, &game, &seen);
        for (int which = 0; which < MEASURE_COUNT; which++) {
            int steps = 0;
            for (int step = 0; step < FINE_STEPS; step++)
                steps += seen.table.measures[which][step];
            assert_int_equal(steps, 1);
            if (measure_infos[which].optimum)
                assert_in_range(game.values[which], 0, measure_infos[which].optimum);
        }
        if (optimal_leg(board.side))
            assert_in_range(game.values[MEASURE_LEG], 0, optimal_leg(board.side));
    }
}

/* Three million uniform boards reach a leg of 38, a layer of 39 and a total of 473. */
TEST(annealing_goes_far_beyond_random_boards) {
    static records best;
    rng random = {1};
    for (int i = 0; i < 12; i++) {
        shark_board board;
        anneal_fan(&board, 4, &random);
        stock_layer(&board, &random);
        records_try(&best, &board);
        anneal_corridor(&board, 2, &random);
        records_try(&best, &board);
        for (int tries = 0; tries < 8; tries++) {
            shark_board stocked = board;
            stock_ends(&stocked, &random);
            records_try(&best, &stocked);
        }
    }
    assert_in_range(best.values[MEASURE_LEG], 220, 278);
    assert_in_range(best.values[MEASURE_LAYER], 55, SHARK_MAX_CELLS);
    assert_in_range(best.values[MEASURE_TOTAL], 1100, 100000);
}

TEST(a_climb_raises_any_measure) {
    rng random = {2};
    const shark_board blank = {6, {SHARK_MARK, 1}};
    for (measure which = 0; which < MEASURE_COUNT; which++) {
        shark_board board = blank;
        anneal_measure(&board, which, 1, &random);
        assert_true(value_of(which, &board) > value_of(which, &blank));
    }
}

TEST(bytes_stay_as_they_are_if_the_board_will_not_fit) {
    static mutator self;
    uint8_t bytes[4] = "abc";
    assert_int_equal(mutate_bytes(&self, bytes, 3, sizeof bytes), 0);
    assert_string_equal((char *)bytes, "abc");
}

RUN_TESTS(T(measures_mean_what_they_say), T(mutants_are_valid_and_have_one_step_of_each_measure),
          T(annealing_goes_far_beyond_random_boards), T(a_climb_raises_any_measure),
          T(bytes_stay_as_they_are_if_the_board_will_not_fit))
