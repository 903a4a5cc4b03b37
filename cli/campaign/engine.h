/* One libFuzzer or AFL++ process, and the folder where it keeps its state. */
#ifndef SHARK_ENGINE_H
#define SHARK_ENGINE_H

#include "boards.h"
#include "system/child.h"
#include "target/tally.h"

typedef enum { LIBFUZZER, AFL, ENGINE_KINDS } engine_kind;

extern const char *const engine_names[ENGINE_KINDS];  /* as --engine takes them */
extern const char *const engine_titles[ENGINE_KINDS]; /* as their makers write them */

typedef struct {
    const char *seeds; /* a folder of boards that pass */
    const char *state; /* where jobs keep their queues and artifacts */
    const char *logs;
    double seconds;
    uint64_t seed;
} engine_settings;

typedef struct {
    engine_kind kind;
    char name[32]; /* such as "afl-2" */
    child process;
    tally *shared;
    bool stopped; /* by the campaign, and not by itself */
} engine_job;

command engine_command(engine_kind kind, int number, const engine_settings *settings,
                       const char *target, const char *afl_mutator);

/* Starts `run` with a tally and a log of its own. */
engine_job engine_launch(engine_kind kind, int number, const engine_settings *settings,
                         command run);

void engine_stop(engine_job *job);

/* These read the state of all jobs of a kind, whether they are running, ended or were killed. */
size_t engine_count_artifacts(engine_kind kind, const char *state);
size_t engine_count_discoveries(engine_kind kind, const char *state);
void engine_load_artifacts(engine_kind kind, const char *state, board_list *out);
void engine_load_discoveries(engine_kind kind, const char *state, board_list *out);

#endif
