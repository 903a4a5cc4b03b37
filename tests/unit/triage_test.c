/* Confirming and shrinking, with a core that is only a function. */
#include "support.h"

#include "fake_subject.h"
#include "report/report.h"

static finding *triaged(behaviour *behave, sequence calls) {
    fake tested = fake_subject(behave, &like_a_core);
    outcome failure = subject_run(&tested.base, calls, (run_options){0});
    assert_true(has_failed(&failure));
    return triage(&tested.base, calls, &failure, (triage_options){0});
}

BEHAVIOUR(two_crashes) {
    result->kind = board->side >= 6 || board->side == 3 ? CRASH : PASSED;
    g_strlcpy(result->signature.place, board->side == 3 ? "a.c:1" : "a.c:2", 9);
}

TEST(shrinking_never_slips_to_another_bug) {
    g_autoptr(finding) found = triaged(two_crashes, SINGLE(large_board()));
    assert_int_equal(found->certainty, CONFIRMED);
    assert_int_equal(finding_board(found)->side, 6);
    assert_string_equal(found->failure.signature.place, "a.c:2");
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
    g_autoptr(finding) found = triaged(wrong_after_a_smaller_board, history);
    char *text = text_of(found->calls);
    assert_string_equal(text,
                        "sharkfuzz sequence\n1 twice 2 9 0 0 0\n1 twice 3 9 0 0 0 0 0 0 0 0\n");
}

BEHAVIOUR(wrong_at_the_500th) {
    answer_wrongly(result, result->boards == 500);
}

TEST(a_count_of_calls_shrinks_to_one_repeated_board) {
    g_autoptr(finding) found =
        triaged(wrong_at_the_500th, sequence_of(&(step){900, BOTH_WAYS, large_board()}));
    char *text = text_of(found->calls);
    assert_string_equal(text, "sharkfuzz sequence\n500 twice 2 9 0 0 0\n");
}

BEHAVIOUR(wrong_one_time_in_fifty) {
    static rng random = {1};
    answer_wrongly(result, rng_one_in(&random, 50));
}

TEST(a_flaky_core_gets_its_rate_and_a_sequence_that_fails) {
    g_autoptr(finding) found = triaged(
        wrong_one_time_in_fifty, sequence_of(&(step){9000, BOTH_WAYS, board_of("2 9 1 0 0")}));
    assert_string_equal(kind_of(found), "flaky");
    assert_in_range(found->runs / found->failures, 30, 80);
    assert_in_range(sequence_length(found->calls), 600, 1600);
    assert_int_equal(found->failure.got, found->failure.expected + 1);
}

/* The shark eats at row 0, column 2 first. That ties with row 2, column 0, and row 0, column 0 is
 * farther. */
static const char *rule_for(shark_trace wrong) {
    shark_board board = board_of("3  1 0 1  0 3 0  1 0 9");
    outcome failure = {0};
    judge_answer(&board, &(answer){.trace = wrong}, true, &failure);
    assert_int_equal(failure.kind, WRONG_ANSWER);
    fake tested = fake_subject(two_crashes, &like_a_core);
    g_autoptr(finding) found = finding_new(&tested.base, SINGLE(board), &failure);
    return rule_of(found) ? rule_of(found) : "none";
}

TEST(a_cores_rule_describes_its_first_wrong_meal) {
    assert_string_equal(rule_for((shark_trace){1, {{2, 0, 2}}}), "tie");
    assert_string_equal(rule_for((shark_trace){1, {{0, 0, 4}}}), "choice");
    assert_string_equal(rule_for((shark_trace){1, {{0, 2, 3}}}), "distance");
    assert_string_equal(rule_for((shark_trace){0}), "end");
}

TEST(an_impossible_move_has_no_rule) {
    assert_string_equal(rule_for((shark_trace){1, {{0, 0, 2}}}), "none");
    assert_string_equal(rule_for((shark_trace){1, {{1, 1, 2}}}), "none");
    assert_string_equal(rule_for((shark_trace){1, {{0, 1, 3}}}), "none");
    assert_string_equal(rule_for((shark_trace){1, {{9, 0, 2}}}), "none");
}

RUN_TESTS(T(a_cores_rule_describes_its_first_wrong_meal), T(an_impossible_move_has_no_rule),
          T(shrinking_never_slips_to_another_bug), T(a_history_shrinks_to_the_calls_that_matter),
          T(a_count_of_calls_shrinks_to_one_repeated_board),
          T(a_flaky_core_gets_its_rate_and_a_sequence_that_fails))
