/* A program that is only a function. */
#ifndef SHARK_TEST_FAKE_PROGRAM_H
#define SHARK_TEST_FAKE_PROGRAM_H

#include "fake_subject.h"
#include "programs/program.h"

typedef struct {
    fake as_fake;
    run_history *history;
} fake_program;

static inline void run_and_observe(subject *base, sequence calls, const run_options *options,
                                   outcome *result) {
    run_fake(base, calls, options, result);
    if (is_single(calls))
        history_add(((fake_program *)base)->history, &calls.first->board, result);
}

static inline char *headline(const outcome *result, const run_limits *limits, bool of_one_board) {
    (void)result, (void)limits, (void)of_one_board;
    return "it failed";
}

static const subject_kind like_a_program = {
    run_and_observe,

    .noun = "program",        .verb = "hunt",

    .errors_heading = "",     .wrong_answer_name = "wrong-answer",
    .tells_right_game = true, .headline = headline};

static inline fake_program fake_solution(behaviour *behave) {
    return (fake_program){fake_subject(behave, &like_a_program), history_new()};
}

/* Triages the failure that a warm run has on that board. Returns NULL if there is none. */
static inline finding *triage_failure(fake_program *self, const shark_board *board) {
    subject *tested = &self->as_fake.base;
    outcome failure = subject_run(tested, SINGLE(*board), (run_options){0});
    return has_failed(&failure) ? triage_program(tested, self->history, board, &failure) : NULL;
}

#endif
