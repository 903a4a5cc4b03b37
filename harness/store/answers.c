#include "store/store.h"

#include "scanner.h"

/* A board and its answer differ in their extensions, or else in a word of their paths. */
typedef struct {
    const char *extensions[12], *words[12];
} naming;

static const naming board_naming = {{".in", ".seq", ".txt", ""},
                                    {"in", "input", "Input", "IN", "INPUT"}};
static const naming answer_naming = {
    {".out", ".ans", ".answer", ".output", ".expected", ".exp", ".sol", ".a", ".OUT", ".ANS"},
    {"out", "output", "ans", "answer", "expected", "Output", "Answer", "OUT", "OUTPUT"}};

/* Lists the path with each word of `to` in place of one of `from` in its last part, and then as it
 * is. */
static GStrv list_renamings(const char *path, const naming *from, const naming *to) {
    const char *word =
        formatted("(?i)(?<![a-z])(%s)(?=s?(?![a-z]))(?=[^/]*\\z)", joined((GStrv)from->words, "|"));
    GStrv paths = NULL;
    for (const char *const *other = to->words; *other && matches(word, path); other++)
        append_word(&paths, replace_all(word, path, *other));
    return concatenate(paths, WORDS(path));
}

/* Returns the file that has the same name in the other naming, or NULL. */
static char *find_partner(const char *path, const naming *from, const naming *to) {
    const char *const *own = from->extensions;
    while (*own && **own && !has_extension(path, *own))
        own++;
    for (const char *const *extension = to->extensions; *own && *extension; extension++) {
        char *partner =
            **own ? with_extension(path, *extension) : formatted("%s%s", path, *extension);
        if (exists(partner))
            return partner;
    }
    if (has_extension(path, ".in"))
        return NULL;
    GStrv names = list_renamings(base_name(path), from, to);
    for (char **folder = list_renamings(parent_of(path), from, to); *folder; folder++) {
        for (char **name = names; *name; name++) {
            char *partner = join_path(*folder, *name);
            bool is_itself = !folder[1] && !name[1];
            if (!is_itself && exists(partner) && !is_folder(partner))
                return partner;
        }
    }
    return NULL;
}

bool is_named_as_answer(const char *path) {
    return !has_extension(path, ".seq") && find_partner(path, &answer_naming, &board_naming);
}

/* The scanner's own value stops at what a board can hold. */
int scan_answer(const GString *content) {
    shark_scanner scanner = shark_scanner_open(content->str, content->len);
    shark_word word;
    guint64 number = 0;
    bool is_number = shark_scanner_next(&scanner, &word) &&
                     g_ascii_string_to_unsigned(word.text, 10, 0, INT_MAX, &number, NULL);
    return is_number && !shark_scanner_next(&scanner, &word) ? (int)number : NO_ANSWER;
}

char *find_answer(const char *board_path) {
    return find_partner(board_path, &board_naming, &answer_naming);
}

bool read_answer(const char *board_path, int *total, GError **error) {
    const char *path = find_answer(board_path);
    const GString *content = path && is_plain_file(path, error) ? read_file(path, 1, error) : NULL;
    *total = content ? scan_answer(content) : NO_ANSWER;
    if (content && *total == NO_ANSWER)
        return refuse(error, "%s:1: expected the total alone, as one whole number", path);
    return !path || content;
}
