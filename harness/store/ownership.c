#include "store/ownership.h"

#include "os/remove.h"
#include "store/format.h"

#include <string.h>
#include <unistd.h>

enum { LARGEST_OWN_MEBIBYTES = 16 };

/* A file of each name is ours if its text has this pattern. */
static const char *const known_files[][2] = {
    {"summary.json", "\\A\\{(?s:.*)\"result\": ?\"(clean|finding|interrupted|error)\""},
    {"summary.md", "\\A## sharkfuzz "},
    {"totals.json", "\\A\\{\\s*\"runs\": \\d+,\\s*\"seconds\": [^,]+,\\s*\"executions\""},
    {"finds.svg", "<title>sharkfuzz: "},
};

static bool is_named_by_its_digest(const char *name, const GString *content) {
    shark_board board;
    shark_parse_error unused;
    if (!shark_board_parse(content->str, content->len, &board, &unused))
        return false;
    g_autofree char *digest = name_of(SINGLE(board));
    g_autofree char *own_name = g_strconcat(digest, ".in", NULL);
    return strcmp(name, own_name) == 0;
}

bool is_own_file(const char *path) {
    if (is_link(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    g_autoptr(GString) content = read_file(path, LARGEST_OWN_MEBIBYTES, NULL);
    if (!content)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(known_files); i++)
        if (strcmp(base_name(path), known_files[i][0]) == 0)
            return matches(known_files[i][1], content->str);
    return is_named_by_its_digest(base_name(path), content);
}

bool may_replace(const char *path, GError **error) {
    if (is_taken(path) && !is_own_file(path))
        return refuse(error, "%s is not sharkfuzz's to replace; move it, or choose another --out",
                      path);
    return true;
}

bool remove_own_file(const char *path, GError **error) {
    return is_own_file(path) ? remove_tree(path, error) : true;
}

/* Format 1 had one folder, `all`, for every libFuzzer job. */
bool is_engine_folder(const char *path) {
    return !is_link(path) && is_folder(path) &&
           matches("/engine-state/((afl|libfuzzer)/\\2-\\d+(-\\d+)?|libfuzzer/all)\\z", path);
}

bool remove_engine_output(const char *engine_folder, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(engine_folder, name, NULL);
    return is_engine_folder(engine_folder) ? remove_tree(path, error) : true;
}

static bool remove_if_state(const char *path, GError **error) {
    bool is_format_1_count = matches("/engine-state/(afl|libfuzzer)-\\d+\\.tally\\z", path);
    if (is_engine_folder(path) || is_format_1_count)
        return remove_tree(path, error);
    return matches("seeds/[^/]+\\z", path) ? remove_own_file(path, error) : true;
}

bool remove_engine_state(const char *path, GError **error) {
    static const char *const folders[] = {"afl", "libfuzzer", "seeds", "few-seeds", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_build_filename(path, folders[i], NULL);
        g_autoptr(GPtrArray) paths = list_folder(folder, NULL);
        for (guint entry = 0; paths && entry < paths->len; entry++)
            if (!remove_if_state(paths->pdata[entry], error))
                return false;
        rmdir(folder);
    }
    return true;
}

bool remove_generated_board(const char *path, GError **error) {
    g_autofree char *total = with_extension(path, ".out");
    if (!matches("(\\A|/)generated/[^/]+\\z", path) || is_folder(path) || is_folder(total))
        return refuse(error, "%s is no generated board", path);
    return remove_tree(path, error) && remove_tree(total, error);
}

bool is_cached_file(const char *path) {
    return !is_folder(path) && matches("\\A[0-9a-f]{20}-[-\\w.]+\\z", base_name(path));
}

bool is_building_folder(const char *path) {
    return is_folder(path) && matches("\\Amaking-[0-9A-Za-z]{6}\\z", base_name(path));
}

void remove_from_cache(const char *path) {
    if (is_cached_file(path) || is_building_folder(path))
        remove_tree(path, NULL);
}
