/* Confirming, shrinking and explaining, with a subject that is only a function. */
#include "support.h"

#include "game/player.h"
#include "report/report.h"
#include "search/moves.h"

/* Sets the kind, given the board before and the number of boards so far in this "process". */
typedef void behaviour(const shark_board *board, const shark_board *before, const terms *asked,
                       outcome *result);

typedef struct {
    subject base;
    behaviour *behave;
} fake;

static void ask(subject *base, sequence calls, const terms *asked, outcome *result) {
    const shark_board *before = NULL;
    result->kind = PASSED;
    result->fresh = asked->fresh || base->is_core;
    for (const step *at = calls.steps; at <= last_step(calls); at++) {
        for (uint32_t i = 0; i < at->times && result->kind == PASSED; i++, before = &at->board) {
            result->boards++;
            result->expected = result->got = player_solve(&at->board, NULL);
            ((fake *)base)->behave(&at->board, before, asked, result);
        }
    }
}

static void close_fake(subject *base) {
    (void)base;
}

/* Settles the first failure on `calls`, which was seen in a warm run. */
static finding *settled(behaviour *behave, bool is_core, sequence calls) {
    fake self = {{ask,
                  close_fake,
                  {1, 0.02, 1024},
                  is_core,
                  .words_before = "repro",
                  .words_after = "",
                  .seen = evidence_new()},
                 behave};
    outcome seen;
    subject_ask(&self.base, calls, (terms){0}, &seen);
    assert_true(has_failed(&seen));
    finding *found = finding_new(&self.base, calls, &seen);
    settle(&self.base, found);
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

#define BEHAVIOUR(name)                                                                            \
    static void name(const shark_board *board __attribute__((unused)),                             \
                     const shark_board *before __attribute__((unused)),                            \
                     const terms *asked __attribute__((unused)), outcome *result)

BEHAVIOUR(two_crashes) {
    result->kind = board->side >= 6 || board->side == 3 ? CRASH : PASSED;
    g_strlcpy(result->signature.place, board->side == 3 ? "a.c:1" : "a.c:2", 9);
}

TEST(shrinking_never_slips_to_another_bug) {
    g_autoptr(finding) found = settled(two_crashes, true, SINGLE(large_board()));
    assert_int_equal(found->certainty, CONFIRMED);
    assert_int_equal(finding_board(found)->side, 6);
    assert_string_equal(found->seen.signature.place, "a.c:2");
}

BEHAVIOUR(wrong_from_forty_meals) {
    shark_trace trace;
    player_solve(board, &trace);
    answer_wrongly(result, trace.count >= 40);
}

TEST(a_hint_is_a_fact_that_parts_the_failing_boards_from_the_passing) {
    g_autoptr(finding) found = settled(wrong_from_forty_meals, false, SINGLE(large_board()));
    assert_int_equal(finding_board(found)->side, 7);
    assert_int_equal(found->mistake.which, NO_MISTAKE);
    assert_in_range(found->hint_count, 1, MOST_HINTS);
    assert_true(found->hints->fact == MEASURE_MEALS && found->hints->least == 40);
}

BEHAVIOUR(wrong_after_a_smaller_board) {
    answer_wrongly(result, before && before->side < board->side);
}

TEST(a_history_shrinks_to_the_calls_that_matter) {
    step history[40];
    for (int i = 0; i < 40; i++) {
        history[i] = (step){.times = 1};
        generate_mix(&history[i].board, i < 39 ? 9 : 12, &(rng){(uint64_t)i});
    }
    g_autoptr(finding) found = settled(wrong_after_a_smaller_board, true, (sequence){history, 40});
    g_autofree char *text = text_of(finding_calls(found));
    assert_string_equal(text,
                        "sharkfuzz sequence\n1 twice 2 9 0 0 0\n1 twice 3 9 0 0 0 0 0 0 0 0\n");
}

BEHAVIOUR(wrong_at_the_500th) {
    answer_wrongly(result, result->boards == 500);
}

TEST(a_count_of_calls_shrinks_to_one_repeated_board) {
    g_autoptr(finding) found =
        settled(wrong_at_the_500th, true, (sequence){&(step){large_board(), false, 900}, 1});
    g_autofree char *text = text_of(finding_calls(found));
    assert_string_equal(text, "sharkfuzz sequence\n500 twice 2 9 0 0 0\n");
}

BEHAVIOUR(wrong_one_time_in_fifty) {
    static rng random = {1};
    answer_wrongly(result, rng_one_in(&random, 50));
}

TEST(a_flaky_core_gets_its_rate_and_a_sequence_that_fails) {
    g_autoptr(finding) found = settled(wrong_one_time_in_fifty, true,
                                       (sequence){&(step){board_of("2 9 1 0 0"), false, 9000}, 1});
    assert_string_equal(kind_of(found), "flaky");
    assert_in_range(found->runs / found->failures, 30, 80);
    assert_in_range(sequence_length(finding_calls(found)), 600, 1600);
    assert_int_equal(found->seen.got, found->seen.expected + 1);
}

BEHAVIOUR(wrong_only_warm) {
    answer_wrongly(result, !asked->fresh);
}

TEST(what_a_fresh_process_will_not_repeat_is_not_confirmed) {
    g_autoptr(finding) found = settled(wrong_only_warm, false, SINGLE(large_board()));
    assert_int_equal(found->certainty, NOT_REPEATED);
}

BEHAVIOUR(slow_as_the_sixth_power) {
    result->cpu_seconds = pow(board->side / 11.5, 6);
    result->kind = result->cpu_seconds > asked->seconds ? TOO_SLOW : PASSED;
}

TEST(a_slow_program_gets_a_plain_board_just_large_enough) {
    g_autoptr(finding) found = settled(slow_as_the_sixth_power, false, SINGLE(large_board()));
    assert_true(found->certainty == CONFIRMED && found->finite && found->seen.full_time);
    assert_int_equal(finding_board(found)->side, 12);
    assert_int_equal(found->seen.expected, 0);
}

BEHAVIOUR(blocked_by_equals) {
    result->got = variant_solve((variant){EQUAL_BLOCKS}, board, NULL);
    result->kind = result->got == result->expected ? PASSED : WRONG_ANSWER;
}

TEST(a_named_mistake_is_reported_with_the_meal_where_it_shows) {
    g_autoptr(finding) found = settled(blocked_by_equals, false,
                                       SINGLE(board_of("4  9 2 1 0  3 3 3 3  0 0 0 0  0 5 0 0")));
    g_autofree char *report = report_of(found);
    assert_int_equal(finding_board(found)->side, 2);
    assert_non_null(strstr(report, "The mistake: equal-blocks"));
    assert_non_null(strstr(report, "They part at meal 1"));
}

RUN_TESTS(T(a_hint_is_a_fact_that_parts_the_failing_boards_from_the_passing),
          T(shrinking_never_slips_to_another_bug), T(a_history_shrinks_to_the_calls_that_matter),
          T(a_count_of_calls_shrinks_to_one_repeated_board),
          T(a_flaky_core_gets_its_rate_and_a_sequence_that_fails),
          T(what_a_fresh_process_will_not_repeat_is_not_confirmed),
          T(a_slow_program_gets_a_plain_board_just_large_enough),
          T(a_named_mistake_is_reported_with_the_meal_where_it_shows))
