/* The one way to compile and link C and C++, for cores and for people's programs alike.
 *
 * A build is one choice of compiler and flags. A program is the code under test in one build,
 * linked with a driver: an object that comes ready-made. cache.h keeps what has
 * been built, and sanitizers.h says how a sanitized program is run. */
#ifndef SHARK_COMPILE_H
#define SHARK_COMPILE_H

#include "os/child.h"

typedef enum {
    BUILD_ADDRESS, /* ASan and UBSan */
    BUILD_MEMORY,  /* MSan */
    BUILD_GCC,     /* this and the next are as the code would ship */
    BUILD_CLANG,
    BUILD_INSTRUMENTED, /* with sites, and no sanitizer to slow a climb down */
    BUILD_COVERAGE,
    BUILDS
} build_kind;

typedef struct {
    const char *name;     /* in file names */
    const char *title;    /* in reports, or NULL for the usual build */
    const char *compiler; /* its usual one */
    const char *flags[4]; /* for compiling and for linking */
    bool sanitized, ships;
} build_info;

extern const build_info builds[BUILDS];

typedef struct {
    command *flags; /* the compiler and all its flags, with no input */
    build_kind build;
    bool cpp;
} compiler;

/* `name` is "gcc", "clang" or "afl-clang-fast"; or NULL for the build's usual one. If it is
 * missing, the error names its package. */
compiler *compiler_new(const char *name, build_kind build, bool cpp, GError **error);

/* For after a user's flags. A sanitized build gets its own again, so that they win, and loses
 * NDEBUG and _FORTIFY_SOURCE, whose copies of memcpy and its kin no sanitizer sees into. */
void compiler_keep_sanitizers(compiler *self);

void compiler_free(compiler *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(compiler, compiler_free)

/* The source with every header and macro that goes into it. */
char *preprocess(const compiler *self, const char *source, GError **error);

/* Returns the compiler's warnings. */
char *compile(const compiler *self, const char *source, const char *object, GError **error);

/* The path of a driver, such as "probe". */
char *driver_path(const char *name);

/* `inputs` are drivers, objects and flags, and end with NULL. */
bool link_program(const compiler *self, const char *const inputs[], const char *program,
                  GError **error);

/* The path of a tool such as llvm-cov that is as new as this clang, whose files it must read. */
char *llvm_tool(const char *clang, const char *name, GError **error);

/* Its major version, or 0. */
int compiler_version(const char *name);

#endif
