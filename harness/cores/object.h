/* A core's sources become one object, in which only shark_solve is visible. So a core may give its
 * other functions and globals any names, even those of the C library. This header is private to its
 * folder. */
#ifndef SHARK_OBJECT_H
#define SHARK_OBJECT_H

#include "cores/core.h"

/* flags.c */
bool core_flags_parse(core_flags *self, const char *cflags, GError **error);

/* object.c */
bool is_cpp_source(const char *source);

/* Returns the compiler's warnings. Other files are made beside `path`. */
char *object_build(const core *self, core_driver driver, build_kind build, const char *path,
                   GError **error);

/* Returns a copy of such an object, with another name for its shark_solve. */
char *object_rename(const char *object, const char *symbol, GError **error);

/* Runs nm. Loading the LTO plugins would take most of its time, and a joined object needs none. */
#define list_symbols(error, ...) run_tool(command_new("nm", "--target=default", __VA_ARGS__), error)

#endif
