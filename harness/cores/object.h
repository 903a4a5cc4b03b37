/* A core's sources as one object, in which only shark_solve is visible. So a core may give its
 * other functions and globals any names, even those of the C library. Private to this folder. */
#ifndef SHARK_OBJECT_H
#define SHARK_OBJECT_H

#include "cores/core.h"
#include "cores/flags.h"

typedef struct {
    const core_choice *choice;
    const core_flags *flags;
    core_driver driver;
    build_kind build;
    bool has_large_data; /* which then lies beyond all else in the program */
} object_recipe;

bool is_cpp_source(const char *source);

/* The compiler for the sources of one language, with all its flags. */
compiler *object_compiler(const object_recipe *recipe, bool cpp, GError **error);

/* Sets `digest` to that of all that goes into the object, or to NULL if that cannot be known. */
bool object_digest(const object_recipe *recipe, char **digest, GError **error);

/* Returns the compiler's warnings. Other files are made beside `path`. */
char *object_build(const object_recipe *recipe, const char *path, GError **error);

/* Copies such an object, with another name for its shark_solve. */
bool object_rename(const char *object, const char *symbol, const char *copy, GError **error);

/* Loading the LTO plugins takes most of the time of an nm, and a joined object has no use for them.
 */
#define NO_PLUGINS "--target=default"

#endif
