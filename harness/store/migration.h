/* The --out folders of formats 1 and 2 have no list of the files that we wrote, and a folder that
 * has come through a cache or an archive may have lost it. This works one out, once. */
#ifndef SHARK_MIGRATION_H
#define SHARK_MIGRATION_H

#include "os/files.h"

/* The paths from `folder` of what is shown to be ours. */
GStrv unlisted_own_files(const char *folder);

/* Whether this is a board that is named by its own digest, as no one else's is. */
bool is_named_by_its_digest(const char *path);

#endif
