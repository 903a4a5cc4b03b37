#include "cores/line_coverage.h"

#include "cores/core_subject.h"
#include "cores/stock.h"
#include "os/parts.h"

#include <stdlib.h>
#include <string.h>

static char *merged_path(const char *folder) {
    return g_build_filename(folder, "merged.profdata", NULL);
}

/* A hang has had its verdict, so it is waited for only until its lines have run. */
static bool run_files(subject *profiler, const GPtrArray *files, profile_watcher watcher,
                      GError **error) {
    for (guint i = 0; i < files->len; i++) {
        const board_file *file = files->pdata[i];
        run_options options = {.seconds = file->hangs ? subject_short_limit(profiler) : 0};
        outcome result;
        subject_run(profiler, file->calls, options, &result);
        if (!has_verdict(&result, error))
            return false;
        if (has_failed(&result) && watcher.take_failure)
            watcher.take_failure(profiler, file, &result, watcher.context);
    }
    return true;
}

bool profile_core(core *self, const GPtrArray *files, const char *folder, profile_watcher watcher,
                  GError **error) {
    g_autofree char *tool = llvm_tool(core_clang(self), "llvm-profdata", error);
    g_autoptr(subject) profiler = tool ? core_profiler(self, folder, error) : NULL;
    if (!profiler || !run_files(profiler, files, watcher, error))
        return false;
    g_autoptr(GPtrArray) profiles = list_folder(folder, NULL);
    g_autofree char *merged = merged_path(folder);
    g_autoptr(command) merge = command_new(tool, "merge", "-o", merged, NULL);
    for (guint i = 0; profiles && i < profiles->len; i++)
        command_add(merge, profiles->pdata[i], NULL);
    return run_quietly(merge, error);
}

command *coverage_command(core *self, const char *folder, const char *verb, GError **error) {
    g_autofree char *tool = llvm_tool(core_clang(self), "llvm-cov", error);
    g_autofree char *probe = tool ? core_program(self, DRIVER_PROBE, BUILD_COVERAGE, error) : NULL;
    g_autofree char *merged = merged_path(folder);
    return probe ? command_new(tool, verb, probe, "-instr-profile", merged, NULL) : NULL;
}

/* As the user named it, or else from the current folder. */
static char *shown_name(const core *self, const char *path) {
    char **sources = core_choice_of(self)->sources;
    g_autofree char *from_here =
        replace_all("\\A/proc/self/(cwd/)?(?<=/)", path,
                    g_str_has_prefix(path, "/proc/self/cwd/") ? "" : "../");
    g_autofree char *tidy = g_canonicalize_filename(from_here, NULL);
    if (core_comes_built(self) && g_str_has_suffix(tidy, "/" STOCK_NAME))
        return g_strdup(sources[0]);
    for (char **source = sources; *source; source++)
        if (is_within(tidy, *source))
            return g_strdup(*source);
    return relative_path(tidy);
}

static void read_lcov(const core *self, const char *report, line_coverage *out) {
    g_auto(GStrv) lines = g_strsplit_set(report, "\n", -1);
    g_autofree char *file = NULL;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "SF:")) {
            g_free(file);
            file = shown_name(self, *line + 3);
        } else if (file && g_str_has_prefix(*line, "DA:")) {
            out->lines++;
            if (g_str_has_suffix(*line, ",0"))
                g_ptr_array_add(out->missed,
                                g_strdup_printf("%s:%ld", file, strtol(*line + 3, NULL, 10)));
        }
    }
}

bool read_line_coverage(core *self, const char *folder, line_coverage *out, GError **error) {
    g_autoptr(command) export = coverage_command(self, folder, "export", error);
    if (!export)
        return false;
    command_add(export, "-format=lcov", NULL);
    g_autofree char *report = run_tool(export, error);
    if (!report)
        return false;
    read_lcov(self, report, out);
    return true;
}
