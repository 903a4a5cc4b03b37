/* A core with one change. The user's files are never written to: the compilers are given a copy of
 * them, at the same paths below a scratch folder. */
#ifndef SHARK_MUTANT_H
#define SHARK_MUTANT_H

#include "mutants/changes.h"
#include "mutants/sources.h"

typedef struct {
    const source_file *file;
    change edit;
} mutant;

/* Each change to a live line of these files, as a list of structs of that size that start with a
 * mutant. */
GArray *list_mutants(const GPtrArray *files, guint struct_size);

/* Such as "`<` becomes `<=`". */
char *describe_mutant(const mutant *self);

typedef struct {
    scratch_folder *folder;
    core *built;
} changed_core;

/* `which` may be NULL, for a copy with no change. Any number of threads may do this at once. */
changed_core *changed_core_new(const core_choice *original, const GPtrArray *files,
                               const mutant *which, GError **error);
void changed_core_free(changed_core *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(changed_core, changed_core_free)

/* Whether a build failed for what the source says, and not, say, for a full disk. */
bool is_compile_error(const GError *problem);

/* Calls `try_one` on each element in order, that many at once, and shows the progress. */
void try_in_parallel(GArray *mutants, int jobs, GFunc try_one, void *context);

#endif
