#include "store/answers.h"

#include "scanner.h"

static const char *const answer_extensions[] = {
    ".out", ".ans", ".answer", ".output", ".expected", ".exp", ".sol", ".a", ".OUT", ".ANS", NULL};
static const char *const board_extensions[] = {".in", ".seq", ".txt", NULL};

/* What marks each of the two in the name of its file, or in that of its folder. */
static const char *const answer_words[] = {"out",    "output", "ans", "answer", "expected",
                                           "Output", "Answer", "OUT", "OUTPUT", NULL};
static const char *const board_words[] = {"in", "input", "Input", "IN", "INPUT", NULL};

static bool has_any_extension(const char *path, const char *const extensions[]) {
    while (*extensions && !has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

/* The name with one of the words `from` replaced by each of `to`; or just the name, without one. */
static GStrv rename_by_word(const char *name, const char *const from[], const char *const to[]) {
    g_autofree char *any = g_strjoinv("|", (char **)from);
    g_autofree char *word = g_strdup_printf("(?i)(?<![a-z])(%s)(?=s?(?![a-z]))(?=[^/]*\\z)", any);
    GStrv names = NULL;
    for (; *to && matches(word, name); to++) {
        g_autofree char *renamed = replace_all(word, name, *to);
        append_to_list(&names, renamed);
    }
    if (!names)
        append_to_list(&names, name);
    return names;
}

/* Another file whose path differs only in those words; or NULL. */
static char *find_by_word(const char *path, const char *const from[], const char *const to[]) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_auto(GStrv) folders = rename_by_word(folder, from, to);
    g_auto(GStrv) names = rename_by_word(base_name(path), from, to);
    append_to_list(&folders, folder);
    for (char **in = folders; *in; in++) {
        for (char **name = names; *name; name++) {
            g_autofree char *other = g_build_filename(*in, *name, NULL);
            bool is_itself = g_str_equal(*in, folder) && g_str_equal(*name, base_name(path));
            if (!is_itself && exists(other) && !is_folder(other))
                return g_steal_pointer(&other);
        }
    }
    return NULL;
}

static char *find_by_extension(const char *stem, const char *const extensions[]) {
    for (; *extensions; extensions++) {
        g_autofree char *path = g_strconcat(stem, *extensions, NULL);
        if (exists(path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

bool is_named_as_answer(const char *path) {
    if (has_extension(path, ".in") || has_extension(path, ".seq"))
        return false;
    g_autofree char *stem = with_extension(path, "");
    g_autofree char *board =
        has_any_extension(path, answer_extensions)
            ? find_by_extension(stem, (const char *[]){".in", ".seq", ".txt", "", NULL})
            : NULL;
    if (!board)
        board = find_by_word(path, answer_words, board_words);
    return board != NULL;
}

static char *find_answer(const char *board_path) {
    g_autofree char *stem = has_any_extension(board_path, board_extensions)
                                ? with_extension(board_path, "")
                                : g_strdup(board_path);
    char *path = find_by_extension(stem, answer_extensions);
    if (path || has_extension(board_path, ".in"))
        return path;
    return find_by_word(board_path, board_words, answer_words);
}

/* The scanner's own value stops at what a board can hold. */
bool scan_answer(const GString *content, int *total) {
    shark_scanner scanner = shark_scanner_open(content->str, content->len);
    shark_word word;
    guint64 number = 0;
    if (!shark_scanner_next(&scanner, &word) || !word.is_number ||
        !g_ascii_string_to_unsigned(word.text, 10, 0, INT_MAX, &number, NULL))
        return false;
    *total = (int)number;
    return !shark_scanner_next(&scanner, &word);
}

bool read_answer(const char *board_path, int *answer, GError **error) {
    g_autofree char *path = find_answer(board_path);
    *answer = NO_ANSWER;
    if (!path)
        return true;
    g_autoptr(GString) content = is_plain_file(path, error) ? read_file(path, 1, error) : NULL;
    if (content && !scan_answer(content, answer))
        return refuse(error, "%s:1: expected the total alone, as one whole number", path);
    return content != NULL;
}
