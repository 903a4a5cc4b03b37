/* A core: the stock one, whose tools come built, or a user's sources, built into a cache. */
#ifndef SHARK_CORE_H
#define SHARK_CORE_H

#include "subject/subject.h"
#include "target/probe.h"

typedef struct {
    char **sources;     /* NULL for the stock core */
    const char *cflags; /* shell words, or NULL */
    bool memory;        /* MSan is its usual build, and not ASan with UBSan */
    bool throwaway;     /* built quickly and quietly, and not kept */
} core_choice;

typedef enum {
    BUILD_ADDRESS,
    BUILD_MEMORY,
    BUILD_GCC, /* this and the next are as the core would ship */
    BUILD_CLANG,
    BUILD_COVERAGE,
    CORE_BUILDS
} core_build;

/* What is linked around the core. */
typedef enum {
    FRONT_PROBE,
    FRONT_LIBFUZZER,
    FRONT_AFL,
    FRONT_DEBUG,  /* the probe, with the core unoptimized */
    FRONT_SURVEY, /* the probe, with the sites too */
    CORE_FRONTS
} core_front;

typedef struct core core;

/* Checks that the sources and a compiler are there. `choice` must outlive the core. */
core *core_open(const core_choice *choice, GError **error);
void core_free(core *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(core, core_free)

const core_choice *core_choice_of(const core *self);

static inline core_build usual_build(const core *self) {
    return core_choice_of(self)->memory ? BUILD_MEMORY : BUILD_ADDRESS;
}

/* Such as "probe-address". */
char *core_tool_name(core_front front, core_build build);

/* The path of a program around the core, built unless the cache has it. The first time, this shows
 * the compiler's warnings. */
char *core_tool(core *self, core_front front, core_build build, GError **error);

/* A subject that asks the probe of one build. */
subject *core_subject(core *self, core_build build, GError **error);

/* The usual build's subject, and then those of the shipping builds that can be made here. */
GPtrArray *core_subjects(core *self, GError **error);

/* Of such a subject: its build, and what the probe wrote when it was last asked. */
core_build core_build_of(const subject *probe);
const probe_block *core_reply(const subject *probe);

/* A subject whose replies have the core's numbers. */
subject *core_surveyor(core *self, GError **error);

/* A subject whose runs leave a profile in `folder`. */
subject *core_profiler(core *self, const char *folder, GError **error);

typedef struct {
    guint lines;
    GPtrArray *missed; /* of "FILE:LINE" */
} line_coverage;

/* core_lines.c: adds to `out` from the profiles in `folder`. */
bool core_lines_run(core *self, const char *folder, line_coverage *out, GError **error);

/* The names of its sources, for the caller to g_strfreev. */
char **core_sources(const core *self);

#endif
