/* `mutants` and `locate` share this header, which is private to its folder. */
#ifndef SHARK_TRIAL_H
#define SHARK_TRIAL_H

#include "corpus/corpus.h"
#include "mutants/mutants.h"

typedef struct {
    const char *path, *code; /* The path is as the compiler names it. */
    bool *is_live; /* It is false for each line that #if leaves out under every compiler. */
    int lines;
    bool is_alias; /* A link has led to the same file under an earlier name. */
} source_file;

/* `mutants` makes the first two kinds. The others would seldom break a right core, and may fix a
 * wrong one. */
typedef enum {
    SWAP,    /* An operator or a type becomes another, or a constant goes up by one. */
    DROP,    /* A statement goes. */
    ENLARGE, /* A type or a size grows. */
    ADJUST,  /* A constant, a bound or an operator changes in some further way. */
    RENAME,  /* A name becomes one that it is easily taken for. */
    FORCE,   /* A condition becomes true or false. */
    CHANGE_KINDS
} change_kind;

typedef struct {
    /* With no file, it is the core as it is. */
    const source_file *file;
    int line;
    size_t start, length; /* They count the source's bytes. */
    const char *replacement;
    change_kind kind;
    double priority;

    /* Trying it sets the rest. A mutant that does not compile is tried, and is not built. */
    bool is_tried, is_built;
    guint fixed, failing_tried, broken, passing_tried; /* These count boards. */
    double cpu_seconds, wall_seconds; /* The slowest build took this long over `passing`. */
    const char *killer;               /* This is the path of a campaign's finding, or NULL. */
    const char *problem; /* It says why the mutant was not tried, unless that was Ctrl-C. */
} mutant;

typedef struct {
    const run_plan *plan;
    GPtrArray *files, *mutants;
    const char *more_flags;
    const build_kind *builds;     /* They are tried in this order, up to BUILDS. */
    GPtrArray *failing, *passing; /* The core as it is fails and passes these boards. */
    guint most_broken;            /* A mutant is given up once it has broken this many. */

    /* Each of these is 0 for the usual limit, or for none. */
    double run_seconds, set_up_seconds, deadline, campaign_seconds;
} trial;

/* sources.c: lists the core's sources, and then the headers that they include, but for the system's
 * and the harness's. */
GPtrArray *list_own_files(const core *tested, GError **error);

/* since.c: leaves only the lines live that have changed since a git revision. */
bool keep_lines_changed_since(source_file *file, const char *revision, GError **error);

/* changes.c: lists every small change to a live line, whether it compiles or not. */
GPtrArray *list_mutants(const GPtrArray *files, change_kind last_kind);
char *describe_mutant(const mutant *self); /* It is like "`<` becomes `<=`". */

/* copy.c: the user's files are never written to. The compilers are given a copy of them, at the
 * same paths below a scratch folder. */
core *open_mutant(const trial *self, const mutant *change, GError **error);

/* trial.c: the one loop. */
subject *probe_for(const trial *self, core *changed, build_kind build, GError **error);
outcome_kind run_on(const trial *self, subject *probe, sequence calls);
void try_mutant(mutant *change, const trial *self);
void try_all_mutants(const trial *self);

/* ---- The rest is for `locate`. */

/* neighbours.c: chooses the build, and finds boards that fail and pass, around those given. */
void gather_boards(trial *self, const finding *found, const GPtrArray *given, GError **error);

/* A clue is what the core's own numbers, or a crash, say of one line. */
typedef struct {
    double suspicion; /* From 0 to 1, it is how well that line tells failing boards from others. */
    const char
        *remark; /* It tells of a limit that is passed there, or of a crash; or it is NULL. */
} clue;

/* clues.c */
GHashTable *gather_clues(const trial *self, const finding *found);
clue clue_at(GHashTable *clues, const source_file *file, int line);

/* ranking.c: remarks on at most five suspect lines, and returns them for the summary. `unchanged`
 * is the core as it is. */
json_t *rank_lines(const trial *self, GHashTable *clues, const mutant *unchanged, workspace *space);

#endif
