/* Lists the changes that would mend a wrong variable, a missing term or a missing reset. What such
 * a slip lacks mostly stands elsewhere in the same file, so each change is made of a snippet from
 * nearby, as in GenProg. */
#include "mutants/trial.h"

/* One place gets this many snippets of a kind at most, from no further than this many tokens. */
enum { MOST_SNIPPETS = 32, FARTHEST = 2000 };

/* A snippet is half as likely as the nearest once this many are nearer. A variable that nothing
 * reads is far likelier, since a slip may have left its use out. */
static const double snippets_to_halve = 10, worth_of_unread = 20;

#define KEYWORDS "if else for while do switch case return goto break continue sizeof"
#define ASSIGNMENTS "= += -= *= /= %= &= |= ^= <<= >>= ++ --"

/* A value is a scalar, or an element with its subscripts. A statement assigns or calls. */
typedef enum { SCALAR, ARRAY, FUNCTION, VALUE, TEST, STATEMENT } snippet_kind;

typedef struct {
    const listing *list;
    const token *first, *end;
    GHashTable *unread;
    const token *here;   /* The changes are being made at this token, */
    GHashTable *visible; /* where these names are in scope. */
} repairer;

static bool starts_variable(const token *at) {
    return is_name(at) && !is_name(at + 1) && !g_str_has_suffix(at->text, "_t") &&
           !is(at, KEYWORDS " void bool char short int long unsigned float double") &&
           !is(at - 1, ". -> :: # goto");
}

static bool is_declared(const token *at) {
    return is_name(at - 1) && !is(at - 1, KEYWORDS);
}

/* Returns the last token of the snippet of that kind which starts at `at`, or NULL. A name counts
 * with the fields after it, as in `water->size`. */
static const token *read_snippet(const token *at, snippet_kind kind) {
    if (kind == TEST) {
        bool starts = is(at - 1, "&& ||") || (is(at - 1, "(") && is(at - 2, "if while"));
        const token *after = starts ? find_next(at, "&& || ? ; , )") : NULL;
        return after && after != at ? after - 1 : NULL;
    }
    const token *last = starts_variable(at) ? at : NULL;
    while (last && is(last + 1, ". ->") && is_name(last + 2))
        last += 2;
    while (last && kind >= VALUE && is(last + 1, "[") && !is_declared(at))
        last = last[1].partner;
    if (last && kind == STATEMENT) {
        bool stands_alone =
            at->bracket && (at->bracket == block_around(at) || is(at->bracket - 1, "for"));
        bool acts = is(last + 1, "(") ? is(at - 1, "; { } ( ) , else") : is(last + 1, ASSIGNMENTS);
        const token *after = stands_alone && acts ? find_next(at, "; , {") : NULL;
        return is(after, "; ,") ? after - 1 : NULL;
    }
    snippet_kind found = !last || is(last + 1, "[") ? ARRAY : is(last + 1, "(") ? FUNCTION : SCALAR;
    return found == (kind == VALUE ? SCALAR : kind) ? last : NULL;
}

/* Goes back through the file, past each body that has ended and its header. */
static GHashTable *names_visible_at(const token *at) {
    GHashTable *names = new_table();
    for (; at->text; at--) {
        if (is(at, "}") && at->partner && find_next(at->partner + 1, "; if for while"))
            at = is(at->partner - 1, ")") && at->partner[-1].partner ? at->partner[-1].partner
                                                                     : at->partner;
        g_hash_table_add(names, (char *)at->text);
    }
    return names;
}

static bool is_in_scope(const repairer *self, const token *first, const token *last) {
    for (const token *at = first; at <= last; at++)
        if (starts_variable(at) && !g_hash_table_contains(self->visible, at->text))
            return false;
    return true;
}

/* Lists the distinct snippets of one kind that could stand here, nearest first. */
static GPtrArray *snippets_near(const repairer *self, snippet_kind kind) {
    GPtrArray *texts = new_list();
    for (int tried = 0; tried < 2 * FARTHEST && texts->len < MOST_SNIPPETS; tried++) {
        ptrdiff_t index = self->here - self->first + (tried % 2 ? -tried / 2 - 1 : tried / 2);
        const token *first = self->first + CLAMP(index, 0, self->end - self->first);
        const token *last = read_snippet(first, kind);
        if (!last || !is_in_scope(self, first, last))
            continue;
        const char *text = g_intern_string(text_between(self->list->file, first->start, last->end));
        if (!g_ptr_array_find(texts, text, NULL))
            g_ptr_array_add(texts, (char *)text);
    }
    return texts;
}

