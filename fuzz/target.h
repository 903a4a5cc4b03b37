/* This folder holds what is linked into the fuzz target, and nothing else. It starts no process and
 * needs libc alone. Start reading at mutator.c, which makes an input, and at entry.c, which runs
 * one. */
#ifndef SHARK_TARGET_H
#define SHARK_TARGET_H

#include "job.h"

/* The target uses this part of libFuzzer's interface, whose own header is for C++ only. */
int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed);
/* It is weak, since AFL++ loads the mutator into a program that lacks it. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* plan.c: a plan says which builds of the core an input runs on, and against which oracle.
 *
 * A full check runs every build, with a trace and without, against the reference. Seeds,
 * libFuzzer's own mutations, new records and boards that an engine keeps get one. Most of the
 * search's boards get a quick check instead, on the one build that they need. A memory error can
 * leave every answer right, so a quick check adds the sanitized build if it reaches something new,
 * and so does a share of the rest. */
typedef struct {
    proposal input;
    bool uses_reference, is_sanitized;
    int solver_count;
    solver_id solvers[SOLVERS]; /* They are called in this order, and the first gets any repeats. */
} input_plan;

/* This is where a campaign stops a job, so it may never return. */
input_plan plan_input(const shark_board *board);

/* Returns whether the plan has a call with that number. Only the game and the earlier calls show
 * whether a quick check has reached something new, so its sanitized call is added here. */
bool plan_has_call(input_plan *plan, int call, const answer *game);

/* Makes that call of the plan, and logs it first in case the process dies. Returns false if the
 * core leaks or takes too much memory. */
bool plan_make_call(const input_plan *plan, int call, answer *out);

/* Says what the last call did wrong, on standard error and to a campaign. */
void report_failure(const shark_board *board, const answer *got);

/* feedback.c: tells the search what an input that has passed measured. A solver this small runs out
 * of new edges in seconds, so after a full check the engine is also shown the game's features as
 * edges. */
void give_feedback(const input_plan *plan, const answer *game);

/* libfuzzer_hooks.c or afl_hooks.c: returns this input's hit count of each edge. */
const uint8_t *engine_counters(size_t *count);

/* Takes a branch that no other number below FEATURE_EDGES takes. */
void shark_cover_feature(int number);
enum { FEATURE_EDGES = 4096 };

#endif
