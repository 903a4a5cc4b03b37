/* Finds what a clean run did not cover: lines that never ran, and state that threads would
 * share. */
#include "cores/object.h"

/* These names are the compiler's own: counters, guards, and what <iostream> declares. */
static const char not_the_cores[] = "^(__|\\.|_?GLOBAL_|DW\\.ref|guard variable|reference "
                                    "temporary|std::|\\(anonymous namespace\\)::__)";

/* %c keeps the counters in the file itself, and %m adds to those that are there. The runtime would
 * expand any % in the folder's own path too, so that is named through a descriptor. */
subject *core_profiler(core *self, const char *folder, GError **error) {
    subject *profiler = core_subject(self, BUILD_COVERAGE, error);
    const char *profile =
        formatted("/proc/%d/fd/%d/%%c%%m.profraw", getpid(), open(folder, O_PATH | O_CLOEXEC));
    if (profiler)
        command_set(as_probe(profiler)->program, "LLVM_PROFILE_FILE", profile);
    return profiler;
}

/* Returns the file's name as the user gave it, or else from the current folder. */
static const char *shown_name(const core *self, const char *path) {
    const char *way_back = g_str_has_prefix(path, "/proc/self/cwd/") ? "" : "../";
    path = absolute_path(replace_all("\\A/proc/self/(cwd/)?(?<=/)", path, way_back));
    for (char **source = self->sources; *source; source++)
        if (is_within(path, *source) ||
            (self->is_prebuilt && g_str_has_suffix(path, "/" DEFAULT_CORE)))
            return *source;
    return relative_path(path);
}

int read_line_coverage(core *self, const char *folder, GPtrArray *missed, GError **error) {
    const char *merger = llvm_tool(self->clang, "llvm-profdata", error);
    const char *reader = merger ? llvm_tool(self->clang, "llvm-cov", error) : NULL;
    const char *merged = join_path(folder, "merged.profdata");
    const char *probe = core_program(self, DRIVER_PROBE, BUILD_COVERAGE, NULL);
    if (!reader || !run_tool(command_new(merger, "merge", "-o", merged, folder), error))
        return -1;
    const char *report = run_tool(
        command_new(reader, "export", "-format=lcov", probe, "-instr-profile", merged), error);
    const char *file = "";
    int lines = 0;
    for (char **line = split(report, "\n"); *line; line++) {
        if (g_str_has_prefix(*line, "SF:"))
            file = shown_name(self, *line + strlen("SF:"));
        lines += g_str_has_prefix(*line, "DA:");
        if (g_str_has_prefix(*line, "DA:") && g_str_has_suffix(*line, ",0"))
            g_ptr_array_add(missed, formatted("%s:%s", file, first_match("(\\d+)", *line)));
    }
    return report ? lines : -1;
}

/* The unoptimized build has each variable whole, and under its own name. Clang names a function's
 * static `function.name`, with a number after it if there are two. */
GPtrArray *core_shared_state(core *self, GError **error) {
    const char *object =
        core_program(self, DRIVER_NONE,
                     core_has_build(self, BUILD_COVERAGE) ? BUILD_COVERAGE : BUILD_GCC, error);
    const char *table = object ? list_symbols(error, "--format=sysv", "--demangle", object) : NULL;
    GPtrArray *names = new_list();
    GHashTable *listed = new_table();
    for (char **row = split(table, "\n"); *row; row++) {
        const char *symbol = first_match(
            "^(.*?) *\\|\\w+\\|.*\\| *OBJECT\\|.*\\|\\.l?(bss|data(?!\\.rel\\.ro))", *row);
        if (!symbol || matches(not_the_cores, symbol))
            continue;
        char *name = replace_all(
            "^\\w+\\.|^.*\\)( const)?::|^shark_solve::", replace_all("\\.\\d+$", symbol, ""), "");
        if (g_hash_table_add(listed, name))
            g_ptr_array_add(names, name);
    }
    return table ? names : NULL;
}
