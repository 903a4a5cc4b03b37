/* What the subject's answers say of its mistake. */
#include "triage/steps.h"

#include "mistakes/diagnose.h"
#include "os/console.h"

/* The questions go on only while a variant or a rule fits, and their number is bounded. So the
 * first of these limits is met only by a slow program, or on a busy machine. */
static const double questioning_seconds = 60, neighbour_seconds = 2;

typedef struct {
    subject *tested;
    run_options options;
    const char *purpose;
    guint asked;
} questioning;

static int total_of(outcome_kind kind, int got) {
    switch (kind) {
    case UNFINISHED:
    case UNRUNNABLE:
        return NO_REPLY;
    case PASSED:
    case DEBUG_PRINTS:
    case WRONG_ANSWER:
        return got < 0 ? NO_TOTAL : got;
    case TOO_SLOW:
    case OUT_OF_MEMORY:
        return NEVER_ENDS;
    default:
        return NO_TOTAL;
    }
}

/* A trace that does not add up to the total is no account of the game that was played. */
static bool adds_up(const answer *got) {
    int sum = 0;
    for (int meal = 0; trace_meal(&got->trace, meal); meal++)
        sum += got->trace.meals[meal].distance;
    return got->trace.count >= 0 && got->trace.count < SHARK_MAX_CELLS && sum == got->total;
}

static void read_reply(const outcome *result, reply *out) {
    const comparison *games = &result->games;
    out->total = total_of(result->kind, result->got);
    out->has_trace = result->kind == WRONG_ANSWER && result->compared && games->parting >= 0 &&
                     adds_up(&games->got);
    if (out->has_trace)
        out->trace = games->got.trace;
}

static void ask(const shark_board *board, bool may_hang, reply *out, void *context) {
    questioning *self = context;
    self->options.seconds = may_hang ? subject_short_limit(self->tested) : 0;
    outcome result = {.kind = UNFINISHED};
    if (now() < self->options.deadline)
        subject_run(self->tested, SINGLE(*board), self->options, &result);
    read_reply(&result, out);
    self->asked++;
    if (progress_is_due())
        show_progress("%s: %u board%s tried", self->purpose, self->asked, plural(self->asked));
}

static variant diagnose_subject(subject *tested, finding *found, known_answer own) {
    g_autoptr(GArray) known = g_array_new(false, false, sizeof(known_answer));
    g_array_append_val(known, own);
    const GArray *observations = tested->history->observations;
    for (guint i = 0; i < observations->len; i++) {
        const observation *earlier = &g_array_index(observations, observation, i);
        known_answer next = {earlier->board, total_of(earlier->kind, earlier->got)};
        g_array_append_val(known, next);
    }
    questioning state = {tested,
                         {.deadline = now() + questioning_seconds, .seed = found->failure.seed},
                         "comparing it with known mistakes"};
    variant named =
        diagnose((known_answer *)(void *)known->data, known->len, (respondent){ask, &state});
    found->unexplained |= now() >= state.options.deadline;
    return named;
}

/* Returns false if the subject and the variant part on the smaller board. */
static bool adopt_smallest(subject *tested, finding *found, variant named, bool hangs) {
    shark_board small = *finding_board(found);
    shrink_for_variant(named, &small);
    /* Confirming a hang costs the whole limit, which a side or two is not worth. */
    if (shark_board_compare(&small, finding_board(found)) >= 0 ||
        (hangs && small.side + 2 >= finding_board(found)->side))
        return true;
    if (!adopt_if_failing(tested, found, SINGLE(small), ANY_FAILURE))
        return false;
    return total_of(found->failure.kind, found->failure.got) == variant_solve(named, &small, NULL);
}

void name_mistake(subject *tested, finding *found) {
    known_answer own = {*finding_board(found), total_of(found->failure.kind, found->failure.got)};
    if (own.total < NEVER_ENDS)
        return;
    variant named = diagnose_subject(tested, found, own);
    if (named.which == NO_MISTAKE || !adopt_smallest(tested, found, named, own.total == NEVER_ENDS))
        return;
    found->mistake = named;
    rule_of_variant(named, finding_board(found), &found->rule);
    if (own.total != NEVER_ENDS)
        found->cut_short = false;
}

void find_rule(subject *tested, finding *found) {
    if (found->failure.kind != WRONG_ANSWER)
        return;
    reply wrong;
    read_reply(&found->failure, &wrong);
    /* Without a wrong game in its trace, nothing shows that a core has broken a rule. */
    if (found->failure.compared && !wrong.has_trace) {
        found->rule.broken = NO_RULE;
        return;
    }
    if (found->rule.broken != NO_RULE &&
        explain_by_rule(&found->rule, finding_board(found), &wrong))
        return;
    questioning state = {tested,
                         {.deadline = now() + questioning_seconds, .seed = found->failure.seed},
                         "looking for the rule that it breaks"};
    find_broken_rule(finding_board(found), &wrong, (respondent){ask, &state}, &found->rule);
    found->unexplained |= now() >= state.options.deadline;
}

static bool passes_with(subject *tested, finding *found, int cell, int content, double deadline) {
    shark_board board = *finding_board(found);
    if (content < 0 || content > SHARK_MAX_FISH || now() > deadline)
        return false;
    board.cells[cell] = (uint8_t)content;
    run_options options = {.deadline = deadline, .seed = found->failure.seed};
    outcome result;
    subject_run(tested, SINGLE(board), options, &result);
    found->neighbour = (passing_neighbour){result.kind == PASSED || result.kind == DEBUG_PRINTS,
                                           cell, (uint8_t)content};
    return found->neighbour.found;
}

/* The least changes come first: a fish of the next size, then one gone, and then one more. */
void find_passing_neighbour(subject *tested, finding *found) {
    if (is_runaway(&found->failure))
        return;
    const shark_board *board = finding_board(found);
    double deadline = now() + neighbour_seconds;
    for (int pass = 0; pass < 3; pass++) {
        for (int cell = board->side * board->side - 1; cell >= 0; cell--) {
            int content = board->cells[cell];
            bool is_fish = content != 0 && content != SHARK_MARK;
            const int changes[] = {is_fish ? content - 1 : -1, is_fish && content > 1 ? 0 : -1,
                                   content + 1};
            if (passes_with(tested, found, cell, changes[pass], deadline))
                return;
        }
    }
}
