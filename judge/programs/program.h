/* Someone's solution, or any command: it reads a board, and prints the total.
 *
 * People save solutions in many ways, so a copy is made in a scratch folder, and built as the judge
 * would have built it (languages.c, native.c, jvm.c). The original is never touched. run.h makes a
 * subject of one build. */
#ifndef SHARK_PROGRAM_H
#define SHARK_PROGRAM_H

#include "programs/run.h"

/* Builds a copy in a scratch folder, and supplies the files that it opens. The error is the
 * compiler's message or the package to install. `choice` must outlive the program. */
program *program_open(const program_choice *choice, GError **error);
void program_free(program *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(program, program_free)

bool program_has_warm_runner(const program *self);
bool program_is_native(const program *self);

#endif
