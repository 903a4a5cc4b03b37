/* The text of someone's solution, and the files that it names. */
#ifndef SHARK_SOURCE_H
#define SHARK_SOURCE_H

#include "os/text.h"

/* A file that the source names, such as input.txt. */
typedef struct {
    char *name; /* as the author wrote it */
    char *path; /* where the copy looks for it: below its working folder, with no ".." */
    bool is_output;
} fixed_file;

typedef struct {
    GString *code; /* UTF-8 */
    GArray *files; /* of fixed_file */
} source;

/* Takes any bytes. The code is changed only where a file's name would lead out of the working
 * folder. `hash_comments` is as in Python; otherwise comments are as in C. */
source *source_new(const char *bytes, size_t size, bool hash_comments);
void source_free(source *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(source, source_free)

#endif
