#include "mutants/trial.h"

/* The first group is what a token is not: a comment, a literal, or a line of the preprocessor's
 * other than a #define. */
static const char token_pattern[] =
    "(//(?:\\\\\\n|.)*|/\\*(?s:.*?)\\*/|R\"\\((?s:.*?)\\)\"|\"(?:\\\\.|[^\"\\\\\\n])*+\"|"
    "'(?:\\\\.|[^'\\\\\\n])*+'|^[ \\t]*#(?![ \\t]*define)(?:\\\\\\n|.)*)"
    "|\\.?\\d(?:[eEpP][-+]|[\\w.'])*|[A-Za-z_\\x80-\\xff][\\w\\x80-\\xff]*"
    "|<<=|>>=|<=>|->|::|\\+\\+|--|<<|>>|&&|\\|\\||[-+*/%&|^<>=!]=|\\S";

/* Each pair is a word and what it becomes. */
static const char *const pairs[CHANGE_KINDS] = {
    [SWAP] = "< <=,<= <,> >=,>= >,== !=,!= ==,+ -,- +,* +,/ *,% /,+= -=,-= +=,+= =,++ --,-- ++,"
             "&& ||,|| &&,& |,| &,^ |,|= &=,&= |=,^= |=,<< >>,>> <<,! ,~ ,true false,false true,"
             "int unsigned char,short char,unsigned unsigned char,uint16_t uint8_t,int16_t int8_t,"
             "uint32_t uint16_t,int32_t int16_t,uint64_t uint32_t",
    [ENLARGE] = "char short,short int,float double,uint8_t uint16_t,int8_t int16_t,"
                "uint16_t uint32_t,int16_t int32_t,uint32_t uint64_t,int32_t int64_t,"
                "unsigned uint64_t,1 1ULL,1u 1ULL,1U 1ULL",
    [ADJUST] = "< >,> <,<= >=,>= <=,== >=,== <=,>= ==,<= ==,/ %,| ^,|= =,= |=,= +=,break continue,"
               "continue break,int8_t uint8_t,int16_t uint16_t",
    [FORCE] = "? && 0 ?,? || 1 ?"};

/* These parts of names come in pairs. Names that differ only in their digits do too. */
static const char *const opposites[][2] = {
    {"row", "col"},   {"head", "tail"}, {"top", "left"}, {"top", "bottom"}, {"left", "right"},
    {"up", "down"},   {"lo", "hi"},     {"low", "high"}, {"min", "max"},    {"first", "last"},
    {"begin", "end"}, {"start", "end"}, {"cur", "next"}, {"from", "to"},    {"ctz", "clz"},
    {"r", "c"},       {"x", "y"},       {"i", "j"}};

/* From here a number is likelier to be a size than a step. */
enum { LEAST_SIZE = 4 };

typedef struct {
    const char *text; /* It is interned, and is NULL after the last token. */
    int line, start;
} token;

typedef struct {
    const source_file *file;
    change_kind last_kind;
    GPtrArray *mutants;
} listing;

