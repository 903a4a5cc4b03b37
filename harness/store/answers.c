#include "store/answers.h"

#define NO_LETTER_BEFORE "(?<![a-zA-Z])"
#define NO_LETTER_AFTER "(?![a-zA-Z])"

static const char *const extensions[] = {".out", ".ans", ".answer", ".output", ".expected",
                                         ".exp", ".sol", ".a",      ".OUT",    ".ANS"};

/* What stands for "in" or "input" in the name of the answer, or in that of its folder. */
static const char *const words[] = {"out",    "output", "ans", "answer", "expected",
                                    "Output", "Answer", "OUT", "OUTPUT"};

bool is_named_as_answer(const char *path) {
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        if (has_extension(path, extensions[i]))
            return true;
    return !has_extension(path, ".in") && !has_extension(path, ".seq") &&
           matches("(?i)" NO_LETTER_BEFORE "(out|output|ans|answer|expected)" NO_LETTER_AFTER
                   "[^/]*(/[^/]*)?\\z",
                   path);
}

static char *find_answer(const char *board_path) {
    bool has_own_extension = has_extension(board_path, ".in") ||
                             has_extension(board_path, ".seq") || has_extension(board_path, ".txt");
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = has_own_extension ? with_extension(board_path, extensions[i])
                                                  : g_strconcat(board_path, extensions[i], NULL);
        if (exists(path))
            return g_steal_pointer(&path);
    }
    static const char input[] =
        "(?i)" NO_LETTER_BEFORE "in(put)?" NO_LETTER_AFTER "(?=[^/]*(/[^/]*)?\\z)";
    for (size_t i = 0; !has_extension(board_path, ".in") && i < G_N_ELEMENTS(words); i++) {
        g_autofree char *path = replace_all(input, board_path, words[i]);
        if (g_str_equal(path, board_path))
            break;
        if (exists(path))
            return g_steal_pointer(&path);
    }
    return NULL;
}

bool read_answer(const char *board_path, int *answer, GError **error) {
    g_autofree char *path = find_answer(board_path);
    *answer = NO_ANSWER;
    if (!path)
        return true;
    g_autoptr(GString) content = is_plain_file(path, error) ? read_file(path, 1, error) : NULL;
    if (!content)
        return false;
    g_autofree char *text = decode_text(content->str, content->len);
    g_autofree char *ascii = g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    g_autofree char *bare = replace_all("[\\s,;\"`\\x1A]|\u200B|\uFEFF", ascii, " ");
    guint64 total = 0;
    if (!g_ascii_string_to_unsigned(g_strstrip(bare), 10, 0, INT_MAX, &total, NULL))
        return refuse(error, "%s:1: expected the total alone, as one whole number", path);
    *answer = (int)total;
    return true;
}
