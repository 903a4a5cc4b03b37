/* A core is the sources of a shark_solve, as they are on disk now. By default that is core/solve.c.
 *
 * The core is never trusted, so it is only ever run in other processes. For each build, its sources
 * become one object in which only shark_solve is visible, and that is linked with a driver. An
 * engine's target gets every build. */
#ifndef SHARK_CORE_H
#define SHARK_CORE_H

#include "subject/subject.h"

#define DEFAULT_CORE "core/solve.c"

typedef enum {
    DRIVER_PROBE,
    DRIVER_LIBFUZZER,
    DRIVER_AFL,
    DRIVER_DEBUG, /* It is the probe, with the core unoptimized. */
    DRIVER_NONE,  /* The core's object stands alone. */
    DRIVERS
} core_driver;

/* This is what the words of --cflags mean for building a core. */
typedef struct {
    GStrv compiling; /* It has every word but those of `archives`. */
    GStrv archives;  /* These objects and static libraries are a part of the core. */
    GStrv linking, lto;
    bool name_files; /* Some word may stand for a file that can change unseen. */
} core_flags;

typedef struct {
    /* The user chooses these. Each may be NULL or 0 for the default. */
    GStrv sources;
    const char *cflags;
    const char *compiler; /* It is "gcc" or "clang" if the core is meant for that one alone. */
    double timeout;
    bool memory;    /* MSan is its usual build, and not ASan with UBSan. */
    bool throwaway; /* It is built quietly, and not cached. */

    /* core_open sets the rest. */
    core_flags flags;
    bool is_default;    /* Its source is the program's own core/solve.c. */
    bool is_prebuilt;   /* Its programs came with an install, so it needs no compiler. */
    const char *clang;  /* This one builds it, or built it. */
    const char *folder; /* It is built here. */
    GHashTable
        *digests; /* Each object has one of its inputs; or the table is NULL without a cache. */
    bool has_warned, has_large_data;
} core;

/* ---- core.c */

/* Checks that the sources are there. The core's paths become relative ones. */
core *core_open(core chosen, GError **error);

#define usual_build(self) ((self)->memory ? BUILD_MEMORY : BUILD_ADDRESS)

/* This is false for the builds of a compiler that the core is not meant for. */
bool core_has_build(const core *self, build_kind build);

/* Returns its sources, for a report. */
#define core_title(self) joined((self)->sources, ", ")

/* Returns the interned FILE:LINE of its shark_solve, or else of its first source's first line. */
const char *find_entry_point(const core *self);

/* Lists the options that choose it. */
GStrv options_for_core(const core *self);

/* ---- object.c */

/* Returns the compiler with all the flags that this build has for this source. */
compiler *core_compiler(const core *self, core_driver driver, build_kind build, const char *source,
                        GError **error);

/* ---- sources.c */

typedef struct {
    const char *path, *code; /* The path is as the compiler names it. */
    bool *is_live; /* It is false for each line that #if leaves out under every compiler. */
    int lines;
    bool is_alias; /* A link has led to the same file under an earlier name. */
} source_file;

/* Lists the core's sources, and then the headers that they include, but for the system's and the
 * harness's. */
GPtrArray *list_own_files(const core *tested, GError **error);

/* Returns a text that is the same on any machine for the same files and options, or NULL. */
const char *digest_of_core(const core *tested);

/* ---- programs.c */

/* Returns the path of the core with that driver, which is built unless the cache has it. The first
 * build shows the compiler's warnings. */
char *core_program(core *self, core_driver driver, build_kind build, GError **error);
char *core_program_name(core_driver driver, build_kind build); /* It is like "probe-address". */

/* ---- core_subject.c: a core's probe runs each sequence in a fresh fork, unless the core is slow
 * to start and no fresh one is asked for. */

/* This is a process that calls the core: a probe, or an engine's target. */
typedef struct {
    core *tested;
    const call_status *status;
} core_process;

/* Holds its calls to the time that they ask for. A limit that only our instrumentation runs into is
 * ours, so a build that does not ship gets more if one that does is quick on the same board. The
 * process checks its memory itself after each call, so this is for a call that never returns. */
watchdog core_watchdog(core_process *watched, bool is_sanitized);

/* Gives such a process its stack and its sanitizers' options. */
void limit_core_process(command *program);

typedef struct {
    subject base;
    core_process watched;
    probe_block *block; /* It holds what the last run left. */
    command *program;
    runner runner;
    bool skips_reference; /* The fast solver alone judges, so a wrong answer has no evidence. */
    double start_seconds; /* A process that stayed took this long over its first run. */
} probe_subject;

#define as_probe(subject) ((probe_subject *)(subject))

/* A probe ends when the arena does. */
subject *core_subject(core *self, build_kind build, GError **error);

/* Lists the usual build's subject, and then those of the shipping builds. */
GPtrArray *core_subjects(core *self, GError **error);

/* ---- coverage.c */

/* Returns a subject whose runs, failing ones too, leave a profile in `folder`. */
subject *core_profiler(core *self, const char *folder, GError **error);

/* Returns the number of lines of such a profile, or -1. Adds "FILE:LINE" of each that did not
 * run. */
int read_line_coverage(core *self, const char *folder, GPtrArray *missed, GError **error);

/* Lists the core's writable globals and statics, which two threads that called it at once would
 * share. Constants and thread-local variables are not among them. */
GPtrArray *core_shared_state(core *self, GError **error);

#endif
