/* This folder is the one way to compile, link and cache C and C++, for cores and for people's
 * programs alike.
 *
 * A build is one choice of compiler and flags. A program is the code under test in one build,
 * linked with a driver: an object that comes ready-made. */
#ifndef SHARK_BUILD_H
#define SHARK_BUILD_H

#include "os/os.h"

typedef enum {
    BUILD_ADDRESS, /* It has ASan and UBSan. */
    BUILD_MEMORY,  /* It has MSan. */
    BUILD_GCC,     /* This and the next are as the code would ship. */
    BUILD_CLANG,
    BUILD_INSTRUMENTED, /* It has sites, and no sanitizer to slow a climb down. */
    BUILD_COVERAGE,
    BUILDS
} build_kind;

typedef struct {
    const char *name;     /* File names have this. */
    const char *title;    /* Reports have this, which is NULL for the usual build. */
    const char *compiler; /* This is its usual one. */
    const char *flags[6]; /* They serve for compiling and for linking. */
    bool sanitized, ships;
} build_info;

extern const build_info builds[BUILDS];

/* ---- compile.c */

typedef struct {
    command *flags; /* It is the compiler with all its flags, and no input. */
    build_kind build;
    bool cpp;
} compiler;

/* `name` is "gcc", "clang" or "afl-clang-fast". If it is missing, the error names its package. */
compiler *compiler_new(const char *name, build_kind build, bool cpp, GError **error);

/* Call this after a user's flags. A sanitized build gets its own again, so that they win, and loses
 * NDEBUG and _FORTIFY_SOURCE, whose copies of memcpy and its kin no sanitizer sees into. */
void compiler_keep_sanitizers(compiler *self);

/* These take NULL for a compiler that could not be had. The first returns the source with every
 * header and macro that goes into it, and the second returns the compiler's warnings. */
char *preprocess(const compiler *self, const char *source, GError **error);
char *compile(const compiler *self, const char *source, const char *object, GError **error);
bool link_program(const compiler *self, const char *const inputs[], const char *program,
                  GError **error);

/* Returns the path of a driver, such as "probe". */
char *driver_path(const char *name);

/* Returns the path of a tool such as llvm-cov that is as new as this clang. */
char *llvm_tool(const char *clang, const char *name, GError **error);

/* Returns a compiler's major version, or 0. */
int compiler_version(const char *name);

/* ---- sanitizers.c */

/* Makes every sanitizer's report fatal. One block may take no more than `memory_mb`. */
void set_sanitizer_options(command *program, size_t memory_mb, bool find_leaks);

/* Refuses, with what to do, if this compiler's sanitizers cannot start here. */
bool can_sanitize(const char *compiler_name, GError **error);

/* ---- cache.c: built files are kept in $XDG_CACHE_HOME/sharkfuzz, under a digest of their inputs.
 *
 * A run builds in a folder of its own there, and a cached file is a hard link to one of its files.
 * So the cache only ever has whole files, and dropping one never takes it from a run that uses it.
 * Each has a checksum beside it, and one that has been damaged is built again. */

/* Returns a folder to build in, which goes when the arena does; or NULL if there is no cache. */
char *cache_open(void);

/* Returns a text that changes whenever the file does. */
char *file_stamp(const char *path);

/* `path` is in the folder from cache_open, and `key` is a text that says all that goes into it. A
 * NULL key means that some input cannot be known, so nothing is fetched or stored. */
bool cache_fetch(const char *key, const char *path);
void cache_store(const char *key, const char *path);

#endif
