/* Confirming, shrinking and explaining, with a subject that is only a function. */
#include "support.h"

#include "fake_subject.h"
#include "mistakes/wrong_solver.h"
#include "report/report.h"
#include "search/moves.h"
#include "triage/triage.h"

/* Triages the first failure on `calls`, as a warm run had it. */
static finding *triaged(behaviour *behave, const subject_kind *kind, sequence calls) {
    fake self = fake_subject(behave, kind);
    outcome failure;
    subject_run(&self.base, calls, (run_options){0}, &failure);
    assert_true(has_failed(&failure));
    finding *found = triage(&self.base, calls, &failure, (triage_options){0});
    subject_free(&self.base);
    return found;
}

static shark_board large_board(void) {
    shark_board board;
    generate_crowded(&board, 15, &(rng){4});
    return board;
}

static void answer_wrongly(outcome *result, bool wrong) {
    result->kind = wrong ? WRONG_ANSWER : PASSED;
    result->got += wrong;
}

BEHAVIOUR(two_crashes) {
    result->kind = board->side >= 6 || board->side == 3 ? CRASH : PASSED;
    g_strlcpy(result->signature.place, board->side == 3 ? "a.c:1" : "a.c:2", 9);
}

TEST(shrinking_never_slips_to_another_bug) {
    g_autoptr(finding) found = triaged(two_crashes, &like_a_core, SINGLE(large_board()));
    assert_int_equal(found->certainty, CONFIRMED);
    assert_int_equal(finding_board(found)->side, 6);
    assert_string_equal(found->failure.signature.place, "a.c:2");
}

BEHAVIOUR(wrong_from_forty_meals) {
    shark_trace trace;
    player_solve(board, &trace);
    answer_wrongly(result, trace.count >= 40);
}

TEST(with_no_rule_there_is_a_board_one_cell_away_that_passes) {
    g_autoptr(finding) found =
        triaged(wrong_from_forty_meals, &like_a_program, SINGLE(large_board()));
    assert_int_equal(finding_board(found)->side, 7);
    assert_int_equal(found->mistake.which, NO_MISTAKE);
    assert_int_equal(found->rule.broken, NO_RULE);
    assert_true(found->neighbour.found);

    shark_board near = *finding_board(found);
    near.cells[found->neighbour.cell] = found->neighbour.content;
    shark_trace trace;
    player_solve(&near, &trace);
    assert_in_range(trace.count, 0, 39);
}

BEHAVIOUR(last_in_a_tie_on_odd_boards) {
    if (board->side % 2)
        result->got = variant_solve((variant){TIE_LAST, 3}, board, NULL);
    result->kind = result->got == result->expected ? PASSED : WRONG_ANSWER;
}

TEST(a_mistake_with_no_name_gets_its_rule_and_its_meal) {
    g_autoptr(finding) found =
        triaged(last_in_a_tie_on_odd_boards, &like_a_program, SINGLE(large_board()));
    g_autofree char *report = report_of(found);
    assert_int_equal(found->mistake.which, NO_MISTAKE);
    assert_int_equal(finding_board(found)->side, 3);
    assert_non_null(strstr(report, "A wrong choice in a tie explains all"));
    assert_non_null(strstr(report, "<- it goes wrong here"));
}

BEHAVIOUR(wrong_after_a_smaller_board) {
    answer_wrongly(result, before && before->side < board->side);
}

TEST(a_history_shrinks_to_the_calls_that_matter) {
    g_auto(sequence) history = {0};
    for (int i = 0; i < 40; i++) {
        step next = {.times = 1};
        generate_mix(&next.board, i < 39 ? 9 : 12, &(rng){(uint64_t)i});
        sequence_append(&history, &next);
    }
    g_autoptr(finding) found = triaged(wrong_after_a_smaller_board, &like_a_core, history);
    g_autofree char *text = text_of(found->calls);
    assert_string_equal(text,
                        "sharkfuzz sequence\n1 twice 2 9 0 0 0\n1 twice 3 9 0 0 0 0 0 0 0 0\n");
}

BEHAVIOUR(wrong_at_the_500th) {
    answer_wrongly(result, result->boards == 500);
}

