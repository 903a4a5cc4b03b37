#include "mutants/sources.h"

#include "os/parts.h"

#include <stdlib.h>

static bool is_listed(char *const files[], const char *path) {
    for (; *files; files++)
        if (is_within(path, *files))
            return true;
    return false;
}

/* In a checkout, a core finds shark.h beside itself and not among the system's headers. */
static bool is_interface(const char *path) {
    g_autofree char *installed = g_build_filename("include", base_name(path), NULL);
    g_autofree char *own = data_path(installed);
    return is_within(path, own);
}

/* The preprocessor marks where it enters a file with a 1, and a system header with a 3 as well. */
static void add_headers(GStrv *files, const char *preprocessed) {
    g_autoptr(GRegex) entry =
        g_regex_new("^# 1 \"(.+)\" 1$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(entry, preprocessed, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *quoted = g_match_info_fetch(match, 1);
        g_autofree char *path = g_strcompress(quoted);
        if (exists(path) && !is_interface(path) && !is_listed(*files, path))
            append_to_list(files, g_str_has_prefix(path, "./") ? path + 2 : path);
    }
}

GStrv list_own_files(const core *self, GError **error) {
    g_auto(GStrv) files = core_sources(self);
    for (char **source = core_choice_of(self)->sources; *source; source++) {
        g_autoptr(compiler) tool = core_compiler(self, *source, error);
        g_autofree char *text = tool ? preprocess(tool, *source, error) : NULL;
        if (!text)
            return NULL;
        add_headers(&files, text);
    }
    return g_steal_pointer(&files);
}

static command *git_beside(const char *path) {
    command *git = command_new("git", "--literal-pathspecs", NULL);
    git->folder = g_path_get_dirname(path);
    return git;
}

static void read_hunks(const char *diff, GArray *ranges) {
    g_autoptr(GRegex) hunk =
        g_regex_new("^@@ \\S+ \\+(\\d+),?(\\d*) ", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(hunk, diff, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) part = g_match_info_fetch_all(match);
        int first = (int)strtol(part[1], NULL, 10);
        int count = *part[2] ? (int)strtol(part[2], NULL, 10) : 1;
        line_range range = {first, first + count - 1};
        g_array_append_val(ranges, range);
    }
}

GArray *lines_changed_since(const char *path, const char *revision, GError **error) {
    g_autoptr(command) resolve = git_beside(path);
    command_add(resolve, "rev-parse", "--verify", "--end-of-options", NULL);
    command_add_printf(resolve, "%s^{commit}", revision);
    g_autofree char *printed =
        require_program("git", "git", error) ? run_tool(resolve, error) : NULL;
    if (!printed) {
        g_prefix_error(error, "--since: git knows no revision '%s' for %s:\n", revision, path);
        return NULL;
    }
    g_autofree char *commit = first_match("^([0-9a-f]+)$", printed);
    g_autoptr(GArray) ranges = g_array_new(false, false, sizeof(line_range));
    g_autoptr(command) is_tracked = git_beside(path);
    command_add(is_tracked, "ls-files", "--error-unmatch", "--", base_name(path), NULL);
    if (!run_quietly(is_tracked, NULL)) {
        line_range all = {1, INT_MAX};
        g_array_append_val(ranges, all);
        return g_steal_pointer(&ranges);
    }
    g_autoptr(command) compare = git_beside(path);
    command_add(compare, "diff", "--unified=0", "--inter-hunk-context=0", "--text", "--no-color",
                "--no-ext-diff", "--no-textconv", commit, "--", base_name(path), NULL);
    g_autofree char *diff = run_tool(compare, error);
    if (!diff)
        return NULL;
    read_hunks(diff, ranges);
    return g_steal_pointer(&ranges);
}
