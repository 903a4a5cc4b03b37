/* Lists the small changes to a core, a token or a statement at a time. */
#include "mutants/trial.h"

/* Each pair is a word and what it becomes. */
static const char *const pairs[CHANGE_KINDS] = {
    [SWAP] = "< <=,<= <,> >=,>= >,== !=,!= ==,+ -,- +,* +,/ *,% /,+= -=,-= +=,+= =,++ --,-- ++,"
             "&& ||,|| &&,& |,| &,^ |,|= &=,&= |=,^= |=,<< >>,>> <<,! ,~ ,true false,false true,"
             "int unsigned char,short char,unsigned unsigned char,uint16_t uint8_t,int16_t int8_t,"
             "uint32_t uint16_t,int32_t int16_t,uint64_t uint32_t",
    [ENLARGE] = "char short,short int,float double,uint8_t uint16_t,int8_t int16_t,"
                "uint16_t uint32_t,int16_t int32_t,uint32_t uint64_t,int32_t int64_t,"
                "unsigned uint64_t,1 1ULL,1u 1ULL,1U 1ULL",
    [ADJUST] =
        "< >,> <,<= >=,>= <=,== >=,== <=,>= ==,<= ==,/ %,| ^,^ +,| +,|= =,= |=,= +=,break continue,"
        "continue break,__builtin_clz __builtin_ctz,__builtin_ctz __builtin_clz,"
        "int8_t uint8_t,int16_t uint16_t",
    [FORCE] = "? && 0 ?,? || 1 ?"};

/* From here a number is likelier to be a size than a step. */
enum { LEAST_SIZE = 2 };

/* Replaces the tokens from `at` to just before `end`, or `at` alone if that is NULL. */
static void add(const listing *self, const token *at, const token *end, change_kind kind,
                const char *replacement) {
    add_mutant(self, at, (mutant){kind, replacement, at->start, end ? end[-1].end : at->end});
}

/* A 1 needs to be wider only where it is shifted. */
static void swap_word(const listing *self, const token *at) {
    const char *start = formatted("%s ", at->text);
    for (change_kind kind = 0; kind < CHANGE_KINDS && (!is_number(at) || is(at + 1, "<<")); kind++)
        for (char **pair = split(pairs[kind], ","); *pair; pair++)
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
    if (value < LEAST_SIZE)
        return;
    add(self, at, NULL, ENLARGE, formatted("%lld%s", 2 * value + is_mask, suffix));
    add(self, at, NULL, ADJUST, formatted("%lld%s", 8 * value + 7LL * is_mask, suffix));
    add(self, at, NULL, ADJUST, formatted("%lld%s", value / 2, suffix));
}

/* That is a call, an assignment, `break` or `continue`. */
static bool starts_plain_statement(const token *at) {
    bool is_declaration = is_name(at) && is_name(at + 1);
    return is(at->bracket, "{") && is(at - 1, "; { } ) else") && !is_declaration &&
           is(find_next(at, "; {"), ";") && (is_name(at) || is(at, "++ -- *")) &&
           !is(at, "if for while switch return else do");
}

static void list_changes(const listing *self) {
    const token *first = read_tokens(self->file->code);
    for (const token *at = first; at->text; at++) {
        LOCAL_ARENA;
        swap_word(self, at);
        if (is_number(at))
            change_number(self, at);
        if (starts_plain_statement(at))
            add(self, at, find_next(at, ";"), DROP, "");
        if (is(at - 1, "if") && at->partner) {
            add(self, at + 1, at->partner, FORCE, "0");
            add(self, at + 1, at->partner, FORCE, "1");
        }
    }
    if (self->last_kind >= RENAME)
        list_repairs(self, first);
}

GPtrArray *list_mutants(const GPtrArray *files, change_kind last_kind) {
    GPtrArray *mutants = new_list();
    g_ptr_array_set_free_func(mutants, g_free);
    FOR_EACH (const source_file, file, files)
        if (!file->is_alias)
            list_changes(&(listing){file, last_kind, mutants});
    return mutants;
}
