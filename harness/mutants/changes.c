#include "mutants/mutants.h"

#include "os/child.h"

#include <stdlib.h>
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

/* Without comments, white space and the preprocessor's lines, though with a #define's. */
static GArray *read_tokens(const char *dump, const char *code) {
    g_autoptr(GRegex) form = g_regex_new(
        "^(\\w+) '((?s:.*?))'\\t[^\\n]*?(?:\\[UnClean='(?s:.*?)'\\])?\\tLoc=<.*:(\\d+):(\\d+)>$",
        G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GArray *tokens = g_array_new(false, false, sizeof(token));
    const char *line = code;
    int number = 1;
    int depth = 0;
    for (g_regex_match(form, dump, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) part = g_match_info_fetch_all(match);
        change place = {(int)strtol(part[3], NULL, 10), (int)strtol(part[4], NULL, 10)};
        for (; number < place.line && strchr(line, '\n'); number++)
            line = strchr(line, '\n') + 1;
        const char *first = line + strspn(line, " \t");
        place.start = (size_t)(line - code) + (size_t)place.column - 1;
        place.length = strlen(part[2]);
        if (strcmp(part[1], "comment") == 0 || strcmp(part[1], "unknown") == 0 ||
            (*first == '#' && !g_str_has_prefix(first, "#define")) || place.start >= strlen(code) ||
            !g_str_has_prefix(code + place.start, part[2]))
            continue;
        place.replacement = g_intern_string(part[2]);
        depth += (*part[2] == '{') - (*part[2] == '}');
        g_array_append_vals(tokens,
                            &(token){place, strcmp(part[1], "numeric_constant") == 0, depth}, 1);
    }
    return tokens;
}

static void add(GArray *changes, change place, const char *replacement) {
    place.replacement = g_intern_string(replacement);
    g_array_append_val(changes, place);
}

/* A call, an assignment, `break` or `continue`, up to its semicolon. */
static void drop_statement(GArray *changes, const token *first, const token *end) {
    const token *before = first - 1;
    if (!(is(before, ";") || is(before, "{") || is(before, "}") || is(before, ")") ||
          is(before, "else")) ||
        !g_regex_match_simple(
            "^(?!(if|for|while|switch|return|else|do)$)([A-Za-z_]\\w*|\\+\\+|--|\\*)$",
            first->place.replacement, 0, 0) ||
        (first + 1 < end && g_ascii_isalpha(*first->place.replacement) &&
         g_ascii_isalpha(*first[1].place.replacement)))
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

GArray *list_changes(const char *path, const char *code, GError **error) {
    g_autoptr(command) lexer =
        command_new("clang", "-fsyntax-only", "-Xclang", "-dump-raw-tokens", "--", path, NULL);
    g_autofree char *dump = run_tool(lexer, error);
    if (!dump)
        return NULL;
    g_autoptr(GArray) tokens = read_tokens(dump, code);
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
