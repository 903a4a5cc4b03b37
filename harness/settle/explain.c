/* What the subject's answers say of its mistake. */
#include "settle/settle.h"

#include "mistakes/diagnose.h"
#include "os/console.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_FAILURES = 5, ODDS_AGAINST_PASSING = 10 };

/* Questioning goes on only while a variant fits. */
static const double questioning_seconds = 60;

typedef struct {
    subject *tested;
    terms asked;
} questioning;

static int total_of(outcome_kind kind, int got) {
    if (kind == PASSED || kind == DEBUG_PRINTS || kind == WRONG_ANSWER)
        return got < 0 ? NO_TOTAL : got;
    return kind == TOO_SLOW ? NEVER_ENDS : kind < PASSED ? NO_REPLY : NO_TOTAL;
}

static int ask_total(const shark_board *board, bool may_hang, void *context) {
    questioning *self = context;
    double glance = subject_short_limit(self->tested);
    self->asked.seconds = may_hang ? glance : MAX(glance, self->tested->allowed.seconds / 4);
    outcome result = {.kind = UNFINISHED};
    if (now() < self->asked.deadline)
        subject_ask(self->tested, SINGLE(*board), self->asked, &result);
    return total_of(result.kind, result.got);
}

void name_mistake(subject *tested, finding *found) {
    testimony own = {*finding_board(found), total_of(found->seen.kind, found->seen.got)};
    if (own.total < NEVER_ENDS || found->finite)
        return;
    g_autoptr(GArray) known = g_array_new(false, false, sizeof(testimony));
    g_array_append_val(known, own);
    for (guint i = 0; i < tested->seen->observations->len; i++) {
        const observation *said = &g_array_index(tested->seen->observations, observation, i);
        g_array_append_vals(known, &(testimony){said->board, total_of(said->kind, said->got)}, 1);
    }
    questioning state = {tested,
                         {.deadline = now() + questioning_seconds, .seed = found->seen.seed}};
    variant named = diagnose((testimony *)(void *)known->data, known->len, ask_total, &state);
    if (named.which == NO_MISTAKE)
        return;

    /* Confirming a hang costs the whole limit, which a side or two is not worth. */
    shark_board small = own.board;
    shrink_for_variant(named, &small);
    if (shark_board_compare(&small, &own.board) < 0 &&
        (own.total != NEVER_ENDS || small.side + 2 < own.board.side) &&
        !(adopt_if_failing(tested, found, SINGLE(small), false) &&
          total_of(found->seen.kind, found->seen.got) == variant_solve(named, &small, NULL)))
        return;
    found->mistake = named;
    found->cut_short &= own.total == NEVER_ENDS;
}

typedef struct {
    int of[FACTS];
} facts;

static facts facts_of(const shark_board *board) {
    game_facts game;
    measure_game(board, &game);
    facts all;
    memcpy(all.of, game.values, sizeof game.values);
    all.of[FACT_SIDE] = board->side;
    all.of[FACT_NO_MEAL] = game.values[MEASURE_MEALS] == 0;
    all.of[FACT_TOP_ROW] = shark_board_find_shark(board) < board->side;
    all.of[FACT_LEFT_COLUMN] = shark_board_find_shark(board) % board->side == 0;
    return all;
}

static int sharpest_first(const void *left, const void *right) {
    const hint *a = left;
    const hint *b = right;
    return a->passing_with_it != b->passing_with_it
               ? (int)a->passing_with_it - (int)b->passing_with_it
               : a->fact - b->fact;
}

void find_hints(const evidence *seen, finding *found) {
    const observation *all = (observation *)(void *)seen->observations->data;
    facts least = facts_of(finding_board(found));
    hint hints[FACTS] = {0};
    guint failing = 0;
    guint passing = 0;
    for (guint i = 0; i < seen->observations->len; i++) {
        facts its = all[i].kind == found->seen.kind ? facts_of(&all[i].board) : least;
        failing += all[i].kind == found->seen.kind;
        for (int fact = 0; fact < FACTS; fact++)
            least.of[fact] = MIN(least.of[fact], its.of[fact]);
    }
    for (guint i = 0; i < seen->observations->len; i++) {
        if (all[i].kind > DEBUG_PRINTS)
            continue;
        facts its = facts_of(&all[i].board);
        passing++;
        for (int fact = 0; fact < FACTS; fact++)
            hints[fact].passing_with_it += its.of[fact] >= least.of[fact];
    }
    for (int fact = 0; fact < FACTS; fact++)
        hints[fact] = (hint){fact, least.of[fact], failing, passing, hints[fact].passing_with_it};
    qsort(hints, FACTS, sizeof *hints, sharpest_first);

    /* A fact that more boards pass with than with the best one adds nothing to it. */
    found->hint_count = 0;
    for (const hint *next = hints; next < hints + MOST_HINTS; next++)
        if (MIN(failing, passing) >= LEAST_FAILURES &&
            next->passing_with_it == hints->passing_with_it &&
            next->passing_with_it * ODDS_AGAINST_PASSING <= MIN(failing, passing))
            found->hints[found->hint_count++] = *next;
}
