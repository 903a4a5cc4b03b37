#include "boards.h"

#include "decode.h"
#include "reference.h"
#include "scanner.h"
#include "system/files.h"
#include "system/status.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FOLDER = 24 };

static bool parse_file(const char *path, bool must_be_text, shark_board *board) {
    blob content = read_file(path);
    shark_parse_error error;
    bool parsed = shark_board_parse(content.bytes, content.size, board, &error);
    if (!parsed && must_be_text)
        die("%s:%d: %s", strcmp(path, "-") == 0 ? "standard input" : path, error.line, error.cause);
    if (!parsed)
        *board = decode_board((const uint8_t *)content.bytes, content.size);
    free(content.bytes);
    return parsed;
}

shark_board read_board(const char *path) {
    shark_board board;
    parse_file(path, true, &board);
    return board;
}

static int read_answer(const char *board_path) {
    text path = with_extension(board_path, ".out");
    if (!has_extension(board_path, ".in") || !exists(path.s))
        return NO_ANSWER;
    blob content = read_file(path.s);
    shark_scanner scanner = shark_scanner_open(content.bytes, content.size);
    shark_word word;
    shark_word extra;
    if (!shark_scanner_next(&scanner, &word) || !word.is_number || word.value < 0 ||
        shark_scanner_next(&scanner, &extra))
        die("%s:%d: expected the total alone, as one whole number", path.s, scanner.line);
    free(content.bytes);
    return word.value;
}

void boards_add(board_list *list, const shark_board *board, const char *path) {
    list->items = resize_array(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = (board_file){*board, strdup(path), false, NO_ANSWER};
}

static void load_file(board_list *list, const char *path) {
    shark_board board;
    /* AFL++ ends a name with that of the seed it came from, whatever it has done to the bytes. */
    bool named_as_text = (has_extension(path, ".in") || has_extension(path, ".txt")) &&
                         !starts_with(base_name(path), "id:");
    bool must_be_text = named_as_text || strcmp(path, "-") == 0;
    bool parsed = parse_file(path, must_be_text, &board);
    boards_add(list, &board, path);
    list->items[list->count - 1].raw = !parsed;
    list->items[list->count - 1].answer = read_answer(path);
}

/* What corpora, campaigns and engines keep beside their boards. */
static bool is_bookkeeping(const char *folder, const char *path) {
    static const char *const extensions[] = {".out", ".svg", ".md", ".json", ".log", ".tally"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (has_extension(path, extensions[i]))
            return true;
    bool is_report = has_extension(path, ".txt") && exists(with_extension(path, ".in").s);
    bool is_afl_state = exists(text_of("%s/fuzzer_setup", folder).s);
    return is_report || is_afl_state || starts_with(base_name(path), "README");
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the folders, up to DEEPEST_FOLDER */
static void load_folder(board_list *list, const char *folder, int depth) {
    if (depth > DEEPEST_FOLDER)
        die("%s is too many folders deep; does a link lead back to its parent?", folder);
    listing entries = list_folder(folder);
    for (size_t i = 0; i < entries.count; i++) {
        text path = text_of("%s%s%s", folder, *base_name(folder) ? "/" : "", entries.names[i]);
        if (is_folder(path.s))
            load_folder(list, path.s, depth + 1);
        else if (!is_bookkeeping(folder, path.s))
            load_file(list, path.s);
    }
    listing_free(&entries);
}

void boards_load(board_list *list, const char *path) {
    if (is_folder(path))
        load_folder(list, path, 0);
    else
        load_file(list, path);
}

void boards_load_if_present(board_list *list, const char *path) {
    if (exists(path))
        boards_load(list, path);
}

board_list boards_load_named(char *const paths[], size_t count) {
    board_list list = {0};
    for (size_t i = 0; i < count; i++) {
        size_t first = list.count;
        boards_load(&list, paths[i]);
        if (list.count == first)
            die("no boards in %s", paths[i]);
        size_t raw = 0;
        for (size_t file = first; file < list.count; file++)
            raw += list.items[file].raw;
        if (raw > 0 && is_folder(paths[i]))
            note("%s: decoded %zu raw artifact%s", paths[i], raw, plural(raw));
        else if (raw > 0)
            note("%s is not board text, so it was decoded as a raw artifact", paths[i]);
    }
    return list;
}

static int simplest_first(const void *left, const void *right) {
    const board_file *a = left;
    const board_file *b = right;
    int order = shark_board_compare(&a->board, &b->board);
    return order != 0 ? order : strcmp(a->path, b->path);
}

void boards_sort(board_list *list) {
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, simplest_first);
}

void boards_free(board_list *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].path);
    free(list->items);
    *list = (board_list){0};
}

text board_text(const shark_board *board) {
    text result;
    shark_board_format(board, result.s);
    return result;
}

text board_name(const shark_board *board) {
    return text_of("n%02d-%012llx", board->side, (unsigned long long)(board_digest(board) >> 16));
}

void store_board(const char *stem, const shark_board *board) {
    write_string(text_of("%s.out", stem).s, text_of("%d\n", reference_solve(board, NULL)).s);
    write_string(text_of("%s.in", stem).s, board_text(board).s);
}
