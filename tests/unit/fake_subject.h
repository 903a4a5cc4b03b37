/* A subject that is only a function. */
#ifndef SHARK_TEST_FAKE_SUBJECT_H
#define SHARK_TEST_FAKE_SUBJECT_H

#include "game/player.h"
#include "subject/subject.h"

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
    for (step *at = calls.first; at; at = next_step(calls, at)) {
        for (uint32_t i = 0; i < at->times && result->kind == PASSED; i++) {
            result->boards++;
            result->expected = result->got = player_solve(&at->board, NULL);
            ((fake *)base)->behave(&at->board, before, options, result);
            before = &at->board;
        }
    }
}

static inline void close_fake(subject *base) {
    (void)base;
}

static inline char *headline(const outcome *result, const run_limits *limits, bool of_one_board) {
    (void)result, (void)limits, (void)of_one_board;
    return g_strdup("it failed");
}

static const subject_kind like_a_core = {run_fake, close_fake, .keeps_state = true,
                                         .runs_quickly = true};
static const subject_kind like_a_program = {run_fake,
                                            close_fake,
                                            .noun = "program",
                                            .verb = "hunt",
                                            .owner = "Your",
                                            .errors_heading = "",
                                            .wrong_answer_name = "wrong-answer",
                                            .tells_right_game = true,
                                            .headline = headline};

#define BEHAVIOUR(name)                                                                            \
    static void name(const shark_board *board __attribute__((unused)),                             \
                     const shark_board *before __attribute__((unused)),                            \
                     const run_options *options __attribute__((unused)), outcome *result)

static inline fake fake_subject(behaviour *behave, const subject_kind *kind) {
    return (fake){
        {kind, {1, 0.02, 1024}, .words_before = "", .words_after = "", .history = history_new()},
        behave};
}

#endif
