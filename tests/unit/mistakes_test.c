#include "support.h"

#include "game/player.h"
#include "mistakes/diagnose.h"
#include "search/moves.h"

typedef struct {
    variant wrong;
    int (*spoil)(const shark_board *board, int total); /* a second mistake, or NULL */
} suspect;

static int answer_as(const shark_board *board, bool may_hang, void *context) {
    (void)may_hang;
    const suspect *self = context;
    int total = variant_solve(self->wrong, board, NULL);
    return self->spoil ? self->spoil(board, total) : total;
}

static bool find_failure(suspect *self, testimony *failure) {
    rng random = {5};
    for (int tries = 0; tries < 4000; tries++) {
        if (tries % 100 == 99) {
            anneal_corridor(&failure->board, SHARK_MAX_SIDE, 2, &random);
            if (tries % 200 == 99)
                place_at_both_ends(&failure->board, &random);
        } else {
            (tries % 4 ? generate_mix : generate_maze)(&failure->board, tries < 300 ? 7 : ANY_SIDE,
                                                       &random);
        }
        failure->total = answer_as(&failure->board, false, self);
        if (failure->total != player_solve(&failure->board, NULL))
            return true;
    }
    return false;
}

static variant diagnosis_of(suspect self) {
    testimony failure;
    assert_true(find_failure(&self, &failure));
    return diagnose(&failure, 1, answer_as, &self);
}

TEST(with_no_mistake_the_player_is_right) {
    for (int i = 0; i < 300; i++) {
        shark_board board = next_board();
        assert_int_equal(
            variant_solve((variant){NO_MISTAKE, 0, i % DIRECTION_ORDERS}, &board, NULL),
            player_solve(&board, NULL));
    }
}

/* Each total was worked out from the mistake's description. */
TEST(variants_make_the_mistakes_that_they_describe) {
    static const struct {
        variant wrong;
        int total;
        const char *board;
    } cases[] = {{{TIE_LAST, 3}, 4, "3  9 1 1  1 0 0  0 0 0"},
                 {{MANHATTAN_COST}, 2, "3  9 4 1  0 4 0  0 0 0"},
                 {{EQUAL_BLOCKS}, 0, "3  9 2 1  3 3 3  0 0 0"},
                 {{EQUAL_EATEN}, 1, "2  9 2  0 0"},
                 {{MARK_IS_WALL}, 1, "3  1 9 1  4 4 4  0 0 0"},
                 {{COLUMN_ZERO}, 0, "2  0 0  9 1"},
                 {{UNREACHABLE_HANG}, NEVER_ENDS, "2  9 3  3 1"},
                 {{SMALL_INFINITY, 4}, 0, "3  1 0 0  0 0 0  0 0 9"},
                 {{SMALL_INFINITY, 5}, 4, "3  1 0 0  0 0 0  0 0 9"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        shark_board board = board_of(cases[i].board);
        assert_int_equal(variant_solve(cases[i].wrong, &board, NULL), cases[i].total);
    }
}

static void assert_same_answers(variant a, variant b) {
    rng random = {6};
    for (int i = 0; i < 2000; i++) {
        shark_board board;
        generate_mix(&board, 7, &random);
        assert_int_equal(variant_solve(a, &board, NULL), variant_solve(b, &board, NULL));
    }
}

/* Every form, in two orders of directions. In some orders, two mistakes come to the same. */
TEST(every_mistake_gets_its_own_name) {
    static variant all[1000];
    for (size_t i = list_variants(all); i-- > 0;) {
        variant wrong = all[i];
        if (wrong.which == SMALL_INFINITY ? wrong.form % 49 != 1 : wrong.order % 13 != 0)
            continue;
        variant named = diagnosis_of((suspect){wrong});
        assert_int_not_equal(named.which, NO_MISTAKE);
        if (named.which != wrong.which) {
            assert_true(mistake_infos[wrong.which].order_matters);
            assert_same_answers(named, wrong);
        }
        if (wrong.which == SMALL_INFINITY && wrong.form <= LARGEST_INFINITY)
            assert_int_equal(named.form, wrong.form);
    }
}

static int in_a_byte(const shark_board *board, int total) {
    (void)board;
    return total % 256;
}

static int lost_in_column_zero(const shark_board *board, int total) {
    return shark_board_find_shark(board) % board->side ? total : 0;
}

static int with_small_infinity(const shark_board *board, int total) {
    return variant_solve((variant){SMALL_INFINITY, 99}, board, NULL) ? total : 0;
}

TEST(odd_and_double_mistakes_get_no_name) {
    const suspect suspects[] = {{{NO_MISTAKE}, in_a_byte},
                                {{TIE_FIRST_MET}, in_a_byte},
                                {{EQUAL_BLOCKS}, lost_in_column_zero},
                                {{TIE_LAST, 3}, with_small_infinity}};
    for (size_t i = 0; i < sizeof suspects / sizeof suspects[0]; i++)
        assert_int_equal(diagnosis_of(suspects[i]).which, NO_MISTAKE);
}

TEST(a_variants_board_comes_near_the_least_known_side) {
    static const struct {
        variant wrong;
        int side;
    } cases[] = {{{TIE_NEEDS_ROW_AND_COLUMN}, 5},
                 {{JOINED_DIGITS_KEY}, 12},
                 {{MARK_IS_FOOD}, 7},
                 {{SMALL_INFINITY, 50}, 10}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        testimony failure;
        assert_true(find_failure(&(suspect){cases[i].wrong}, &failure));
        shrink_for_variant(cases[i].wrong, &failure.board);
        assert_in_range(failure.board.side, SHARK_MIN_SIDE, cases[i].side);
    }
}

RUN_TESTS(T(with_no_mistake_the_player_is_right), T(variants_make_the_mistakes_that_they_describe),
          T(every_mistake_gets_its_own_name), T(odd_and_double_mistakes_get_no_name),
          T(a_variants_board_comes_near_the_least_known_side))
