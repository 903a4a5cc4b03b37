#include "mutants/trial.h"

/* Returns what git printed. */
#define git(folder, error, ...)                                                                    \
    run_tool(command_new("git", "-C", folder, "-c", "core.quotePath=false", "--literal-pathspecs", \
                         __VA_ARGS__),                                                             \
             error)

static const char *find_commit(const char *folder, const char *revision, GError **error) {
    const char *printed = git(folder, NULL, "rev-parse", "--verify", "--end-of-options",
                              formatted("%s^{commit}", revision));
    if (printed)
        return first_match("^([0-9a-f]+)$", printed);
    bool is_shallow =
        g_strcmp0(git(folder, NULL, "rev-parse", "--is-shallow-repository"), "true\n") == 0;
    refuse(error, "--since: git knows no revision '%s' in %s%s", revision, folder,
           is_shallow ? ". This clone is shallow: fetch more of it, as with fetch-depth: 0 in "
                        "actions/checkout"
                      : "");
    return NULL;
}

/* Returns the file's text at that commit, or NULL if git never had it. A file that was moved
 * without git shows only as a deleted one of the same name. */
static const char *earlier_text(const char *folder, const char *name, const char *commit) {
    const char *text = git(folder, NULL, "cat-file", "blob", formatted("%s:./%s", commit, name));
    char *prefix = git(folder, NULL, "rev-parse", "--show-prefix");
    const char *changes = git(folder, NULL, "diff", "--no-relative", "--name-status", "-M", commit);
    if (text || !prefix || !changes)
        return text;
    const char *old = first_match(
        formatted("^R\\d+\\t(.+)\\t%s%s$", as_pattern(g_strchomp(prefix)), as_pattern(name)),
        changes);
    if (!old)
        old = first_match(formatted("^D\\t((?:.+/)?%s)$", as_pattern(name)), changes);
    return old ? git(folder, NULL, "cat-file", "blob", formatted("%s:%s", commit, old)) : NULL;
}

bool keep_lines_changed_since(source_file *file, const char *revision, GError **error) {
    const char *folder = parent_of(real_path(file->path));
    const char *name = base_name(real_path(file->path));
    const char *commit =
        require_program("git", "git", error) ? find_commit(folder, revision, error) : NULL;
    const char *old = commit ? earlier_text(folder, name, commit) : NULL;
    if (!old)
        return commit != NULL;

    /* git compares no blob with a file that it does not track, so the old text is written out. */
    const char *scratch = scratch_folder(error);
    if (!scratch || !write_file(join_path(scratch, "old"), old, error))
        return false;
    git(folder, NULL, "diff", "--no-index", "--unified=0", "--inter-hunk-context=0", "--text",
        "--ignore-space-at-eol", "--no-color", "--no-ext-diff", "--no-textconv",
        formatted("--output=%s/diff", scratch), "--", join_path(scratch, "old"), name);
    const GString *diff = read_file(join_path(scratch, "diff"), 64, error);
    const bool *was_live = file->is_live;
    file->is_live = NEW(bool, (size_t)file->lines + 2);
    for (char **line = split(diff ? diff->str : "", "\n"); *line; line++) {
        char *hunk = first_match("\\A@@ \\S+ \\+(\\S+)", *line);
        long first = hunk ? strtol(hunk, &hunk, 10) : 0;
        long end = first + (hunk && *hunk == ',' ? strtol(hunk + 1, NULL, 10) : 1);
        for (long number = first; number < end && number <= file->lines; number++)
            file->is_live[number] = was_live[number];
    }
    return diff != NULL;
}
