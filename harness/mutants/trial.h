/* `mutants` and `locate` share this header, which is private to its folder. */
#ifndef SHARK_TRIAL_H
#define SHARK_TRIAL_H

#include "corpus/corpus.h"
#include "mutants/mutants.h"

/* ---- tokens.c */

typedef struct token {
    const char *text; /* It is interned, and is NULL past either end of the file. */
    int line, start, end;
    struct token *bracket; /* This is the innermost one that is open here, or NULL. */
    struct token *partner; /* A bracket has its other half here. */
} token;

const token *read_tokens(const char *code);

/* Returns whether it is one of these words, which spaces part. `at` may be NULL. */
bool is(const token *at, const char *words);
bool is_name(const token *at);
bool is_number(const token *at);

/* Returns the first of these words from here on that is in no further brackets; or NULL. */
const token *find_next(const token *at, const char *words);

/* Returns the brace that opens the innermost block of statements around it; or NULL. */
const token *block_around(const token *at);

/* ---- changes.c and repairs.c */

/* `mutants` makes the first two kinds. The others would seldom break a right core, and may fix a
 * wrong one. */
typedef enum {
    SWAP,    /* An operator or a type becomes another, or a constant goes up by one. */
    DROP,    /* A statement goes. */
    ENLARGE, /* A type or a size grows. */
    ADJUST,  /* A constant, a bound or an operator changes in some further way. */
    FORCE,   /* A condition becomes true or false. */
    RENAME,  /* A name becomes another. */
    EXTEND,  /* An expression gets one more term. */
    INSERT,  /* A statement is added. */
    CHANGE_KINDS
} change_kind;

typedef struct {
    change_kind kind;
    const char *replacement;
    int start, end;          /* It replaces these bytes of the source. */
    const source_file *file; /* With no file, it is the core as it is. */
    int line;
    const token *block;
    double plausibility; /* It is 1, unless a snippet makes the change more or less likely. */
    double priority;

    /* Trying it sets the rest. A mutant that does not compile is tried, and is not built. */
    bool is_tried, is_built;
    guint fixed, failing_tried, broken, passing_tried; /* These count boards. */
    double drift; /* On a board that passed, its count of stores changes by this part on average. */
    /* It lists the suspects that it keeps from running. It is NULL until the change is verified. */
    GPtrArray *stopped;
    double wall_seconds; /* The slowest build took this long over `passing`. */
    const char *killer;  /* This is the path of a campaign's finding, or NULL. */
    const char *problem; /* It says why the mutant was not tried, unless that was Ctrl-C. */
} mutant;

typedef struct {
    const source_file *file;
    change_kind last_kind;
    GPtrArray *mutants;
} listing;

/* Lists every change to a live line, whether it compiles or not. */
GPtrArray *list_mutants(const GPtrArray *files, change_kind last_kind);
void list_repairs(const listing *list, const token *first);

/* ---- mutant.c */

/* Adds a change at that token, of which the first four fields are set. */
void add_mutant(const listing *list, const token *at, mutant change);
char *text_between(const source_file *file, int start, int end); /* It is all on one line. */
char *describe_mutant(const mutant *self); /* It is like "`<` becomes `<=`". */
int column_of(const mutant *self);         /* It counts bytes, from 1. */

/* ---- The rest tries changes. */

typedef struct {
    const run_plan *plan;
    GPtrArray *files, *mutants;
    GPtrArray *failing, *passing; /* The core as it is fails and passes these boards. */
    guint most_broken;            /* A mutant is given up once it has broken more than this. */

    /* Each of these is 0 for the usual limit, or for none. */
    double run_seconds, set_up_seconds, deadline, campaign_seconds;

    /* These are for `locate`, whose finding is the first of `failing`. */
    const finding *found;
    GPtrArray *lines;       /* It has a suspect for each line of each file. */
    GPtrArray *subjects;    /* The quick build comes first, and then those that `repro` runs. */
    build_kind quick_build; /* With these flags, it is the quickest that shows the failure. */
    const char *quick_flags;
    uint64_t
        most_stores; /* A change that makes more on one board there is taken to hang; or it is 0. */
    sequence some_failing, some_passing; /* The screening uses these. */
} trial;

/* since.c: leaves only the lines live that have changed since a git revision. */
bool keep_lines_changed_since(source_file *file, const char *revision, GError **error);

/* copy.c: the user's files are never written to. The compilers are given a copy of them, at the
 * same paths below a scratch folder. */
core *open_mutant(const trial *self, const mutant *change, const char *more_flags, GError **error);

/* Adds the flags that make clang report each store to the probe. */
char *with_store_hooks(const trial *self, const char *flags);

/* trial.c */
subject *probe_for(const trial *self, core *changed, build_kind build, GError **error);
subject *build_quickly(const trial *self, const mutant *change, GError **error);
outcome_kind run_on(const trial *self, subject *probe, sequence calls);

/* Returns the first `most` of these boards as one sequence. */
sequence in_a_row(const GPtrArray *boards, guint most, call_style style);

/* Returns how many boards pass, in one process. A crash or a hang loses all that come after it. */
guint count_passes(const trial *self, subject *probe, sequence boards);

void try_mutant(mutant *change, const trial *self); /* It is built alone, and as `repro` would. */

/* Calls `work` on each item, on the plan's jobs. */
void work_through(const trial *self, const GPtrArray *items, GFunc work, const void *context);

/* ---- The rest is for `locate`. */

/* No game needs this many stores, so a hang is ended there. */
enum { MOST_STORES = 5000000 };

/* neighbours.c: chooses the quick build, and finds failing and passing boards near those given. */
void gather_boards(trial *self, const GPtrArray *given, GError **error);

typedef struct {
    const source_file *file;
    int number;
    /* Up to 1, this is how well the line tells wrong legs from right ones. It is more where the
     * core crashes, or a number passes its limit. The remark says which. */
    double suspicion;
    const char *remark;
    mutant *best, *stopper; /* These are the best changes to it, and to stop it from running. */
} suspect;

#define place_of(line) formatted("%s:%d", (line)->file->path, (line)->number)

/* Returns NULL if the file has no such line. */
static inline suspect *line_of(const trial *self, const source_file *file, int number) {
    int before = 0;
    for (guint i = 0; self->files->pdata[i] != file; i++)
        before += ((const source_file *)self->files->pdata[i])->lines;
    return number >= 1 && number <= file->lines ? self->lines->pdata[before + number - 1] : NULL;
}

/* clues.c: the first sets each line's suspicion, and the second fills the change's `stopped`. */
void gather_clues(const trial *self, const finding *found);
void find_stopped_lines(const trial *self, mutant *change);

/* schemata.c: tries the mutants in their order, on the quick build and a sample of the boards. */
void screen_mutants(trial *self);

/* ranking.c: verifies the best changes, remarks on at most five suspect lines, and returns those
 * for the summary. */
json_t *rank_lines(const trial *self, workspace *space);

#endif
