#include "os/text.h"

#include <string.h>

bool refuse(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(
        error, g_error_new_valist(g_quark_from_static_string("sharkfuzz"), 0, format, arguments));
    va_end(arguments);
    return false;
}

char *decode_text(const char *bytes, size_t size) {
    bool is_wide = g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF");
    const char *narrow = g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : "CP949";
    g_autofree char *text =
        g_convert(bytes, (gssize)size, "UTF-8", is_wide ? "UTF-16" : narrow, NULL, NULL, NULL);
    if (!text)
        return g_utf8_make_valid(bytes, (gssize)size);
    return g_strdup(g_str_has_prefix(text, "\uFEFF") ? text + strlen("\uFEFF") : text);
}

char *printable(const char *bytes, gssize size) {
    g_autofree char *valid = g_utf8_make_valid(bytes, size);
    GString *safe = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool unsafe = c == 0xFFFD || (g_unichar_iscntrl(c) && c != '\n' && c != '\t');
        if (c != '\r')
            g_string_append_unichar(safe, unsafe ? '?' : c);
    }
    return g_string_free(safe, false);
}

void append_word(GString *command, const char *word) {
    if (command->len > 0)
        g_string_append_c(command, ' ');
    g_autofree char *shown = printable(word, -1);
    if (strcmp(shown, word) != 0 || strchr(word, '\n')) {
        g_autofree char *escaped = g_strescape(word, NULL);
        g_autofree char *inside = replace_all("'", escaped, "\\'");
        g_string_append_printf(command, "$'%s'", inside);
    } else {
        bool plain = g_regex_match_simple("^[-A-Za-z0-9_+./:,@]+$", word, 0, 0);
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append(command, plain ? word : quoted);
    }
}

void append_path(GString *command, const char *path) {
    g_autofree char *safe = g_strconcat(path[0] == '-' && path[1] ? "./" : "", path, NULL);
    append_word(command, safe);
}

char *first_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

void append_to_list(GStrv *list, const char *word) {
    guint count = *list ? g_strv_length(*list) : 0;
    *list = g_renew(char *, *list, count + 2);
    (*list)[count] = g_strdup(word);
    (*list)[count + 1] = NULL;
}

char *replace_all(const char *pattern, const char *text, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

int compare_strings(gconstpointer left, gconstpointer right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char *grouped(guint64 number) {
    g_autofree char *digits = g_strdup_printf("%" G_GUINT64_FORMAT, number);
    return replace_all("(?<=\\d)(?=(\\d{3})+$)", digits, ",");
}

const char *plural(guint64 count) {
    return count == 1 ? "" : "s";
}
