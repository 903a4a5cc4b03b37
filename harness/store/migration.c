#include "store/store.h"

/* Every release has written these keys, in this order. */
#define SUMMARY_OF(command)                                                                        \
    "(?s)\\A{\\s*\"version\": \".*\"command\": \"" command "\",.*\"result\": .*\"seed\": \\d"      \
    ".*\"seconds\": .*\"executions\": \\d.*\"findings\": \\[.*\"records\": {\\s*\"leg\": \\d"
#define TOTALS                                                                                     \
    "\\A{\\s*\"runs\": \\d+,\\s*\"seconds\": [\\d.]+,\\s*\"executions\": \\d+,\\s*\"boards\": "    \
    "\\d+\\s*}"
#define LOG_NAME "logs/(afl|libfuzzer)-\\d+\\.log"
#define LOG_TEXT "\\A\\z|^INFO: |^#\\d+\\t|afl-fuzz|Fuzzing test case"

/* A file is ours if it has a row's name and text, and if the row's other file has its text too. */
static const struct {
    const char *name, *text, *other_name, *other_text;
} signs[] = {
    {"summary\\.json", SUMMARY_OF("\\w+")},
    {"totals\\.json", TOTALS},
    {"summary\\.md", "\\A## sharkfuzz \\w+: \\w+\\r?\\n(?s:.*)^[\\d,]+ executions in "},
    {"fixed\\.json", "\\A\\[\\s*(\\]|\"findings/)"},
    {"finds\\.svg", "<title>sharkfuzz: new features"},
    {"(slowest|peak-memory)\\.in", "", "summary.json", SUMMARY_OF("hunt")},
    {LOG_NAME, LOG_TEXT, "summary.json", SUMMARY_OF("fuzz")},
    {LOG_NAME, LOG_TEXT, "totals.json", TOTALS},
    {"findings/[-a-z]+-n\\d\\d-[0-9a-f]{12}\\.(txt|svg|json)", ""},
    {"engine-state/((afl|libfuzzer)/\\2-\\d+(-\\d+)?|libfuzzer/all|(afl|libfuzzer)-\\d+\\.tally)",
     ""},
};

bool is_named_by_its_digest(const char *path) {
    shark_board board;
    return is_regular(path) && read_board(path, &board, NULL) &&
           g_str_equal(base_name(path), formatted("%s.in", name_of(SINGLE(board))));
}

static bool is_ours(const char *folder, const char *name) {
    LOCAL_ARENA;
    const char *path = join_path(folder, name);
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (matches(formatted("\\A%s\\z", signs[i].name), name) &&
            matches(signs[i].text, read_text(path)) &&
            (!signs[i].other_name ||
             matches(signs[i].other_text, read_text(join_path(folder, signs[i].other_name)))))
            return true;
    if (!matches("\\Aengine-state/(few-)?seeds\\z", name))
        return g_str_has_prefix(name, "records/") && is_named_by_its_digest(path);
    FOR_EACH (const char, seed, list_folder(path, NULL))
        if (!is_named_by_its_digest(seed))
            return false;
    return is_folder(path);
}

GPtrArray *unlisted_own_files(const char *folder) {
    static const char *const parents[] = {"",
                                          "logs",
                                          "records",
                                          "findings",
                                          "engine-state",
                                          "engine-state/afl",
                                          "engine-state/libfuzzer",
                                          NULL};
    GPtrArray *names = new_list();
    for (const char *const *parent = parents; *parent; parent++)
        FOR_EACH (const char, path, list_folder(join_path(folder, *parent), NULL))
            if (is_ours(folder, join_path(*parent, base_name(path))))
                g_ptr_array_add(names, join_path(*parent, base_name(path)));
    return names;
}
