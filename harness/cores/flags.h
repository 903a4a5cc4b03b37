/* What the words of --cflags mean for building a core. Private to this folder. */
#ifndef SHARK_FLAGS_H
#define SHARK_FLAGS_H

#include "os/files.h"

/* Each list ends with NULL, or is NULL. */
typedef struct {
    GStrv compiling; /* every word but those of `archives` */
    GStrv archives;  /* objects and static libraries, which are a part of the core */
    GStrv linking;   /* what the program's link needs */
    GStrv lto;       /* what link-time optimization needs, if it is asked for */
    bool name_files; /* some word may stand for a file that can change unseen */
} core_flags;

bool core_flags_parse(core_flags *self, const char *cflags, GError **error);
void core_flags_clear(core_flags *self);

#endif
