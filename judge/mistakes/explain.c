/* Shrinks a program's failure, and asks the program questions to name its mistake or its rule. */
#include "mistakes/mistakes.h"

/* The questions go on only while a variant or a rule fits, and their number is bounded. So only a
 * slow program, or a busy machine, reaches this limit. */
static const double questioning_seconds = 60;

typedef struct {
    subject *tested;
    const run_history *history;
    finding *found;
    double deadline;
    const char *purpose;
    guint asked;
    bool ran_out_of_time;
    variant named;
    rule_verdict verdict;
    game_tree *tree;
} inquiry;

static int total_of(outcome_kind kind, int got) {
    if (kind < PASSED)
        return NO_REPLY;
    if (kind == TOO_SLOW || kind == OUT_OF_MEMORY)
        return NEVER_ENDS;
    return got >= 0 && (kind == PASSED || kind == DEBUG_PRINTS || kind == WRONG_ANSWER) ? got
                                                                                        : NO_TOTAL;
}

static int ask(const shark_board *board, bool may_hang, void *context) {
    inquiry *self = context;
    run_options options = {may_hang ? subject_short_limit(self->tested) : 0, self->deadline,
                           .seed = self->found->failure.seed};
    outcome result = subject_run(self->tested, SINGLE(*board), options);
    self->ran_out_of_time |= now() >= self->deadline;
    self->asked++;
    show_progress("%s: %u board%s tried", self->purpose, self->asked, plural(self->asked));
    return total_of(result.kind, result.got);
}

static respondent start_asking(inquiry *self, const char *purpose) {
    self->deadline = now() + questioning_seconds;
    self->purpose = purpose;
    return (respondent){ask, self};
}

/* Returns false if the program and the variant part on the smaller board. */
static bool adopt_smallest(inquiry *self, variant named, bool hangs) {
    finding *found = self->found;
    shark_board small = shrink_for_variant(named, finding_board(found));
    /* Confirming a hang costs the whole limit, which a side or two is not worth. */
    if (is_same_board(&small, finding_board(found)) ||
        (hangs && small.side + 2 >= finding_board(found)->side))
        return true;
    return adopt_if_failing(self->tested, found, SINGLE(small), ANY_FAILURE) &&
           total_of(found->failure.kind, found->failure.got) == variant_solve(named, &small, NULL);
}

static bool name_mistake(inquiry *self) {
    finding *found = self->found;
    known_answer own = {*finding_board(found), total_of(found->failure.kind, found->failure.got)};
    if (own.total < NEVER_ENDS || !is_steady_on_one_board(found))
        return false;
    const GArray *observations = self->history->observations;
    guint count = observations->len + 1;
    known_answer *known = NEW(known_answer, count);
    known[0] = own;
    for (guint i = 1; i < count; i++) {
        const observation *earlier = &g_array_index(observations, observation, i - 1);
        known[i] = (known_answer){earlier->board, total_of(earlier->kind, earlier->got)};
    }
    variant named = diagnose(known, count, start_asking(self, "comparing it with known mistakes"));
    if (named.which == NO_MISTAKE || !adopt_smallest(self, named, own.total == NEVER_ENDS))
        return false;
    self->named = named;
    self->verdict = rule_of_variant(named, finding_board(found));
    found->cut_short &= own.total == NEVER_ENDS;
    return true;
}

static void find_rule(inquiry *self) {
    const shark_board *board = finding_board(self->found);
    int total = self->found->failure.got;
    if (self->found->failure.kind == WRONG_ANSWER &&
        !(self->verdict.broken && explain_by_rule(&self->verdict, board, total)))
        self->verdict = find_broken_rule(board, total,
                                         start_asking(self, "looking for the rule that it breaks"));
}

static bool rule_matters_on(const shark_board *board, void *context) {
    inquiry *self = context;
    return rule_matters(&self->verdict, board, self->tree);
}

/* A smaller board needs a tie or a long leg if the failure does, and the rule must matter on it. */
static void shrink_by_rule(inquiry *self) {
    find_rule(self);
    const rule_verdict *verdict = &self->verdict;
    measure lead = verdict->broken == RULE_TIE ? MEASURE_TIED : MEASURE_COUNT;
    if (verdict->broken == RULE_END && verdict->shortest_leg_failed > verdict->longest_leg_swum)
        lead = MEASURE_LEG;
    if (try_smaller_boards(self->tested, self->found, lead,
                           verdict->broken && lead != MEASURE_LEG ? rule_matters_on : NULL, self))
        find_rule(self);
    if (verdict->broken == NO_RULE)
        find_passing_neighbour(self->tested, self->found);
}

/* A named mistake is shrunk in process, which spares the program's slow runs. So the first
 * shrinking is brief, and goes on only if there is no name. */
void shrink_and_explain(subject *tested, const run_history *history, finding *found) {
    inquiry self = {tested, history, found, .tree = game_tree_new()};
    bool briefly = found->failure.kind == WRONG_ANSWER;
    if (!is_runaway(&found->failure))
        minimize(tested, found, briefly);
    bool is_named = name_mistake(&self);
    if (!is_named && briefly && found->cut_short && is_steady_on_one_board(found)) {
        minimize(tested, found, false);
        is_named = name_mistake(&self);
    }
    if (!is_named && is_steady_on_one_board(found))
        shrink_by_rule(&self);
    write_explanation(found, self.named, &self.verdict, self.ran_out_of_time);
}