TEST(a_count_of_calls_shrinks_to_one_repeated_board) {
    g_autoptr(finding) found = triaged(wrong_at_the_500th, &like_a_core,
                                       sequence_of(&(step){900, BOTH_WAYS, large_board()}));
    g_autofree char *text = text_of(found->calls);
    assert_string_equal(text, "sharkfuzz sequence\n500 twice 2 9 0 0 0\n");
}

BEHAVIOUR(wrong_one_time_in_fifty) {
    static rng random = {1};
    answer_wrongly(result, rng_one_in(&random, 50));
}

TEST(a_flaky_core_gets_its_rate_and_a_sequence_that_fails) {
    g_autoptr(finding) found =
        triaged(wrong_one_time_in_fifty, &like_a_core,
                sequence_of(&(step){9000, BOTH_WAYS, board_of("2 9 1 0 0")}));
    assert_string_equal(kind_of(found), "flaky");
    assert_in_range(found->runs / found->failures, 30, 80);
    assert_in_range(sequence_length(found->calls), 600, 1600);
    assert_int_equal(found->failure.got, found->failure.expected + 1);
}

BEHAVIOUR(wrong_only_warm) {
    answer_wrongly(result, !options->fresh);
}

TEST(what_repeats_warm_and_never_afresh_is_the_runners) {
    g_autoptr(finding) found = triaged(wrong_only_warm, &like_a_program, SINGLE(large_board()));
    assert_int_equal(found->certainty, WARM_ONLY);
}

BEHAVIOUR(slow_as_the_sixth_power) {
    result->cpu_seconds = pow(board->side / 11.5, 6);
    result->kind = result->cpu_seconds > options->seconds ? TOO_SLOW : PASSED;
}

TEST(a_slow_program_gets_a_plain_board_just_large_enough) {
    g_autoptr(finding) found =
        triaged(slow_as_the_sixth_power, &like_a_program, SINGLE(large_board()));
    assert_true(found->certainty == CONFIRMED && found->finite && found->failure.full_time);
    assert_int_equal(finding_board(found)->side, 12);
    assert_int_equal(found->failure.expected, 0);
}

BEHAVIOUR(hungry_from_side_8) {
    result->memory_bytes = (size_t)board->side * board->side * 17 * MEBIBYTE;
    result->kind = board->side >= 8 ? OUT_OF_MEMORY : PASSED;
}

TEST(a_board_that_runs_out_of_memory_is_shrunk) {
    g_autoptr(finding) found = triaged(hungry_from_side_8, &like_a_program, SINGLE(large_board()));
    assert_int_equal(finding_board(found)->side, 8);
}

BEHAVIOUR(blocked_by_equals) {
    result->got = variant_solve((variant){EQUAL_BLOCKS}, board, NULL);
    result->kind = result->got == result->expected ? PASSED : WRONG_ANSWER;
}

TEST(a_named_mistake_is_reported_with_the_meal_where_it_shows) {
    g_autoptr(finding) found = triaged(blocked_by_equals, &like_a_program,
                                       SINGLE(board_of("4  9 2 1 0  3 3 3 3  0 0 0 0  0 5 0 0")));
    g_autofree char *report = report_of(found);
    assert_int_equal(finding_board(found)->side, 2);
    assert_non_null(strstr(report, "The mistake: equal-blocks"));
    assert_non_null(strstr(report, "They part at meal 1"));
}

RUN_TESTS(T(a_board_that_runs_out_of_memory_is_shrunk),
          T(with_no_rule_there_is_a_board_one_cell_away_that_passes),
          T(a_mistake_with_no_name_gets_its_rule_and_its_meal),
          T(shrinking_never_slips_to_another_bug), T(a_history_shrinks_to_the_calls_that_matter),
          T(a_count_of_calls_shrinks_to_one_repeated_board),
          T(a_flaky_core_gets_its_rate_and_a_sequence_that_fails),
          T(what_repeats_warm_and_never_afresh_is_the_runners),
          T(a_slow_program_gets_a_plain_board_just_large_enough),
          T(a_named_mistake_is_reported_with_the_meal_where_it_shows))