/* Adds a change for each snippet and each of the forms, which newlines part. The snippet takes the
 * place of each @ in the form. */
static void add_each(const repairer *self, mutant change, snippet_kind kind, const char *forms) {
    const GPtrArray *snippets = snippets_near(self, kind);
    for (guint i = 0; i < snippets->len; i++) {
        bool is_unread =
            change.kind != INSERT && g_hash_table_contains(self->unread, snippets->pdata[i]);
        change.plausibility = is_unread ? worth_of_unread : 1 / (1 + i / snippets_to_halve);
        for (char **form = split(forms, "\n"); *form; form++) {
            change.replacement = joined(split(*form, "@"), snippets->pdata[i]);
            add_mutant(self->list, self->here, change);
        }
    }
}

/* Returns whether what ends with `last` has one of these words, outside its brackets and after any
 * of those that `stop` it. */
static bool has_word(const token *last, const char *words, const char *stop) {
    for (const token *at = last; at->text && !is(at, stop);
         at = (at->partner ? at->partner : at) - 1)
        if (is(at, words))
            return true;
    return false;
}

#define has_operator(last, operators) has_word(last, operators, "( [ { } ; , ? :")

/* An expression gets one more term, joined by an operator that suits it. */
static void extend_expression(const repairer *self, const token *last) {
    mutant term = {EXTEND, NULL, last->end, last->end};
    bool is_condition = is(last + 1, ")") && last[1].partner && is(last[1].partner - 1, "if while");
    if (is_condition || is(last + 1, "?") || has_operator(last, "&& || == != < > <= >=")) {
        add_each(self, term, TEST, "&& @\n|| @");
        add_each(self, term, VALUE, "&& @\n|| @\n&& !@");
        return;
    }
    add_mutant(self->list, last, (mutant){ADJUST, "+ 1", last->end, last->end});
    add_mutant(self->list, last, (mutant){ADJUST, "- 1", last->end, last->end});
    if (has_operator(last, "| & ^ << >> |= &= ^="))
        add_each(self, term, VALUE, "| @\n& @");
    else if (has_operator(last, "+ - * += -="))
        add_each(self, term, VALUE, "+ @\n- @");
    else if (has_operator(last, "= return"))
        add_each(self, term, VALUE, "+ @\n- @\n| @\n& @");
}

/* A statement that is the whole body of an `if` has no braces, so a comma joins another to it. */
static void insert_statement(const repairer *self, const token *semicolon) {
    mutant after = {INSERT, NULL, semicolon->end, semicolon->end};
    add_each(self, after, STATEMENT, "@;");
    add_each(self, after, SCALAR, "@ = 0;");
    add_each(self, after, ARRAY, "memset(@, 0, sizeof @);");
    mutant within = {INSERT, NULL, semicolon->start, semicolon->start};
    if (has_word(semicolon - 1, "if else", "; { } return break continue goto")) {
        add_each(self, within, STATEMENT, ", @");
        add_each(self, within, SCALAR, ", @ = 0");
    }
}

void list_repairs(const listing *list, const token *first) {
    repairer self = {list, first, first, new_table()};
    for (; self.end->text; self.end++)
        if (starts_variable(self.end) && is(self.end + 1, "="))
            g_hash_table_add(self.unread, (char *)self.end->text);
    for (const token *at = first; at->text; at++)
        if (starts_variable(at) && !is(at + 1, "= += -= |="))
            g_hash_table_remove(self.unread, at->text);
    for (const token *at = first; at->text; at++) {
        LOCAL_ARENA;
        if (!block_around(at))
            continue;
        self.here = at;
        self.visible = names_visible_at(at);
        for (snippet_kind kind = SCALAR; kind <= FUNCTION && !is_declared(at); kind++)
            if (read_snippet(at, kind))
                add_each(&self, (mutant){RENAME, NULL, at->start, read_snippet(at, kind)->end},
                         kind, "@");
        if ((is_name(at) || is_number(at) || is(at, ") ]")) && is(at + 1, "; , ) ] ?"))
            extend_expression(&self, at);
        if (is(at, ";") && at->bracket == block_around(at))
            insert_statement(&self, at);
    }
}
