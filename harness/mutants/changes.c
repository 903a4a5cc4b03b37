#include "mutants/changes.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    change place; /* with its own text as the replacement */
    bool is_number;
    int depth; /* in braces */
} token;

static const char *const swaps[][2] = {{"<", "<="},
                                       {"<=", "<"},
                                       {">", ">="},
                                       {">=", ">"},
                                       {"==", "!="},
                                       {"!=", "=="},
                                       {"+", "-"},
                                       {"-", "+"},
                                       {"*", "+"},
                                       {"/", "*"},
                                       {"%", "/"},
                                       {"+=", "-="},
                                       {"-=", "+="},
                                       {"+=", "="},
                                       {"++", "--"},
                                       {"--", "++"},
                                       {"&&", "||"},
                                       {"||", "&&"},
                                       {"&", "|"},
                                       {"|", "&"},
                                       {"^", "|"},
                                       {"|=", "&="},
                                       {"&=", "|="},
                                       {"^=", "|="},
                                       {"<<", ">>"},
                                       {">>", "<<"},
                                       {"!", ""},
                                       {"~", ""},
                                       {"true", "false"},
                                       {"false", "true"},
                                       {"int", "unsigned char"},
                                       {"short", "char"},
                                       {"unsigned", "unsigned char"},
                                       {"uint16_t", "uint8_t"},
                                       {"int16_t", "int8_t"},
                                       {"uint32_t", "uint16_t"},
                                       {"int32_t", "int16_t"},
                                       {"uint64_t", "uint32_t"}};

static bool is(const token *at, const char *text) {
    return strcmp(at->place.replacement, text) == 0;
}

/* The first group is what a token is not: a comment, a literal, or a line of the preprocessor's
 * other than a #define. The second is a number. */
static const char token_pattern[] =
    "(//(?:\\\\\\n|.)*|/\\*(?s:.*?)\\*/|R\"\\((?s:.*?)\\)\"|\"(?:\\\\.|[^\"\\\\\\n])*+\"|"
    "'(?:\\\\.|[^'\\\\\\n])*+'|^[ \\t]*#(?![ \\t]*define)(?:\\\\\\n|.)*)"
    "|(\\.?\\d(?:[eEpP][-+]|[\\w.'])*)"
    "|[A-Za-z_\\x80-\\xff][\\w\\x80-\\xff]*|<<=|>>=|<=>|->|::|\\+\\+|--|<<|>>|&&|\\|\\||[-+*/"
    "%&|^<>=!]=|\\S";

static GArray *read_tokens(const char *code) {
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

static void add(GArray *changes, change place, const char *replacement) {
    place.replacement = g_intern_string(replacement);
    g_array_append_val(changes, place);
}

static bool starts_plain_statement(const token *first, const token *end) {
    const token *before = first - 1;
    const char *text = first->place.replacement;
    bool starts = is(before, ";") || is(before, "{") || is(before, "}") || is(before, ")") ||
                  is(before, "else");
    bool is_declaration =
        first + 1 < end && g_ascii_isalpha(*text) && g_ascii_isalpha(*first[1].place.replacement);
    return starts && !is_declaration &&
           g_regex_match_simple(
               "^(?!(if|for|while|switch|return|else|do)$)([A-Za-z_]\\w*|\\+\\+|--|\\*)$", text,
               G_REGEX_RAW, 0);
}

/* A call, an assignment, `break` or `continue`, up to its semicolon. */
static void drop_statement(GArray *changes, const token *first, const token *end) {
    if (!starts_plain_statement(first, end))
        return;
    int open = 0;
    for (const token *at = first; at < end && open >= 0 && !is(at, "{"); at++) {
        open += is(at, "(") - is(at, ")");
        if (open == 0 && is(at, ";")) {
            change place = first->place;
            place.length = at->place.start - place.start;
            add(changes, place, "");
            return;
        }
    }
}

GArray *list_changes(const char *code) {
    g_autoptr(GArray) tokens = read_tokens(code);
    GArray *changes = g_array_new(false, false, sizeof(change));
    const token *first = (token *)(void *)tokens->data;
    int in_parentheses = 0;
    for (const token *at = first; at < first + tokens->len; at++) {
        for (size_t i = 0; i < G_N_ELEMENTS(swaps); i++)
            if (is(at, swaps[i][0]))
                add(changes, at->place, swaps[i][1]);
        g_autofree char *one_more = g_strdup_printf("(%s + 1)", at->place.replacement);
        if (at->is_number)
            add(changes, at->place, one_more);
        if (at > first && at->depth > 0 && in_parentheses == 0)
            drop_statement(changes, at, first + tokens->len);
        in_parentheses += is(at, "(") - is(at, ")");
    }
    return changes;
}
