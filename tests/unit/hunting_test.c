/* A hunt's search and its explanations, on solutions that run in this process. */
#include "support.h"

#include "fake_program.h"
#include "slips.h"

enum { MOST_BOARDS = 200000 };

/* What a warm run of a C program takes. */
static const double seconds_a_run = 0.00025;

static slip planted;

BEHAVIOUR(with_the_slip) {
    result->got = solve_with_slip(planted, board);
    result->kind = result->got == result->expected ? PASSED : WRONG_ANSWER;
}

/* With no corpus, as a hunt's workers drive the search. Returns NULL if that many boards pass. */
static finding *hunt_for(slip which, uint64_t seed, int boards) {
    planted = which;
    fake_program solution = fake_solution(with_the_slip);
    g_autofree search_memory *memory = g_new0(search_memory, 1);
    g_autofree shared_records *shared = g_new0(shared_records, 1);
    memory->random.state = seed;
    search driven = {memory, NULL, shared};
    finding *found = NULL;
    for (; boards > 0 && !found; boards--) {
        proposal next = search_ask(driven);
        found = triage_failure(&solution, &next.board);
        search_tell(driven, &next, (measurement){.seconds = seconds_a_run});
    }
    return found;
}

static const char *rule_broken_by(slip which) {
    static const struct {
        slip first;
        rule broken;
    } rules[] = {{TIE_SUM_KEY, RULE_TIE},
                 {CHOICE_ROW_BEFORE_DISTANCE, RULE_CHOICE},
                 {DISTANCE_STRAIGHT_AFTER_GROWING, RULE_DISTANCE},
                 {PASSAGE_SKIPS_ROW_0, RULE_PASSAGE},
                 {GROWTH_NEEDS_AT_MOST_3, RULE_GROWTH},
                 {END_LEG_OF_2N, RULE_END}};
    size_t row = G_N_ELEMENTS(rules) - 1;
    while (rules[row].first > which)
        row--;
    return rule_names[rules[row].broken];
}

TEST(with_no_slip_nothing_is_found) {
    assert_null(hunt_for(NO_SLIP, 1, 5000));
}

TEST(every_slip_is_found_two_thirds_get_their_rule_and_none_gets_another) {
    int given = 0;
    for (slip which = NO_SLIP + 1; which < SLIPS; which++) {
        g_autoptr(finding) found = hunt_for(which, 1, MOST_BOARDS);
        assert_non_null(found);
        assert_int_equal(found->certainty, CONFIRMED);
        if (!found->why.rule)
            continue;
        assert_string_equal(found->why.rule, rule_broken_by(which));
        given++;
    }
    print_message("%d of %d get a rule\n", given, SLIPS - 1);
    assert_in_range(3 * given, 2 * (SLIPS - 1), 3 * SLIPS);
}

/* It needs four tied fish, in an order that few boards have. */
TEST(a_slip_that_seldom_shows_gets_its_rule_from_any_seed) {
    for (uint64_t seed = 1; seed <= 5; seed++) {
        g_autoptr(finding) found = hunt_for(TIE_THREE_CANDIDATES, seed, MOST_BOARDS);
        assert_non_null(found);
        assert_non_null(found->why.rule);
        assert_string_equal(found->why.rule, "tie");
    }
}

RUN_TESTS(T(with_no_slip_nothing_is_found),
          T(every_slip_is_found_two_thirds_get_their_rule_and_none_gets_another),
          T(a_slip_that_seldom_shows_gets_its_rule_from_any_seed))
