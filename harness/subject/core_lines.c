/* Which lines of a core ran, by llvm-cov. */
#include "subject/core.h"

#include "os/child.h"
#include "os/parts.h"

#include <stdlib.h>
#include <string.h>

static const char stock_source[] = "core/solve.c";

char **core_sources(const core *self) {
    char **given = core_choice_of(self)->sources;
    return g_strdupv(given ? given : (char *[]){(char *)stock_source, NULL});
}

/* As the user named it, or else from the current folder. */
static char *shown_name(const core *self, const char *path) {
    char **sources = core_choice_of(self)->sources;
    g_autofree char *tidy = g_canonicalize_filename(path, NULL);
    if (!sources && g_str_has_suffix(tidy, stock_source))
        return g_strdup(stock_source);
    for (char **source = sources; source && *source; source++)
        if (is_within(tidy, *source))
            return g_strdup(*source);
    return relative_if_below(tidy);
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

bool core_lines_run(core *self, const char *folder, line_coverage *out, GError **error) {
    g_autofree char *probe = core_tool(self, FRONT_PROBE, BUILD_COVERAGE, error);
    g_autoptr(GPtrArray) profiles = list_folder(folder, NULL);
    if (!probe || !require_program("llvm-profdata", "llvm", error))
        return false;
    g_autofree char *merged = g_build_filename(folder, "merged.profdata", NULL);
    g_autoptr(command) merge = command_new("llvm-profdata", "merge", "-o", merged, NULL);
    for (guint i = 0; profiles && i < profiles->len; i++)
        command_add(merge, profiles->pdata[i], NULL);
    g_autoptr(command) export =
        command_new("llvm-cov", "export", "-format=lcov", probe, "-instr-profile", merged, NULL);
    g_autofree char *printed = run_tool(merge, error);
    g_autofree char *report = printed ? run_tool(export, error) : NULL;
    if (report)
        read_lcov(self, report, out);
    return report;
}
