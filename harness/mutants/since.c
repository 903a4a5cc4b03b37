#include "mutants/since.h"

#include "os/child.h"
#include "os/parts.h"

#include <stdlib.h>
#include <string.h>

/* Returns what it printed, without the last newline. `words` ends with NULL. */
static char *ask_git(const char *folder, const char *const words[], GError **error) {
    g_autoptr(command) git =
        command_new("git", "-C", folder, "-c", "core.quotePath=false", "--literal-pathspecs", NULL);
    command_add_all(git, words);
    char *printed = run_tool(git, error);
    return printed ? g_strchomp(printed) : NULL;
}

#define GIT(folder, error, ...) ask_git(folder, (const char *[]){__VA_ARGS__, NULL}, error)

static char *find_commit(const char *folder, const char *revision, GError **error) {
    g_autofree char *wanted = g_strconcat(revision, "^{commit}", NULL);
    g_autofree char *printed =
        GIT(folder, NULL, "rev-parse", "--verify", "--end-of-options", wanted);
    if (printed)
        return first_match("^([0-9a-f]+)$", printed);
    g_autofree char *shallow = GIT(folder, NULL, "rev-parse", "--is-shallow-repository");
    refuse(error, "--since: git knows no revision '%s' in %s%s", revision, folder,
           g_strcmp0(shallow, "true") == 0 ? ". This clone is shallow: fetch more of it, as with "
                                             "fetch-depth: 0 in actions/checkout"
                                           : "");
    return NULL;
}

/* A file that was moved without git shows only as a deleted one of the same name. */
static char *earlier_name(const char *folder, const char *name, const char *commit) {
    g_autofree char *prefix = GIT(folder, NULL, "rev-parse", "--show-prefix");
    g_autofree char *path = g_strconcat(prefix ? prefix : "", name, NULL);
    g_autofree char *listed =
        GIT(folder, NULL, "diff", "--no-relative", "--name-status", "-M", commit);
    g_autofree char *whole = g_regex_escape_string(path, -1);
    g_autofree char *last = g_regex_escape_string(name, -1);
    g_autofree char *renamed = g_strdup_printf("^R\\d+\\t(.+)\\t%s$", whole);
    g_autofree char *deleted = g_strdup_printf("^D\\t((?:.+/)?%s)$", last);
    const char *patterns[] = {NULL, renamed, deleted};
    for (size_t i = 0; listed && i < G_N_ELEMENTS(patterns); i++) {
        g_autofree char *old = i == 0 ? g_strdup(path) : first_match(patterns[i], listed);
        g_autofree char *blob = old ? g_strconcat(commit, ":", old, NULL) : NULL;
        g_autofree char *found = blob ? GIT(folder, NULL, "cat-file", "-e", blob) : NULL;
        if (found)
            return g_steal_pointer(&blob);
    }
    return NULL;
}

static gboolean is_outside_hunks(gpointer line, gpointer unused, gpointer changed) {
    (void)unused;
    return !g_hash_table_contains(changed, line);
}

bool keep_lines_changed_since(const char *path, const char *revision, GHashTable *lines,
                              GError **error) {
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *folder = g_path_get_dirname(real ? real : path);
    const char *name = base_name(real ? real : path);
    g_autofree char *commit =
        require_program("git", "git", error) ? find_commit(folder, revision, error) : NULL;
    g_autofree char *blob = commit ? earlier_name(folder, name, commit) : NULL;
    if (!blob)
        return commit != NULL;

    /* git compares no blob with a file that it does not track, so the old text is written out. */
    g_autoptr(scratch_folder) scratch = scratch_new(error);
    g_autofree char *old_path = scratch ? g_build_filename(scratch, "old", NULL) : NULL;
    g_autofree char *old = scratch ? GIT(folder, error, "cat-file", "blob", blob) : NULL;
    if (!old || !write_file(old_path, old, error))
        return false;
    g_autofree char *output = g_strconcat("--output=", old_path, ".diff", NULL);
    g_free(GIT(folder, NULL, "diff", "--no-index", "--unified=0", "--inter-hunk-context=0",
               "--text", "--ignore-space-at-eol", "--no-color", "--no-ext-diff", "--no-textconv",
               output, "--", old_path, name));
    g_autoptr(GString) diff = read_file(output + strlen("--output="), 64, error);
    g_auto(GStrv) hunks =
        diff ? g_regex_split_simple("^@@ \\S+ \\+", diff->str, G_REGEX_MULTILINE | G_REGEX_RAW, 0)
             : NULL;
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL);
    for (guint i = 1; hunks && i < g_strv_length(hunks); i++) {
        char *rest;
        int first = (int)strtol(hunks[i], &rest, 10);
        for (int left = *rest == ',' ? (int)strtol(rest + 1, NULL, 10) : 1; left > 0; left--)
            g_hash_table_add(changed, GINT_TO_POINTER(first + left - 1));
    }
    g_hash_table_foreach_remove(lines, is_outside_hunks, changed);
    return diff != NULL;
}
