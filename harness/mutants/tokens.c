/* Splits C or C++ into tokens, and pairs their brackets. No more of the language is parsed, since
 * the compiler rejects any change that makes no sense. */
#include "mutants/trial.h"

/* The first group is what a token is not: a comment, a literal, or a line of the preprocessor's
 * other than a #define. */
static const char token_pattern[] =
    "(//(?:\\\\\\n|.)*|/\\*(?s:.*?)\\*/|R\"\\((?s:.*?)\\)\"|\"(?:\\\\.|[^\"\\\\\\n])*+\"|"
    "'(?:\\\\.|[^'\\\\\\n])*+'|^[ \\t]*#(?![ \\t]*define)(?:\\\\\\n|.)*)"
    "|\\.?\\d(?:[eEpP][-+]|[\\w.'])*|[A-Za-z_\\x80-\\xff][\\w\\x80-\\xff]*"
    "|<<=|>>=|<=>|->|::|\\+\\+|--|<<|>>|&&|\\|\\||[-+*/%&|^<>=!]=|\\S";

/* A reader may look this many tokens past either end. */
enum { MARGIN = 2 };

bool is(const token *at, const char *words) {
    size_t length = at && at->text ? strlen(at->text) : 0;
    for (const char *found = words; length > 0 && (found = strstr(found, at->text)); found++)
        if ((found == words || found[-1] == ' ') && (found[length] == ' ' || !found[length]))
            return true;
    return false;
}

bool is_name(const token *at) {
    return at->text && (g_ascii_isalpha(*at->text) || *at->text == '_');
}

bool is_number(const token *at) {
    return at->text && g_ascii_isdigit(at->text[*at->text == '.']);
}

const token *find_next(const token *at, const char *words) {
    for (; at->text && !is(at, words); at = (at->partner ? at->partner : at) + 1)
        if (is(at, ") ] }"))
            return NULL;
    return at->text ? at : NULL;
}

/* The body of a switch is left out, since its cases belong to no other statement. */
static bool is_block(const token *brace) {
    const token *header = is(brace - 1, ")") ? brace[-1].partner : NULL;
    return is(brace, "{") && brace->partner && is(brace - 1, ") else do const noexcept") &&
           !(header && is(header - 1, "switch")) &&
           (find_next(brace + 1, "; if for while") != NULL);
}

const token *block_around(const token *at) {
    const token *brace = at->bracket;
    while (brace && !is_block(brace))
        brace = brace->bracket;
    return brace;
}

static void pair_brackets(token *at) {
    for (token *open = NULL; at->text; at++) {
        at->bracket = open;
        if (is(at, "( [ {")) {
            open = at;
        } else if (open && is(at, ") ] }")) {
            open->partner = at;
            at->partner = open;
            open = open->bracket;
        }
    }
}

const token *read_tokens(const char *code) {
    g_autoptr(GRegex) form = g_regex_new(token_pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GArray *tokens = g_array_set_size(new_array(sizeof(token)), MARGIN);
    token next = {.line = 1};
    for (g_regex_match(form, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        int start;
        g_match_info_fetch_pos(match, 0, &start, &next.end);
        for (; next.start < start; next.start++)
            next.line += code[next.start] == '\n';
        next.text = g_intern_string(groups[0]);
        if (!groups[1])
            g_array_append_val(tokens, next);
    }
    token *first = &g_array_index(g_array_set_size(tokens, tokens->len + MARGIN), token, MARGIN);
    pair_brackets(first);
    return first;
}
