/* Confirming, shrinking and explaining, with a program that is only a function. */
#include "support.h"

#include "fake_program.h"
#include "report/report.h"

static finding *triaged(behaviour *behave, shark_board board) {
    fake_program solution = fake_solution(behave);
    finding *found = triage_failure(&solution, &board);
    assert_non_null(found);
    return found;
}

BEHAVIOUR(wrong_from_forty_meals) {
    shark_trace trace;
    fast_solve(board, &trace);
    answer_wrongly(result, trace.count >= 40);
}

TEST(with_no_rule_there_is_a_board_one_cell_away_that_passes) {
    g_autoptr(finding) found = triaged(wrong_from_forty_meals, large_board());
    assert_int_equal(finding_board(found)->side, 7);
    assert_null(found->why.mistake);
    assert_null(found->why.rule);
    assert_true(found->neighbour.found);

    shark_board near = *finding_board(found);
    near.cells[found->neighbour.cell] = found->neighbour.content;
    shark_trace trace;
    fast_solve(&near, &trace);
    assert_in_range(trace.count, 0, 39);
}

BEHAVIOUR(last_in_a_tie_on_odd_boards) {
    if (board->side % 2)
        result->got = variant_solve((variant){TIE_LAST, 3}, board, NULL);
    result->kind = result->got == result->expected ? PASSED : WRONG_ANSWER;
}

TEST(a_mistake_with_no_name_gets_its_rule_and_its_meal) {
    g_autoptr(finding) found = triaged(last_in_a_tie_on_odd_boards, large_board());
    char *report = report_of(found);
    assert_null(found->why.mistake);
    assert_int_equal(finding_board(found)->side, 3);
    assert_non_null(strstr(report, "A wrong choice in a tie explains all"));
    assert_non_null(strstr(report, "<- it goes wrong here"));
}

BEHAVIOUR(wrong_only_warm) {
    answer_wrongly(result, !options->fresh);
}

TEST(what_repeats_warm_and_never_afresh_is_the_runners) {
    g_autoptr(finding) found = triaged(wrong_only_warm, large_board());
    assert_int_equal(found->certainty, WARM_ONLY);
}

BEHAVIOUR(slow_as_the_sixth_power) {
    result->cpu_seconds = pow(board->side / 11.5, 6);
    result->kind = result->cpu_seconds > options->seconds ? TOO_SLOW : PASSED;
}

TEST(a_slow_program_gets_a_plain_board_just_large_enough) {
    g_autoptr(finding) found = triaged(slow_as_the_sixth_power, large_board());
    assert_true(found->certainty == CONFIRMED && found->finite && found->failure.full_time);
    assert_int_equal(finding_board(found)->side, 12);
    assert_int_equal(found->failure.expected, 0);
}

BEHAVIOUR(hungry_from_side_8) {
    result->peak_memory = (size_t)board->side * board->side * 17 * MEBIBYTE;
    result->kind = board->side >= 8 ? OUT_OF_MEMORY : PASSED;
}

TEST(a_board_that_runs_out_of_memory_is_shrunk) {
    g_autoptr(finding) found = triaged(hungry_from_side_8, large_board());
    assert_int_equal(finding_board(found)->side, 8);
}

BEHAVIOUR(blocked_by_equals) {
    result->got = variant_solve((variant){EQUAL_BLOCKS}, board, NULL);
    result->kind = result->got == result->expected ? PASSED : WRONG_ANSWER;
}

TEST(a_named_mistake_is_reported_with_the_meal_where_it_shows) {
    g_autoptr(finding) found =
        triaged(blocked_by_equals, board_of("4  9 2 1 0  3 3 3 3  0 0 0 0  0 5 0 0"));
    char *report = report_of(found);
    assert_int_equal(finding_board(found)->side, 2);
    assert_non_null(strstr(report, "The mistake: equal-blocks"));
    assert_non_null(strstr(report, "They part at meal 1"));
}

RUN_TESTS(T(with_no_rule_there_is_a_board_one_cell_away_that_passes),
          T(a_mistake_with_no_name_gets_its_rule_and_its_meal),
          T(what_repeats_warm_and_never_afresh_is_the_runners),
          T(a_slow_program_gets_a_plain_board_just_large_enough),
          T(a_board_that_runs_out_of_memory_is_shrunk),
          T(a_named_mistake_is_reported_with_the_meal_where_it_shows))
