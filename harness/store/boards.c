#include "store/boards.h"

#include "decode.h"
#include "os/console.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FOLDER = 24, BOARD_MEBIBYTES = 1, SEQUENCE_MEBIBYTES = 64 };

static const char *shown_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool parse(const GString *content, const char *path, shark_board *board, GError **error) {
    shark_parse_error problem;
    if (!shark_board_parse(content->str, content->len, board, &problem))
        return refuse(error, "%s:%d: %s", shown_name(path), problem.line, problem.cause);
    return true;
}

bool read_board(const char *path, shark_board *board, GError **error) {
    g_autoptr(GString) content = read_file(path, BOARD_MEBIBYTES, error);
    return content && parse(content, path, board, error);
}

static void board_file_free(gpointer data) {
    board_file *file = data;
    sequence_clear(&file->calls);
    g_free(file->path);
    g_free(file);
}

GPtrArray *boards_new(void) {
    return g_ptr_array_new_with_free_func(board_file_free);
}

static board_role role_of(const char *path) {
    if (matches("\\.(orig|duplicate-|twin-)", base_name(path)))
        return UNSHRUNK_BOARD;
    g_autofree char *folder = g_path_get_dirname(path);
    bool is_record = strcmp(base_name(folder), "records") == 0;
    g_autofree char *other = g_build_filename(folder, is_record ? "../corpus" : "../records", NULL);
    if ((!is_record && strcmp(base_name(folder), "corpus") != 0) || !is_folder(other))
        return ANY_BOARD;
    return is_record ? RECORD_BOARD : WORKING_BOARD;
}

board_file *boards_add(GPtrArray *list, sequence calls, const char *path) {
    board_file *file = g_new(board_file, 1);
    *file = (board_file){role_of(path), sequence_copy(calls), g_strdup(path), .answer = NO_ANSWER};
    g_ptr_array_add(list, file);
    return file;
}

static bool has_sibling(const char *path, const char *extension) {
    g_autofree char *sibling = with_extension(path, extension);
    return exists(sibling);
}

static bool must_be_board_text(const char *path) {
    /* AFL++ ends a name with that of the seed it came from, whatever it has done to the bytes. */
    return strcmp(path, "-") == 0 || ((has_extension(path, ".in") || has_extension(path, ".txt")) &&
                                      !g_str_has_prefix(base_name(path), "id:"));
}

static bool load_file(GPtrArray *list, const char *path, GError **error) {
    bool named_as_sequence = has_extension(path, ".seq");
    g_autoptr(GString) content =
        read_file(path, named_as_sequence ? SEQUENCE_MEBIBYTES : BOARD_MEBIBYTES, error);
    if (!content)
        return false;
    shark_board board;
    bool raw = !parse(content, path, &board, NULL);
    /* A name alone could be chance, in an engine's folder that is called `out`. */
    if (raw && (scan_answer(content, &(int){0}) || has_extension(path, ".ans")) &&
        is_named_as_answer(path))
        return true;
    bool named_as_text = named_as_sequence || must_be_board_text(path);
    g_autofree char *text = raw && named_as_text ? decode_text(content->str, content->len) : NULL;
    if (text && (named_as_sequence || is_sequence_text(text))) {
        g_string_free(g_steal_pointer(&content), true);
        g_auto(sequence) calls = {0};
        return parse_sequence(text, shown_name(path), &calls, error) &&
               read_answer(path, &boards_add(list, calls, path)->answer, error);
    }
    if (text)
        return parse(content, path, &board, error);
    board = decode_board((const uint8_t *)content->str, content->len);
    board_file *file = boards_add(list, SINGLE(board), path);
    file->raw = raw;
    return raw || file->role != ANY_BOARD || read_answer(path, &file->answer, error);
}

/* What corpora, campaigns and engines keep beside their boards. */
static bool is_bookkeeping(const char *path) {
    static const char *const extensions[] = {".out", ".svg", ".md", ".json", ".log", ".tally"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (has_extension(path, extensions[i]))
            return true;
    return (has_extension(path, ".txt") && has_sibling(path, ".in")) ||
           (has_extension(path, ".in") && has_sibling(path, ".seq")) ||
           g_str_has_prefix(base_name(path), "README");
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the folders, up to DEEPEST_FOLDER */
static bool load_folder(GPtrArray *list, const char *folder, int depth, GError **error) {
    if (depth > DEEPEST_FOLDER)
        return refuse(error, "%s is too many folders deep; does a link lead back to its parent?",
                      folder);
    g_autofree char *afl_mark = g_build_filename(folder, "fuzzer_setup", NULL);
    bool is_afl_state = exists(afl_mark);
    g_autoptr(GPtrArray) paths = list_folder(folder, error);
    bool loaded = paths;
    for (guint i = 0; loaded && i < paths->len; i++) {
        const char *path = paths->pdata[i];
        if (is_folder(path))
            loaded = load_folder(list, path, depth + 1, error);
        else if (is_afl_state || is_bookkeeping(path))
            continue;
        else if (!is_plain_file(path, NULL) && !must_be_board_text(path))
            note("Skipped %s, which is not a regular file.", path);
        else
            loaded = is_plain_file(path, error) && load_file(list, path, error);
    }
    return loaded;
}

bool boards_load(GPtrArray *list, const char *path, GError **error) {
    if (is_folder(path))
        return load_folder(list, path, 0, error);
    g_autofree char *whole = with_extension(path, ".seq");
    bool has_more = has_extension(path, ".in") && g_file_test(whole, G_FILE_TEST_IS_REGULAR);
    return load_file(list, has_more ? whole : path, error);
}

bool boards_load_all(GPtrArray *list, char *const paths[], GError **error) {
    for (; *paths; paths++)
        if (!boards_load(list, *paths, error))
            return false;
    return true;
}

GPtrArray *boards_load_named(char *const paths[], GError **error) {
    g_autoptr(GPtrArray) list = boards_new();
    for (; *paths; paths++) {
        guint first = list->len;
        if (!boards_load(list, *paths, error))
            return NULL;
        if (list->len == first && is_named_as_answer(*paths) && !is_folder(*paths) &&
            (first > 0 || paths[1]))
            continue;
        if (list->len == first) {
            refuse(error, "no boards in %s", *paths);
            return NULL;
        }
        guint raw = 0;
        for (guint i = first; i < list->len; i++)
            raw += ((board_file *)list->pdata[i])->raw;
        if (raw > 0 && is_folder(*paths))
            note("%s: decoded %u raw artifact%s", *paths, raw, plural(raw));
        else if (raw > 0)
            note("%s is not board text, so it was decoded as a raw artifact", *paths);
    }
    if (list->len == 0)
        refuse(error, "those are all answers, and no boards");
    return list->len > 0 ? g_steal_pointer(&list) : NULL;
}

static int simplest_first(gconstpointer left, gconstpointer right) {
    const board_file *a = *(board_file *const *)left;
    const board_file *b = *(board_file *const *)right;
    int order = is_single(b->calls) - is_single(a->calls);
    if (order == 0)
        order = shark_board_compare(board_in(a), board_in(b));
    return order != 0 ? order : strcmp(a->path, b->path);
}

void boards_sort(GPtrArray *list) {
    g_ptr_array_sort(list, simplest_first);
}
