#include "store/store.h"

enum { DEEPEST_FOLDER = 24, BOARD_MEBIBYTES = 1, SEQUENCE_MEBIBYTES = 64 };

static const char *shown_name(const char *path) {
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool parse(const GString *content, const char *path, shark_board *board, GError **error) {
    shark_parse_error problem;
    return shark_board_parse(content->str, content->len, board, &problem) ||
           refuse(error, "%s:%d: %s", shown_name(path), problem.line, problem.cause);
}

bool read_board(const char *path, shark_board *board, GError **error) {
    const GString *content = read_file(path, BOARD_MEBIBYTES, error);
    return content && parse(content, path, board, error);
}

static void board_file_free(gpointer data) {
    board_file *file = data;
    sequence_clear(&file->calls);
    g_free(file->path);
    g_free(file);
}

GPtrArray *boards_new(void) {
    GPtrArray *list = new_list();
    g_ptr_array_set_free_func(list, board_file_free);
    return list;
}

static board_role role_of(const char *path) {
    const char *folder = parent_of(path);
    if (matches("\\.(orig|duplicate-|twin-)", base_name(path)))
        return UNSHRUNK_BOARD;
    if (g_str_equal(base_name(folder), "records") && is_folder(join_path(folder, "../corpus")))
        return RECORD_BOARD;
    if (g_str_equal(base_name(folder), "corpus") && is_folder(join_path(folder, "../records")))
        return WORKING_BOARD;
    return ANY_BOARD;
}

board_file *boards_add(GPtrArray *list, sequence calls, const char *path) {
    board_file *file = g_new(board_file, 1);
    *file = (board_file){role_of(path), .path = g_strdup(path), .answer = NO_ANSWER};
    sequence_set(&file->calls, calls);
    g_ptr_array_add(list, file);
    return file;
}

/* AFL++ ends a name with that of the seed it came from, whatever it has done to the bytes. */
static bool must_be_board_text(const char *path) {
    return matches("\\A(-|(?!id:).*\\.(?i:in|txt))\\z", base_name(path));
}

static bool load_file(GPtrArray *list, const char *path, GError **error) {
    bool is_sequence = has_extension(path, ".seq");
    const GString *content =
        read_file(path, is_sequence ? SEQUENCE_MEBIBYTES : BOARD_MEBIBYTES, error);
    if (!content)
        return false;
    shark_board board;
    bool raw = !parse(content, path, &board, NULL);
    /* A name alone could be chance, in an engine's folder that is called `out`. */
    if (raw && (scan_answer(content) != NO_ANSWER || has_extension(path, ".ans")) &&
        is_named_as_answer(path))
        return true;
    if (raw && (is_sequence || (must_be_board_text(path) && is_sequence_text(content)))) {
        g_auto(sequence) calls = {0};
        return parse_sequence(content, shown_name(path), &calls, error) &&
               boards_add(list, calls, path);
    }
    if (raw && must_be_board_text(path))
        return parse(content, path, &board, error);
    board_file *file =
        boards_add(list, SINGLE(decode_board((uint8_t *)content->str, content->len)), path);
    file->raw = raw;
    return true;
}

/* Corpora, campaigns and engines keep these files beside their boards. */
static bool is_bookkeeping(const char *path) {
    return matches("\\AREADME|\\.(?i:out|svg|md|json|log|tally)\\z", base_name(path)) ||
           (has_extension(path, ".txt") && exists(with_extension(path, ".in"))) ||
           (has_extension(path, ".in") && exists(with_extension(path, ".seq")));
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the folders, up to DEEPEST_FOLDER */
static bool load_folder(GPtrArray *list, const char *folder, int depth, GError **error) {
    if (depth > DEEPEST_FOLDER)
        return refuse(error, "%s is too many folders deep; does a link lead back to its parent?",
                      folder);
    bool is_afl_state = exists(join_path(folder, "fuzzer_setup"));
    const GPtrArray *paths = list_folder(folder, error);
    FOR_EACH (const char, path, paths) {
        LOCAL_ARENA;
        if (is_folder(path) && !load_folder(list, path, depth + 1, error))
            return false;
        if (is_folder(path) || is_afl_state || is_bookkeeping(path))
            continue;
        if (!is_plain_file(path, NULL) && !must_be_board_text(path))
            note("Skipped %s, which is not a regular file.", path);
        else if (!is_plain_file(path, error) || !load_file(list, path, error))
            return false;
    }
    return paths != NULL;
}

bool boards_load_without_answers(GPtrArray *list, const char *path, GError **error) {
    LOCAL_ARENA;
    if (is_folder(path))
        return load_folder(list, path, 0, error);
    const char *whole = with_extension(path, ".seq");
    return load_file(list, has_extension(path, ".in") && is_regular(whole) ? whole : path, error);
}

bool boards_load(GPtrArray *list, const char *path, GError **error) {
    guint first = list->len;
    bool is_loaded = boards_load_without_answers(list, path, error);
    for (guint i = first; is_loaded && i < list->len; i++) {
        LOCAL_ARENA;
        board_file *file = list->pdata[i];
        if (!file->raw && file->role == ANY_BOARD)
            is_loaded = read_answer(file->path, &file->answer, error);
    }
    return is_loaded;
}

bool boards_load_all(GPtrArray *list, GStrv paths, GError **error) {
    for (; paths && *paths; paths++)
        if (!boards_load(list, *paths, error))
            return false;
    return true;
}

GPtrArray *boards_load_named(GStrv paths, GError **error) {
    GPtrArray *list = boards_new();
    for (; *paths; paths++) {
        guint first = list->len;
        if (!boards_load(list, *paths, error))
            return NULL;
        /* A pattern in the shell may have named the answers along with their boards. */
        if (list->len == first && (is_folder(*paths) || (first == 0 && !paths[1])))
            return refuse_with_null(error, "no boards in %s", *paths);
        guint raw = 0;
        for (guint i = first; i < list->len; i++)
            raw += ((board_file *)list->pdata[i])->raw;
        if (raw > 0 && is_folder(*paths))
            note("%s: decoded %u raw artifact%s", *paths, raw, plural(raw));
        else if (raw > 0)
            note("%s is not board text, so it was decoded as a raw artifact", *paths);
    }
    return list;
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
