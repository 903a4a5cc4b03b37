/* A core: the sources of a shark_solve, as they are on disk now. By default that is core/solve.c.
 *
 * The core is never trusted, so it is only ever run in other processes. For each build, its sources
 * become one object in which only shark_solve is visible (object.h), and that is linked with a
 * driver; an engine's target gets every build. core_subject.h makes a subject of a probe;
 * line_coverage.h and shared_state.h say what a clean run did not cover. */
#ifndef SHARK_CORE_H
#define SHARK_CORE_H

#include "build/compile.h"

typedef struct {
    char **sources;       /* core_open takes NULL for the stock core */
    const char *cflags;   /* shell words, or NULL */
    double timeout;       /* for one call, or 0 for the usual */
    bool memory;          /* MSan is its usual build, and not ASan with UBSan */
    bool throwaway;       /* built quietly, and not kept */
    const char *compiler; /* "gcc" or "clang" if it is meant for that one alone; or NULL */
} core_choice;

typedef enum {
    DRIVER_PROBE,
    DRIVER_LIBFUZZER,
    DRIVER_AFL,
    DRIVER_DEBUG, /* the probe, with the core unoptimized */
    DRIVER_NONE,  /* the core's object alone */
    DRIVERS
} core_driver;

typedef struct core core;

/* Checks that the sources and a compiler are there. Its paths become relative ones. */
core *core_open(const core_choice *choice, GError **error);
void core_free(core *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(core, core_free)

const core_choice *core_choice_of(const core *self);

static inline build_kind usual_build(const core *self) {
    return core_choice_of(self)->memory ? BUILD_MEMORY : BUILD_ADDRESS;
}

/* False for the builds of a compiler that the core is not meant for. */
bool core_has_build(const core *self, build_kind build);

/* The options that choose it, as shell words that each start with a space. */
char *options_for_core(const core_choice *choice);

/* "the stock core", or its sources. */
char *core_title(const core *self);

/* The clang that builds it, or that built it. */
const char *core_clang(const core *self);

/* Whether its programs came with an install, and so name its source as the checkout did. */
bool core_comes_built(const core *self);

/* Such as "probe-address". */
char *core_program_name(core_driver driver, build_kind build);

/* The path of the core with that driver, built unless the cache has it. It is good until the core
 * is freed. The first build shows the compiler's warnings. */
char *core_program(core *self, core_driver driver, build_kind build, GError **error);

/* With the flags that this build has for this source. */
compiler *core_compiler(const core *self, build_kind build, const char *source, GError **error);

#endif
