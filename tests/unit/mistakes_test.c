#include "support.h"

#include "game/game.h"
#include "mistakes/mistakes.h"
#include "search/moves.h"
#include "shrink/shrink.h"

typedef struct {
    variant wrong;
    int (*spoil)(const shark_board *board, int total); /* a second mistake, or NULL */
} suspect;

static int total_of(const suspect *self, const shark_board *board) {
    int total = variant_solve(self->wrong, board, NULL);
    if (total == MAY_END)
        return fast_solve(board, NULL);
    return self->spoil ? self->spoil(board, total) : total;
}

static int answer_as(const shark_board *board, bool may_hang, void *context) {
    (void)may_hang;
    return total_of(context, board);
}

static bool find_failure(suspect *self, known_answer *failure) {
    rng random = {5};
    for (int tries = 0; tries < 40000; tries++) {
        if (tries % 100 == 99) {
            anneal_corridor(&failure->board, SHARK_MAX_SIDE, 2, &random);
            if (tries % 200 == 99)
                place_at_both_ends(&failure->board, &random);
        } else {
            (tries % 4 ? generate_mix : generate_maze)(&failure->board, tries < 300 ? 7 : ANY_SIDE,
                                                       &random);
        }
        failure->total = total_of(self, &failure->board);
        if (failure->total != fast_solve(&failure->board, NULL))
            return true;
    }
    return false;
}

static variant diagnosis_of(suspect self) {
    known_answer failure;
    assert_true(find_failure(&self, &failure));
    return diagnose(&failure, 1, (respondent){answer_as, &self});
}

TEST(with_no_mistake_the_wrong_solver_is_right) {
    for (int i = 0; i < 300; i++) {
        shark_board board = next_board();
        assert_int_equal(
            variant_solve((variant){NO_MISTAKE, 0, i % DIRECTION_ORDERS}, &board, NULL),
            fast_solve(&board, NULL));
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
                 {{EATEN_IS_WALL}, 1 + 1, "3  1 4 4  1 1 4  9 4 4"},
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
    static variant all[MOST_VARIANTS];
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

static int too_slow_when_crowded(const shark_board *board, int total) {
    return count_meals(board) > 300 ? NEVER_ENDS : total;
}

static int too_slow_from_side_8(const shark_board *board, int total) {
    return board->side >= 8 ? NEVER_ENDS : total;
}

TEST(a_mistake_is_named_despite_a_few_slow_runs_but_not_many) {
    variant wrong = {EQUAL_BLOCKS};
    assert_int_equal(diagnosis_of((suspect){wrong, too_slow_when_crowded}).which, EQUAL_BLOCKS);
    assert_int_equal(diagnosis_of((suspect){wrong, too_slow_from_side_8}).which, NO_MISTAKE);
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
        known_answer failure;
        assert_true(find_failure(&(suspect){cases[i].wrong}, &failure));
        shark_board small = shrink_for_variant(cases[i].wrong, &failure.board);
        assert_in_range(small.side, SHARK_MIN_SIDE, cases[i].side);
    }
}

static shrink_reply still_fails(sequence *candidate, void *context) {
    const shark_board *board = &candidate->last->board;
    int total = total_of(context, board);
    return total >= 0 && total != fast_solve(board, NULL) ? SHRINK_ACCEPT : SHRINK_REJECT;
}

static rule_verdict verdict_on(suspect self) {
    known_answer failure;
    assert_true(find_failure(&self, &failure));
    shark_board small = shrink_board(&failure.board, (shrink_options){still_fails, &self});
    return find_broken_rule(&small, total_of(&self, &small), (respondent){answer_as, &self});
}

/* Two variants are also faults of passage, to the letter. One both chooses and counts as if it
 * could cross bigger fish. The other stays blocked by a fish that it has grown to match. */
static bool is_true_of(rule broken, variant wrong) {
    bool of_passage =
        (wrong.which == MANHATTAN_CHOICE && wrong.form == 1) || wrong.which == UNREACHABLE_LOST;
    return broken == mistake_infos[wrong.which].broken || (of_passage && broken == RULE_PASSAGE);
}

/* As if no mistake had a name. */
TEST(most_mistakes_get_their_rule_and_none_gets_another) {
    static variant all[MOST_VARIANTS];
    int tried = 0;
    int given = 0;
    int misleading = 0;
    for (size_t i = list_variants(all); i-- > 0;) {
        variant wrong = all[i];
        bool hangs = wrong.which == MARKS_ON_POP || wrong.which == UNREACHABLE_HANG ||
                     (wrong.which == MARK_IS_FOOD && wrong.form == 1);
        if (hangs || (wrong.which == SMALL_INFINITY ? wrong.form % 49 != 1 : wrong.order != 0))
            continue;
        rule broken = verdict_on((suspect){wrong}).broken;
        tried++;
        given += broken != NO_RULE;
        if (broken != NO_RULE && !is_true_of(broken, wrong)) {
            print_message("%s, form %d: %s\n", mistake_infos[wrong.which].name, wrong.form,
                          rule_names[broken]);
            misleading++;
        }
    }
    print_message("%d of %d get a rule\n", given, tried);
    assert_int_equal(misleading, 0);
    assert_in_range(3 * given, 2 * tried, 3 * tried);
}

static int doubled(const shark_board *board, int total) {
    (void)board;
    return 2 * total;
}

static int with_the_side_added(const shark_board *board, int total) {
    return total + board->side;
}

TEST(an_answer_that_comes_of_no_game_gets_no_rule) {
    assert_int_equal(verdict_on((suspect){{NO_MISTAKE}, doubled}).broken, NO_RULE);
    assert_int_equal(verdict_on((suspect){{NO_MISTAKE}, with_the_side_added}).broken, NO_RULE);
}

TEST(a_program_that_stops_early_is_told_the_shortest_leg_that_it_fails) {
    rule_verdict verdict = verdict_on((suspect){{SMALL_INFINITY, 100}});
    assert_int_equal(verdict.broken, RULE_END);
    assert_int_equal(verdict.shortest_leg_failed, 100);
}

RUN_TESTS(T(most_mistakes_get_their_rule_and_none_gets_another),
          T(an_answer_that_comes_of_no_game_gets_no_rule),
          T(a_program_that_stops_early_is_told_the_shortest_leg_that_it_fails),
          T(with_no_mistake_the_wrong_solver_is_right),
          T(variants_make_the_mistakes_that_they_describe), T(every_mistake_gets_its_own_name),
          T(odd_and_double_mistakes_get_no_name),
          T(a_mistake_is_named_despite_a_few_slow_runs_but_not_many),
          T(a_variants_board_comes_near_the_least_known_side))
