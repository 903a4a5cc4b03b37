#include "mutants/changes.h"

#include "mutants/tokens.h"
#include "os/text.h"

#include <string.h>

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

/* Parts of names that come in pairs. Names that differ only in their digits do too. */
static const char *const opposites[][2] = {
    {"row", "col"},   {"head", "tail"}, {"top", "left"}, {"top", "bottom"}, {"left", "right"},
    {"up", "down"},   {"lo", "hi"},     {"low", "high"}, {"min", "max"},    {"first", "last"},
    {"begin", "end"}, {"start", "end"}, {"cur", "next"}, {"from", "to"},    {"ctz", "clz"},
    {"r", "c"},       {"x", "y"},       {"i", "j"}};

/* From here a number is likelier to be a size than a step. */
enum { LEAST_SIZE = 4 };

static const char *text_of(const token *at) {
    return at->place.replacement;
}

static bool is(const token *at, const char *text) {
    return strcmp(text_of(at), text) == 0;
}

static bool is_name(const token *at) {
    return g_ascii_isalpha(*text_of(at)) || *text_of(at) == '_';
}

G_GNUC_PRINTF(4, 5)
static void add(GArray *changes, change place, change_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *replacement = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    place.replacement = g_intern_string(replacement);
    place.kind = kind;
    g_array_append_val(changes, place);
}

static void swap_word(GArray *changes, const token *at) {
    size_t length = strlen(text_of(at));
    for (change_kind kind = 0; kind < CHANGE_KINDS; kind++) {
        g_auto(GStrv) all = g_strsplit(pairs[kind] ? pairs[kind] : "", ",", -1);
        /* A 1 needs to be wider only where it is shifted. */
        for (char **pair = all; *pair && (!at->is_number || is(at + 1, "<<")); pair++)
            if (g_str_has_prefix(*pair, text_of(at)) && (*pair)[length] == ' ')
                add(changes, at->place, kind, "%s", *pair + length + 1);
    }
}

static void change_number(GArray *changes, const token *at) {
    char *suffix;
    guint64 number = g_ascii_strtoull(text_of(at), &suffix, 0);
    if (suffix[strspn(suffix, "uUlL")] || number > G_MAXINT32) {
        add(changes, at->place, SWAP, "(%s + 1)", text_of(at));
        add(changes, at->place, ADJUST, "(%s - 1)", text_of(at));
        add(changes, at->place, ENLARGE, "(%s * 2)", text_of(at));
        return;
    }
    long long value = (long long)number;
    bool is_mask = (number & (number + 1)) == 0;
    add(changes, at->place, SWAP, "%lld%s", value + 1, suffix);
    add(changes, at->place, ADJUST, "%lld%s", value - 1, suffix);
    if (value < LEAST_SIZE - is_mask)
        return;
    add(changes, at->place, ENLARGE, "%lld%s", 2 * value + is_mask, suffix);
    add(changes, at->place, ADJUST, "%lld%s", 8 * value + 7LL * is_mask, suffix);
    add(changes, at->place, ADJUST, "%lld%s", value / 2, suffix);
}

static bool are_alike(const char *one, const char *other) {
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(opposites); i++) {
        g_autofree char *lower = g_ascii_strdown(one, -1);
        g_autoptr(GString) swapped = g_string_new(lower);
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
static void change_name(GArray *changes, const token *at, const GPtrArray *names) {
    bool is_bound =
        matches("\\A([<>]=?|[=!]=)\\z", text_of(at - 1)) && matches("\\A[);&|?]", text_of(at + 1));
    bool is_fixed = is_constant(text_of(at)) && !is(at + 1, "=") && !is(at + 1, "(");
    for (guint i = 0; i < names->len; i++) {
        const char *other = names->pdata[i];
        if (other != text_of(at) &&
            (are_alike(text_of(at), other) || (is_bound && is_fixed && is_constant(other))))
            add(changes, at->place, RENAME, "%s", other);
    }
    if (is_bound || is_fixed) {
        add(changes, at->place, RENAME, "(%s + 1)", text_of(at));
        add(changes, at->place, RENAME, "(%s - 1)", text_of(at));
    }
}

/* From `first` up to the first `closer` outside any brackets. Returns false if there is none. */
static bool span_until(const token *first, const token *end, const char *closer, change *span) {
    int open = 0;
    for (const token *at = first; at < end && open >= 0 && !is(at, "{"); at++) {
        *span = first->place;
        span->length = at->place.start - span->start;
        if (open == 0 && is(at, closer))
            return true;
        open += is(at, "(") - is(at, ")");
    }
    return false;
}

/* A call, an assignment, `break` or `continue`. */
static bool starts_plain_statement(const token *at) {
    bool is_declaration = is_name(at) && is_name(at + 1);
    return matches("\\A([;{})]|else)\\z", text_of(at - 1)) && !is_declaration &&
           matches("\\A(?!(if|for|while|switch|return|else|do)\\z)([A-Za-z_]\\w*|\\+\\+|--|\\*)\\z",
                   text_of(at));
}

GArray *list_changes(const char *code) {
    g_autoptr(GArray) tokens = read_tokens(code);
    GArray *changes = g_array_new(false, false, sizeof(change));
    const token *first = (token *)(void *)tokens->data;
    const token *end = first + tokens->len;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const token *at = first; at < end; at++)
        if (is_name(at) && !g_ptr_array_find(names, text_of(at), NULL))
            g_ptr_array_add(names, (char *)text_of(at));

    int in_parentheses = 0;
    for (const token *at = first + 1; at + 1 < end; at++) {
        change span;
        swap_word(changes, at);
        if (at->is_number)
            change_number(changes, at);
        if (is_name(at) && at->depth > 0)
            change_name(changes, at, names);
        if (at->depth > 0 && in_parentheses == 0 && starts_plain_statement(at) &&
            span_until(at, end, ";", &span))
            add(changes, span, DROP, "%s", "");
        for (int truth = 0; is(at - 1, "if") && truth <= 1 && span_until(at + 1, end, ")", &span);
             truth++)
            add(changes, span, FORCE, "%d", truth);
        in_parentheses += is(at, "(") - is(at, ")");
    }
    return changes;
}
