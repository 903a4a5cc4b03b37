/* Makes code report its own numbers to the search, with no change to its source. */
#ifndef SHARK_WATCH_H
#define SHARK_WATCH_H

#include "os/child.h"

/* Adds a site of fuzz/search/site.h beside each comparison, index, narrowing and computed value in
 * the text of an LLVM module. Clang's own hooks see only the first two, and no limits. */
char *add_sites(const char *module);

/* Compiles a source with sites. `clang` has all the flags and no input. Returns its warnings. */
char *compile_watched(const command *clang, const char *language, const char *source,
                      const char *object, GError **error);

#endif
