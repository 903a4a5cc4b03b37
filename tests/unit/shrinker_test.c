#include "support.h"

#include "game/game.h"
#include "shrink/shrink.h"

typedef struct {
    measure which;
    int least;
    int tests_left;
    shark_board best;
} goal;

static bool reaches(const shark_board *board, const goal *wanted) {
    game_facts game;
    measure_game(wanted->which, board, &game);
    return game.values[wanted->which] >= wanted->least;
}

static shrink_reply test(sequence *calls, void *context) {
    const shark_board *candidate = &calls->last->board;
    goal *wanted = context;
    assert_true(shark_board_is_valid(candidate));
    assert_true(shark_board_compare(candidate, &wanted->best) < 0);
    assert_true(wanted->tests_left >= 0);
    if (wanted->tests_left-- == 0)
        return SHRINK_STOP;
    if (!reaches(candidate, wanted))
        return SHRINK_REJECT;
    wanted->best = *candidate;
    return SHRINK_ACCEPT;
}

static shark_board shrunk(shark_board board, goal wanted) {
    wanted.best = board;
    board = shrink_board(&board, (shrink_options){test, &wanted});
    assert_int_equal(shark_board_compare(&board, &wanted.best), 0);
    assert_true(reaches(&board, &wanted));
    return board;
}

static shark_board board_that_reaches(const goal *wanted) {
    shark_board board = next_board();
    while (board.side < 10 || !reaches(&board, wanted))
        board = next_board();
    return board;
}

TEST(results_are_small_repeatable_and_final) {
    static const struct {
        measure which;
        int least, largest_side;
    } cases[] = {{MEASURE_MEALS, 1, 2},  {MEASURE_COLUMN_TIES, 1, 4}, {MEASURE_STRANDED, 1, 3},
                 {MEASURE_DETOUR, 1, 5}, {MEASURE_SIZE, 7, 5},        {MEASURE_SIZE, 10, 7}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        goal wanted = {.which = cases[i].which, .least = cases[i].least, .tests_left = 1000000};
        for (int round = 0; round < 8; round++) {
            shark_board board = board_that_reaches(&wanted);
            shark_board small = shrunk(board, wanted);
            shark_board again = shrunk(board, wanted);
            shark_board further = shrunk(small, wanted);
            assert_in_range(small.side, SHARK_MIN_SIDE, cases[i].largest_side);
            assert_memory_equal(&again, &small, sizeof small);
            assert_memory_equal(&further, &small, sizeof small);
        }
    }
}

TEST(one_meal_shrinks_to_the_simplest_board_with_one) {
    goal wanted = {.which = MEASURE_MEALS, .least = 1, .tests_left = 1000000};
    shark_board small = shrunk(board_that_reaches(&wanted), wanted);
    assert_board_is(&small, "2  9 1  0 0");
}

/* Like a search that queues cells twice, it is slow if its last one starts in the corner. */
static shrink_reply ends_in_the_corner(sequence *calls, void *context) {
    (void)context;
    const shark_board *board = &calls->last->board;
    shark_trace game;
    fast_solve(board, &game);
    const shark_meal *last = game.count > 0 ? &game.meals[game.count - 1] : NULL;
    bool is_there = last ? last->row + last->col == 0 : board->cells[0] == SHARK_MARK;
    return board->side >= 9 && is_there ? SHRINK_ACCEPT : SHRINK_REJECT;
}

TEST(a_fish_that_only_leads_the_shark_into_the_corner_is_dropped) {
    shark_board board = {9, {1, [80] = SHARK_MARK}};
    board = shrink_board(&board, (shrink_options){ends_in_the_corner});
    assert_true(is_same_board(&board, &(shark_board){9, {SHARK_MARK}}));
}

TEST(it_stops_when_told_and_keeps_what_it_has) {
    goal wanted = {.which = MEASURE_MEALS, .least = 30, .tests_left = 25};
    shark_board board = board_that_reaches(&wanted);
    shark_board small = shrunk(board, wanted);
    assert_true(shark_board_compare(&small, &board) < 0);
}

TEST(a_scaled_board_keeps_its_pattern_and_one_shark) {
    shark_board board = board_of("2  1 2  3 9");
    shark_board large = scale_board(&board, 4);
    assert_board_is(&large, "4  1 1 2 2  1 1 2 2  3 3 0 0  3 3 0 9");
    shark_board same = scale_board(&large, 2);
    assert_board_is(&same, "2  1 2  3 9");
}

static int longest_leg(const shark_board *board) {
    game_facts game;
    measure_game(MEASURE_COUNT, board, &game);
    return game.values[MEASURE_LEG];
}

static shrink_reply has_long_leg(sequence *calls, void *context) {
    (void)context;
    return longest_leg(&calls->last->board) >= 30 ? SHRINK_ACCEPT : SHRINK_REJECT;
}

TEST(a_search_for_smaller_boards_finds_the_least_side_that_can_hold_a_leg) {
    shark_board board = {SHARK_MAX_SIDE, {SHARK_MARK, [SHARK_MAX_CELLS - 1] = 1}};
    board = shrink_board(&board, (shrink_options){has_long_leg, NULL, 600, MEASURE_LEG});
    assert_in_range(board.side, 7, 8);
    assert_true(longest_leg(&board) >= 30);
}

RUN_TESTS(T(a_search_for_smaller_boards_finds_the_least_side_that_can_hold_a_leg),
          T(results_are_small_repeatable_and_final),
          T(one_meal_shrinks_to_the_simplest_board_with_one),
          T(it_stops_when_told_and_keeps_what_it_has),
          T(a_fish_that_only_leads_the_shark_into_the_corner_is_dropped),
          T(a_scaled_board_keeps_its_pattern_and_one_shark))
