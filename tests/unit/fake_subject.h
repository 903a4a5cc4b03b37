/* A subject that is only a function. */
#ifndef SHARK_TEST_FAKE_SUBJECT_H
#define SHARK_TEST_FAKE_SUBJECT_H

#include "search/moves.h"
#include "triage/triage.h"

/* Sets the kind, given the board before and the number of boards so far in this "process". */
typedef void behaviour(const shark_board *board, const shark_board *before,
                       const run_options *options, outcome *result);

typedef struct {
    subject base;
    behaviour *behave;
} fake;

static inline void run_fake(subject *base, sequence calls, const run_options *options,
                            outcome *result) {
    const shark_board *before = NULL;
    result->kind = PASSED;
    result->fresh = options->fresh || base->kind->keeps_state;
    FOR_EACH_STEP (at, calls) {
        for (uint32_t i = 0; i < at->times && result->kind == PASSED; i++) {
            result->boards++;
            result->expected = result->got = fast_solve(&at->board, NULL);
            ((fake *)base)->behave(&at->board, before, options, result);
            before = &at->board;
        }
    }
}

static const subject_kind like_a_core = {run_fake, .keeps_state = true, .runs_quickly = true};
#define BEHAVIOUR(name)                                                                            \
    static void name(const shark_board *board __attribute__((unused)),                             \
                     const shark_board *before __attribute__((unused)),                            \
                     const run_options *options __attribute__((unused)), outcome *result)

static inline fake fake_subject(behaviour *behave, const subject_kind *kind) {
    return (fake){{kind,
                   {1, 0.02, 1024},
                   .words_before = "",
                   .words_after = "",
                   .quickest_pass = NEW(_Atomic double, 1)},
                  behave};
}

static inline shark_board large_board(void) {
    shark_board board;
    generate_crowded(&board, 15, &(rng){4});
    return board;
}

static inline void answer_wrongly(outcome *result, bool wrong) {
    result->kind = wrong ? WRONG_ANSWER : PASSED;
    result->got += wrong;
}

#endif
