/* A private copy of someone's source file, and the small repairs that it may need. */
#ifndef SHARK_SOURCE_H
#define SHARK_SOURCE_H

#include "system/files.h"

enum { MOST_FIXED_FILES = 16 };

/* A file that the source names, such as input.txt. */
typedef struct {
    char name[256]; /* as the author wrote it */
    char path[256]; /* where the copy looks for it, within its scratch folder */
    bool is_output;
} fixed_file;

typedef struct {
    blob code;          /* UTF-8 */
    bool hash_comments; /* as in Python; otherwise as in C */
    fixed_file files[MOST_FIXED_FILES];
    size_t file_count;
} source;

/* Reads UTF-8, UTF-16 or CP949, and notes the files that the code names. A name that would lead
 * out of the scratch folder is replaced in the copy. */
source source_read(const char *path, bool hash_comments);

/* Renames variables that MSVC allows and glibc has taken, such as `time`. Returns whether there
 * were any. */
bool source_rename_clashes(source *self);

/* encoding.c: takes `bytes` over, and returns UTF-8 with no BOM. */
blob to_utf8(blob bytes);

#endif
