#include "mutants/tokens.h"

#include <string.h>

/* The first group is what a token is not: a comment, a literal, or a line of the preprocessor's
 * other than a #define. The second is a number. */
static const char token_pattern[] =
    "(//(?:\\\\\\n|.)*|/\\*(?s:.*?)\\*/|R\"\\((?s:.*?)\\)\"|\"(?:\\\\.|[^\"\\\\\\n])*+\"|"
    "'(?:\\\\.|[^'\\\\\\n])*+'|^[ \\t]*#(?![ \\t]*define)(?:\\\\\\n|.)*)"
    "|(\\.?\\d(?:[eEpP][-+]|[\\w.'])*)"
    "|[A-Za-z_\\x80-\\xff][\\w\\x80-\\xff]*|<<=|>>=|<=>|->|::|\\+\\+|--|<<|>>|&&|\\|\\||[-+*/"
    "%&|^<>=!]=|\\S";

GArray *read_tokens(const char *code) {
    g_autoptr(GRegex) form = g_regex_new(token_pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GArray *tokens = g_array_new(false, false, sizeof(token));
    int line = 1;
    int line_start = 0;
    int counted = 0; /* the bytes in which lines have been counted */
    int depth = 0;
    g_regex_match(form, code, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_auto(GStrv) part = g_match_info_fetch_all(match);
        if (part[1] && *part[1])
            continue;
        int start;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        for (; counted < start; counted++) {
            if (code[counted] == '\n') {
                line++;
                line_start = counted + 1;
            }
        }
        depth += (*part[0] == '{') - (*part[0] == '}');
        change place = {line, start - line_start + 1, (size_t)start, strlen(part[0]),
                        g_intern_string(part[0])};
        token next = {place, part[1] != NULL, depth};
        g_array_append_val(tokens, next);
    }
    return tokens;
}
