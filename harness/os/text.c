#include "os/os.h"

/* Other people's bytes need not be UTF-8. */
static const GRegexCompileFlags regex_flags = G_REGEX_MULTILINE | G_REGEX_RAW;

bool set_error(GError **error, const char *message) {
    g_set_error_literal(error, g_quark_from_static_string("sharkfuzz"), 0, message);
    return false;
}

char *printable(const char *bytes) {
    GString *safe = new_string(NULL);
    for (const char *at = arena_text(g_utf8_make_valid(bytes, -1)); *at;
         at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool unsafe = c == 0xFFFD || (g_unichar_iscntrl(c) && c != '\n' && c != '\t');
        if (c != '\r')
            g_string_append_unichar(safe, unsafe ? '?' : c);
    }
    return safe->str;
}

char *shell_word(const char *word) {
    if (strcmp(printable(word), word) != 0 || strchr(word, '\n'))
        return formatted("$'%s'", replace_all("'", arena_text(g_strescape(word, NULL)), "\\'"));
    return arena_text(matches("^[-A-Za-z0-9_+./:,@]+$", word) ? g_strdup(word)
                                                              : g_shell_quote(word));
}

char *shell_words(GStrv words) {
    char *line = "";
    for (; words && *words; words++)
        line = formatted("%s %s", line, shell_word(*words));
    return line;
}

char *shell_path(const char *path) {
    return shell_word(path[0] == '-' && path[1] ? formatted("./%s", path) : path);
}

char *first_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, regex_flags, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? arena_text(g_match_info_fetch(match, 1)) : NULL;
}

bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, regex_flags, 0);
}

char *replace_all(const char *pattern, const char *text, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, regex_flags, 0, NULL);
    return arena_text(g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL));
}

char *as_pattern(const char *literal) {
    return arena_text(g_regex_escape_string(literal, -1));
}

GStrv split(const char *text, const char *separator) {
    return arena_own(g_strsplit(text ? text : "", separator, -1), (GDestroyNotify)g_strfreev);
}

char *joined(GStrv words, const char *separator) {
    return words ? arena_text(g_strjoinv(separator, words)) : "";
}

/* The words themselves are not copied. */
GStrv concatenate(GStrv first, const char *const second[]) {
    GPtrArray *both = new_list();
    for (; first && *first; first++)
        g_ptr_array_add(both, *first);
    for (; second && *second; second++)
        g_ptr_array_add(both, (char *)*second);
    g_ptr_array_add(both, NULL);
    return (GStrv)both->pdata;
}

int compare_strings(gconstpointer left, gconstpointer right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char *sha256_of(const char *bytes, gssize size) {
    return arena_text(g_compute_checksum_for_string(G_CHECKSUM_SHA256, bytes, size));
}

char *grouped(guint64 number) {
    return replace_all("(?<=\\d)(?=(\\d{3})+$)", formatted("%" G_GUINT64_FORMAT, number), ",");
}

const char *plural(guint64 count) {
    return count == 1 ? "" : "s";
}
