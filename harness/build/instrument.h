/* Makes code report its own numbers to the search, with no change to its source. It needs GLib and
 * nothing else of the harness, so that ClusterFuzzLite's build can use it too. */
#ifndef SHARK_INSTRUMENT_H
#define SHARK_INSTRUMENT_H

/* Adds the sites of fuzz/sites/hooks.h to the text of an LLVM module that includes that file.
 * Clang's own hooks see only comparisons and indexes, and no limits. Free the result with
 * g_free. */
char *add_sites(const char *module);

#endif
