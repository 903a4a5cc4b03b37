#include "store/migration.h"

#include "store/format.h"

#include <jansson.h>

bool is_named_by_its_digest(const char *path) {
    g_autoptr(GString) content =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? read_file(path, 1, NULL) : NULL;
    shark_board board;
    shark_parse_error unused;
    if (!content || !shark_board_parse(content->str, content->len, &board, &unused))
        return false;
    g_autofree char *digest = name_of(SINGLE(board));
    g_autofree char *own_name = g_strconcat(digest, ".in", NULL);
    return g_str_equal(base_name(path), own_name);
}

/* The command that wrote the summary, if it has every key that every release has written. */
static char *command_of_summary(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "summary.json", NULL);
    json_t *summary = json_load_file(path, 0, NULL);
    const char *command = NULL;
    bool is_whole =
        json_unpack_ex(summary, NULL, JSON_VALIDATE_ONLY, "{ss ss sI sF sI s[] s{si si}}",
                       "version", "result", "seed", "seconds", "executions", "findings", "records",
                       "leg", "meals") == 0 &&
        json_unpack(summary, "{ss}", "command", &command) == 0;
    char *copy = is_whole ? g_strdup(command) : NULL;
    json_decref(summary);
    return copy;
}

static bool has_own_totals(const char *folder) {
    g_autofree char *path = g_build_filename(folder, "totals.json", NULL);
    json_t *totals = json_load_file(path, 0, NULL);
    bool is_ours = json_unpack_ex(totals, NULL, JSON_VALIDATE_ONLY, "{sI sF sI sI !}", "runs",
                                  "seconds", "executions", "boards") == 0;
    json_decref(totals);
    return is_ours;
}

static bool has_text(const char *path, const char *pattern) {
    g_autoptr(GString) text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? read_file(path, 16, NULL) : NULL;
    return text && matches(pattern, text->str);
}

static bool holds_only_seeds(const char *path) {
    g_autoptr(GPtrArray) seeds = is_folder(path) ? list_folder(path, NULL) : NULL;
    for (guint i = 0; seeds && i < seeds->len; i++)
        if (!is_named_by_its_digest(seeds->pdata[i]))
            return false;
    return seeds != NULL;
}

static bool is_ours(const char *name, const char *path, const char *command, bool has_totals) {
    if (g_str_equal(name, "summary.json"))
        return command != NULL;
    if (g_str_equal(name, "totals.json"))
        return has_totals;
    if (g_str_equal(name, "summary.md"))
        return has_text(path, "\\A## sharkfuzz \\w+: \\w+\\r?\\n\\r?\\n[\\d,]+ executions");
    if (g_str_equal(name, "finds.svg"))
        return has_text(path, "<title>sharkfuzz: new features");
    if (matches("\\A(slowest|peak-memory)\\.in\\z", name))
        return g_strcmp0(command, "hunt") == 0;
    if (matches("\\Alogs/(afl|libfuzzer)-\\d+\\.log\\z", name))
        return (has_totals || g_strcmp0(command, "fuzz") == 0) &&
               has_text(path, "\\A\\z|^INFO: |^#\\d+\\t|afl-fuzz|Fuzzing test case");
    if (matches("\\Aengine-state/(few-)?seeds\\z", name))
        return holds_only_seeds(path);
    if (g_str_has_prefix(name, "records/"))
        return is_named_by_its_digest(path);
    return matches(
        "\\Afindings/[-a-z]+-n\\d\\d-[0-9a-f]{12}\\.(txt|svg|json)\\z|\\Aengine-state/"
        "((afl|libfuzzer)/\\3-\\d+(-\\d+)?|libfuzzer/all|(afl|libfuzzer)-\\d+\\.tally)\\z",
        name);
}

GStrv unlisted_own_files(const char *folder) {
    static const char *const parents[] = {"",
                                          "logs",
                                          "records",
                                          "findings",
                                          "engine-state",
                                          "engine-state/afl",
                                          "engine-state/libfuzzer"};
    g_autofree char *command = command_of_summary(folder);
    bool has_totals = has_own_totals(folder);
    GStrv names = g_new0(char *, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(parents); i++) {
        g_autofree char *parent = g_build_filename(folder, parents[i], NULL);
        g_autoptr(GPtrArray) paths = list_folder(parent, NULL);
        for (guint at = 0; paths && at < paths->len; at++) {
            g_autofree char *name = g_build_filename(parents[i], base_name(paths->pdata[at]), NULL);
            if (is_ours(name, paths->pdata[at], command, has_totals))
                append_to_list(&names, name);
        }
    }
    return names;
}