static const token *read_tokens(const char *code) {
    g_autoptr(GRegex) form = g_regex_new(token_pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GArray *tokens = new_array(sizeof(token));
    token next = {.line = 1};
    for (g_regex_match(form, code, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        int start;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        for (; next.start < start; next.start++)
            next.line += code[next.start] == '\n';
        next.text = g_intern_string(groups[0]);
        if (!groups[1])
            g_array_append_val(tokens, next);
    }
    return (token *)(void *)g_array_set_size(tokens, tokens->len + 2)->data;
}

static bool is(const token *at, const char *text) {
    return g_strcmp0(at->text, text) == 0;
}

static bool is_name(const token *at) {
    return g_ascii_isalpha(*at->text) || *at->text == '_';
}

static bool is_number(const token *at) {
    return g_ascii_isdigit(at->text[*at->text == '.']);
}

/* Replaces the text from a token up to `end`, or the token alone if that is NULL. */
static void add(const listing *self, const token *at, const token *end, change_kind kind,
                const char *replacement) {
    size_t length = end ? (size_t)(end->start - at->start) : strlen(at->text);
    mutant change = {self->file, at->line, (size_t)at->start, length, g_intern_string(replacement),
                     kind};
    if (kind <= self->last_kind && self->file->is_live[at->line])
        g_ptr_array_add(self->mutants, g_memdup2(&change, sizeof change));
}

/* A 1 needs to be wider only where it is shifted. */
static void swap_word(const listing *self, const token *at) {
    const char *start = formatted("%s ", at->text);
    for (change_kind kind = 0; kind < CHANGE_KINDS && (!is_number(at) || is(at + 1, "<<")); kind++)
        for (char **pair = split(pairs[kind] ? pairs[kind] : "", ","); *pair; pair++)
            if (g_str_has_prefix(*pair, start))
                add(self, at, NULL, kind, *pair + strlen(start));
}

static void change_number(const listing *self, const token *at) {
    char *suffix;
    guint64 number = g_ascii_strtoull(at->text, &suffix, 0);
    if (suffix[strspn(suffix, "uUlL")] || number > G_MAXINT32) {
        add(self, at, NULL, SWAP, formatted("(%s + 1)", at->text));
        add(self, at, NULL, ADJUST, formatted("(%s - 1)", at->text));
        add(self, at, NULL, ENLARGE, formatted("(%s * 2)", at->text));
        return;
    }
    long long value = (long long)number;
    bool is_mask = (number & (number + 1)) == 0;
    add(self, at, NULL, SWAP, formatted("%lld%s", value + 1, suffix));
    add(self, at, NULL, ADJUST, formatted("%lld%s", value - 1, suffix));
    if (value < LEAST_SIZE - is_mask)
        return;
    add(self, at, NULL, ENLARGE, formatted("%lld%s", 2 * value + is_mask, suffix));
    add(self, at, NULL, ADJUST, formatted("%lld%s", 8 * value + 7LL * is_mask, suffix));
    add(self, at, NULL, ADJUST, formatted("%lld%s", value / 2, suffix));
}

static bool are_alike(const char *one, const char *other) {
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(opposites); i++) {
        g_autoptr(GString) swapped = g_string_ascii_down(g_string_new(one));
        if (g_string_replace(swapped, opposites[i / 2][i % 2], opposites[i / 2][!(i % 2)], 1) &&
            g_ascii_strcasecmp(swapped->str, other) == 0)
            return true;
    }
    size_t stem = strcspn(one, "0123456789");
    return one[stem] && strncmp(one, other, stem) == 0 && g_ascii_isdigit(other[stem]) &&
           !one[stem + strspn(one + stem, "0123456789")];
}

static bool is_constant(const char *name) {
    return matches("\\A[A-Z][A-Z0-9_]+\\z", name);
}

/* A bound or a named constant may be one out, and a bound may be the wrong constant. */
static void change_name(const listing *self, const token *at, const GPtrArray *names) {
    bool is_bound =
        matches("\\A([<>]=?|[=!]=)\\z", at[-1].text) && matches("\\A[);&|?]", at[1].text);
    bool is_fixed = is_constant(at->text) && !is(at + 1, "=") && !is(at + 1, "(");
    FOR_EACH (const char, other, names)
        if (other != at->text &&
            (are_alike(at->text, other) || (is_bound && is_fixed && is_constant(other))))
            add(self, at, NULL, RENAME, other);
    if (is_bound || is_fixed) {
        add(self, at, NULL, RENAME, formatted("(%s + 1)", at->text));
        add(self, at, NULL, RENAME, formatted("(%s - 1)", at->text));
    }
}

/* Returns the first `closer` from here on that is outside any brackets, or NULL. */
static const token *find_closer(const token *at, const char *closer) {
    for (int open = 0; at->text && open >= 0 && !is(at, "{"); at++) {
        if (open == 0 && is(at, closer))
            return at;
        open += is(at, "(") - is(at, ")");
    }
    return NULL;
}

/* That is a call, an assignment, `break` or `continue`. */
static bool starts_plain_statement(const token *at) {
    bool is_declaration = is_name(at) && is_name(at + 1);
    return matches("\\A([;{})]|else)\\z", at[-1].text) && !is_declaration && find_closer(at, ";") &&
           matches("\\A(?!(if|for|while|switch|return|else|do)\\z)([A-Za-z_]\\w*|\\+\\+|--|\\*)\\z",
                   at->text);
}

static void list_changes(const listing *self) {
    const token *first = read_tokens(self->file->code);
    GPtrArray *names = new_list();
    for (const token *at = first; at->text; at++)
        if (is_name(at) && !g_ptr_array_find(names, at->text, NULL))
            g_ptr_array_add(names, (char *)at->text);
    int in_braces = 0;
    int in_parentheses = 0;
    for (const token *at = first + 1; at->text && at[1].text; at++) {
        LOCAL_ARENA;
        in_braces += is(at, "{") - is(at, "}");
        swap_word(self, at);
        if (is_number(at))
            change_number(self, at);
        if (is_name(at) && in_braces > 0)
            change_name(self, at, names);
        if (in_braces > 0 && in_parentheses == 0 && starts_plain_statement(at))
            add(self, at, find_closer(at, ";"), DROP, "");
        if (is(at - 1, "if") && find_closer(at + 1, ")")) {
            add(self, at + 1, find_closer(at + 1, ")"), FORCE, "0");
            add(self, at + 1, find_closer(at + 1, ")"), FORCE, "1");
        }
        in_parentheses += is(at, "(") - is(at, ")");
    }
}

GPtrArray *list_mutants(const GPtrArray *files, change_kind last_kind) {
    GPtrArray *mutants = new_list();
    g_ptr_array_set_free_func(mutants, g_free);
    FOR_EACH (const source_file, file, files)
        if (!file->is_alias)
            list_changes(&(listing){file, last_kind, mutants});
    return mutants;
}

char *describe_mutant(const mutant *self) {
    char *old = formatted("%.*s", (int)self->length, self->file->code + self->start);
    old = replace_all("\\s+", g_strchomp(old), " ");
    return *self->replacement ? formatted("`%s` becomes `%s`", old, self->replacement)
                              : formatted("`%s` is dropped", old);
}
