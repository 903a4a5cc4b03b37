/* Each rule is a pattern for one kind of instruction, and what to add beside it. */
#include "build/instrument.h"

#include "build/llvm_text.h"
#include "build/two_bodies.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define NAME "(%[-\\w.$]+)"
#define OPERAND "(%[-\\w.$]+|-?\\d[-+.\\w]*)"
#define RESULT "^  " NAME " = "
#define FLAGS "(?:[a-z]+ )*?"
#define INTEGER "(i(?:8|16|32|64))"
#define FLOAT "(float|double)"
#define SCALAR "(i(?:8|16|32|64)|float|double)"
#define VECTOR "(<(\\d+) x " SCALAR ">)"
#define NARROW_VECTOR "(<(\\d+) x (i8|i16)>)"
#define LINE_END "(?:, !|$)"

/* A narrower field is a flag or a direction, and not a number that grows. */
enum { LEAST_FIELD = 8 };

/* A float is on its way to a bound once it is within this many doublings. */
enum { NEAR_DOUBLINGS = 32 };

/* Past this, a float no longer holds every whole number. */
static const double float_precision = 0x1p24;

typedef struct {
    llvm_writer out;
    /* Of the function so far, by name. */
    GHashTable *computed; /* results of arithmetic that have no site yet: "signed" or "unsigned" */
    GHashTable *scaled;   /* products and shifts by a constant: the factor, as text */
    GHashTable *indexed;  /* addresses that depend on an index */
    GHashTable *small_locals;
    GHashTable *loops;  /* labels that a later branch goes back to: their sites, once defined */
    GHashTable *passed; /* labels that have been defined */
} rewriter;

/* Each rule gets the groups of its pattern, from 1. */
typedef void rule(rewriter *self, char *const part[]);

static void remember(GHashTable *table, const char *name, const char *value) {
    g_hash_table_insert(table, g_strdup(name), g_strdup(value));
}

static void add_range(rewriter *self, const char *type, const char *value, bool is_signed,
                      double limit) {
    const char *number = as_double(&self->out, type, value, is_signed);
    call_hook(&self->out, "range", "%s, double %s", new_site(&self->out, SHARK_SITE_RANGE, limit),
              number);
}

/* ---- Comparisons. */

static void count_outcome(rewriter *self, char *const part[]) {
    const char *truth = as_integer(&self->out, "i1", part[1], false);
    call_hook(&self->out, "count", "%s, i64 %s", new_site(&self->out, SHARK_SITE_COUNT, 0), truth);
}

static void follow_sides(rewriter *self, char *const part[]) {
    llvm_writer *out = &self->out;
    const char *test = part[1];
    const char *type = part[2];
    double constant = constant_in(part[part[4][0] == '%' ? 3 : 4]);
    if (strcmp(test, "eq") == 0 || strcmp(test, "ne") == 0) {
        const char *gap = emit(out, "sub %s %s, %s", type, part[3], part[4]);
        gap = as_integer(out, type, gap, true);
        call_hook(out, "equality", "%s, i64 %s", new_site(out, SHARK_SITE_EQUALITY, constant), gap);
        return;
    }
    const char *left = as_double(out, type, part[3], test[0] != 'u');
    const char *right = as_double(out, type, part[4], test[0] != 'u');
    const char *difference = emit(out, "fsub double %s, %s", left, right);
    call_hook(out, "range", "%s, double %s", new_site(out, SHARK_SITE_DIFFERENCE, constant),
              difference);
}

/* A float's bits, read as a whole number, rise with its logarithm. */
static const char *doublings_in(llvm_writer *out, const char *type, const char *value) {
    int bits = bits_of(type);
    const char *whole = as_integer(out, type, value, false);
    whole = emit(out, "and i64 %s, %" G_GINT64_FORMAT, whole, G_MAXINT64 >> (64 - bits));
    double one_doubling = exp2((bits == 32 ? FLT_MANT_DIG : DBL_MANT_DIG) - 1);
    return emit(out, "fdiv double %s, %.0f.0", as_double(out, "i64", whole, true), one_doubling);
}

/* A float that halves again and again is soon as near to a tiny bound as a difference can show. */
static void follow_magnitudes(rewriter *self, char *const part[]) {
    llvm_writer *out = &self->out;
    const char *left = doublings_in(out, part[1], part[2]);
    const char *right = doublings_in(out, part[1], part[3]);
    const char *difference = emit(out, "fsub double %s, %s", left, right);
    call_hook(out, "range", "%s, double %s", new_site(out, SHARK_SITE_DIFFERENCE, NEAR_DOUBLINGS),
              difference);
}

/* A switch is a table in another form. */
static void follow_case(rewriter *self, char *const part[]) {
    const char *key = as_integer(&self->out, part[1], part[2], false);
    call_hook(&self->out, "entry", "%s, i64 %s, i64 0", new_site(&self->out, SHARK_SITE_ENTRY, 0),
              key);
}

/* ---- Addresses. */

static void follow_index(rewriter *self, char *const part[]) {
    add_range(self, "i64", part[2], true, constant_in(part[1]));
}

static void follow_pointer(rewriter *self, char *const part[]) {
    llvm_writer *out = &self->out;
    const char *address = as_double(out, "i64", as_integer(out, part[2], part[1], false), true);
    call_hook(out, "range", "%s, double %s", new_site(out, SHARK_SITE_POINTER, 0), address);
}

static void note_indexed(rewriter *self, char *const part[]) {
    remember(self->indexed, part[1], "");
}

/* Such as a field of an entry. */
static void note_derived_address(rewriter *self, char *const part[]) {
    if (g_hash_table_contains(self->indexed, part[2]))
        remember(self->indexed, part[1], "");
}

static void follow_entry(rewriter *self, char *const part[]) {
    llvm_writer *out = &self->out;
    if (!g_hash_table_contains(self->indexed, part[4]))
        return;
    const char *address = as_integer(out, part[3], part[4], false);
    const char *value = as_integer(out, part[2], part[1], false);
    call_hook(out, "entry", "%s, i64 %s, i64 %s", new_site(out, SHARK_SITE_ENTRY, 0), address,
              value);
}

/* ---- Fields: a number that is kept in part of a word, by bits or by a factor. */

static void follow_narrowing(rewriter *self, char *const part[]) {
    add_range(self, part[1], part[2], true, exp2(bits_of(part[3])));
}

/* Only its widening shows that a narrow number is signed, and so wraps at half of its range. */
static void follow_signed_widening(rewriter *self, char *const part[]) {
    add_range(self, part[1], part[2], true, exp2(bits_of(part[1]) - 1));
}

/* Before a mask, the value may be about to lose its high bits. After it, the value is a field that
 * may be about to carry into its neighbour. */
static void follow_mask(rewriter *self, char *const part[]) {
    bool is_remainder = strcmp(part[2], "and") != 0;
    double limit = constant_in(part[5]) + (is_remainder ? 0 : 1);
    if (limit < LEAST_FIELD)
        return;
    add_range(self, part[3], part[4], false, limit);
    add_range(self, part[3], part[1], is_remainder, limit);
}

/* What a shift or a division drops is the field below the one that it keeps. */
static void follow_dropped_part(rewriter *self, char *const part[]) {
    bool is_shift = strstr(part[1], "shr") != NULL;
    double limit = is_shift ? exp2(constant_in(part[4])) : constant_in(part[4]);
    if (limit < LEAST_FIELD)
        return;
    const char *low = emit(&self->out, "urem %s %s, %.0f", part[2], part[3], limit);
    add_range(self, part[2], low, false, limit);
}

static void note_scaled(rewriter *self, char *const part[]) {
    double constant = constant_in(part[3]);
    double factor = strcmp(part[2], "shl") == 0 ? exp2(constant) : constant;
    g_autofree char *digits = g_strdup_printf("%.0f", factor);
    if (factor >= LEAST_FIELD)
        remember(self->scaled, part[1], digits);
}

/* In `high * 1000 + low`, the limit of `low` is 1000. */
static void follow_packing(rewriter *self, char *const part[]) {
    for (int high = 2; high <= 3; high++) {
        const char *factor = g_hash_table_lookup(self->scaled, part[high]);
        if (factor)
            add_range(self, part[1], part[high == 2 ? 3 : 2], true, constant_in(factor));
    }
}

/* What a conversion to an integer drops. Rounding errors gather there. */
static void follow_fraction(rewriter *self, char *const part[]) {
    llvm_writer *out = &self->out;
    const char *whole = emit(out, "sitofp %s %s to %s", part[4], part[1], part[2]);
    add_range(self, part[2], emit(out, "fsub %s %s, %s", part[2], part[3], whole), true, 1);
}

/* ---- Computed values. */

static void note_computed(rewriter *self, char *const part[]) {
    bool is_signed = strstr(part[2], "nsw") || strstr(part[2], "sub") || strstr(part[2], "fptosi");
    remember(self->computed, part[1], is_signed ? "signed" : "unsigned");
}

/* Only a result that is stored or passed on, and not each step towards it. */
static void follow_computed(rewriter *self, char *const part[]) {
    const char *type = part[1];
    const char *signedness = g_hash_table_lookup(self->computed, part[2]);
    if (!signedness)
        return;
    bool is_signed = strcmp(signedness, "signed") == 0 && bits_of(type) >= 32;
    double limit = exp2(bits_of(type) - is_signed);
    if (type[0] != 'i')
        limit = strcmp(type, "float") == 0 ? float_precision : 0;
    g_hash_table_remove(self->computed, part[2]);
    add_range(self, type, part[2], is_signed, limit);
}

/* `vector` holds the groups of VECTOR: its type, its number of lanes and a lane's type. */
static void add_lanes(rewriter *self, char *const vector[], const char *value,
                      enum shark_lane_type type, double limit) {
    llvm_writer *out = &self->out;
    int lanes = (int)constant_in(vector[1]);
    int bits = bits_of(vector[2]);
    if (lanes * bits > 8 * SHARK_VECTOR_BYTES)
        return;
    const char *place =
        emit(out, "bitcast [%d x i8]* @shark_vector to %s*", SHARK_VECTOR_BYTES, vector[0]);
    g_string_append_printf(out->code, "  store %s %s, %s* %s, align 1\n", vector[0], value,
                           vector[0], place);
    call_hook(out, "lanes", "%s, i32 %d, i32 %d, i32 %d", new_site(out, SHARK_SITE_LANES, limit),
              lanes, bits, type);
}

static void follow_lanes(rewriter *self, char *const part[]) {
    if (part[4][0] != 'i') {
        add_lanes(self, part + 2, part[1], SHARK_FLOAT_LANES, float_precision);
        return;
    }
    double limit = exp2(bits_of(part[4]));
    add_lanes(self, part + 2, part[1], SHARK_RISING_LANES, limit);
    if (strstr(part[0], "sub"))
        add_lanes(self, part + 2, part[1], SHARK_FALLING_LANES, limit);
}

/* As with a single number, only their use shows that lanes are signed. */
static void follow_signed_lanes(rewriter *self, char *const part[]) {
    add_lanes(self, part + 1, part[4], SHARK_SIGNED_LANES, exp2(bits_of(part[3]) - 1));
}

/* ---- Loops, and the changes that their rounds make. */

static void note_small_local(rewriter *self, char *const part[]) {
    remember(self->small_locals, part[1], "");
}

/* Memory that was never set reads as anything, and `freeze` makes that harmless. */
static void count_change(rewriter *self, const char *type, int bits, char *const operands[]) {
    llvm_writer *out = &self->out;
    if (g_hash_table_contains(self->small_locals, strrchr(operands[1], ' ') + 1))
        return;
    const char *old = emit(out, "load %s, %s, align 1", type, operands[1]);
    old = emit(out, "bitcast %s %s to i%d", type, old, bits);
    const char *new = emit(out, "bitcast %s %s to i%d", type, operands[0], bits);
    const char *differs =
        emit(out, "freeze i1 %s", emit(out, "icmp ne i%d %s, %s", bits, old, new));
    call_hook(out, "store", "i64 %s", as_integer(out, "i1", differs, false));
}

static void count_scalar_change(rewriter *self, char *const part[]) {
    count_change(self, part[1], bits_of(part[1]), part + 2);
}

static void count_vector_change(rewriter *self, char *const part[]) {
    count_change(self, part[1], (int)constant_in(part[2]) * bits_of(part[3]), part + 4);
}

/* A branch back to a label ends a round, and one forward to the same label starts the loop. */
static void follow_branch(rewriter *self, char *const part[]) {
    if (!g_hash_table_contains(self->loops, part[1]))
        return;
    const char *site = g_hash_table_lookup(self->loops, part[1]);
    if (!site) {
        site = new_site(&self->out, SHARK_SITE_LOOP, 0);
        remember(self->loops, part[1], site);
    }
    bool goes_back = g_hash_table_contains(self->passed, part[1]);
    call_hook(&self->out, goes_back ? "loop_round" : "loop_start", "%s", site);
}

/* ---- The rules. */

typedef enum { BEFORE, AFTER } placing;

static const struct {
    placing place;
    const char *pattern;
    rule *apply;
} rules[] = {
    {AFTER, RESULT "[if]cmp " FLAGS "\\w+ (?:i\\d+|float|double|ptr|[^< ]+\\*) ", count_outcome},
    {AFTER, " = [if]cmp " FLAGS "(\\w+) " SCALAR " " OPERAND ", " OPERAND LINE_END, follow_sides},
    {AFTER, " = fcmp " FLAGS "\\w+ " FLOAT " " NAME ", (-?\\d[-+.\\w]*)" LINE_END,
     follow_magnitudes},
    {BEFORE, "^  switch " INTEGER " " NAME ", ", follow_case},

    {AFTER, " = getelementptr [a-z ]*(?|\\[(\\d+) x [^<]*, i64 0|()[^<]*), i64 " NAME LINE_END,
     follow_index},
    {AFTER, RESULT "getelementptr inbounds [^,]+, ([^,<]+) %[-\\w.$]+, i32 -?1" LINE_END,
     follow_pointer},
    {AFTER, RESULT "getelementptr .*, i64 %", note_indexed},
    {AFTER, RESULT "(?:getelementptr|bitcast) .*?(?:ptr|\\*) " NAME, note_derived_address},
    {AFTER, RESULT "load " SCALAR ", (ptr|\\w+\\*) " NAME ", align", follow_entry},

    {AFTER, " = trunc " FLAGS INTEGER " " NAME " to (i8|i16)\\b", follow_narrowing},
    {AFTER, " = sext (i8|i16) " NAME " to ", follow_signed_widening},
    {AFTER, RESULT "(and|urem|srem) " INTEGER " " NAME ", (\\d+)" LINE_END, follow_mask},
    {AFTER, " = (lshr|ashr|udiv|sdiv) " INTEGER " " NAME ", (\\d{1,9})" LINE_END,
     follow_dropped_part},
    {AFTER, RESULT "(shl|mul) " FLAGS "i\\d+ %[-\\w.$]+, (\\d{1,9})" LINE_END, note_scaled},
    {AFTER, " = (?:add|or) " FLAGS INTEGER " " NAME ", " NAME LINE_END, follow_packing},
    {AFTER, RESULT "fpto[su]i " FLOAT " " NAME " to " INTEGER, follow_fraction},

    {AFTER,
     RESULT "((?:add|sub|mul|shl|or|lshr|fadd|fsub|fmul|fdiv|fptosi|fptoui|fptrunc)(?: nuw)?(?: "
            "nsw)? |call " FLAGS "(?:float|double) @)",
     note_computed},
    {AFTER,
     "(?:^  store (?:volatile )?|^  (?:\\S+ = )?call [^(]*\\(|\\G(?!^).*?, )" SCALAR " " FLAGS NAME,
     follow_computed},
    {AFTER, RESULT "(?:add|sub|mul|shl|fadd|fsub|fmul) " FLAGS VECTOR, follow_lanes},
    {AFTER, RESULT "call " FLAGS VECTOR " @llvm\\.\\S*(?:add|sub|mul|pack|sad)", follow_lanes},
    {AFTER, " = (?:sext|icmp s[gl][te]) " NARROW_VECTOR " " NAME, follow_signed_lanes},
    {AFTER, " = icmp s[gl][te] " NARROW_VECTOR " [^,]+, " NAME LINE_END, follow_signed_lanes},
    {AFTER,
     "@llvm\\.(?:s(?:add|sub|m[ai][xn])|x86\\S+(?:packss|pmadd\\.wd))\\S*\\(" NARROW_VECTOR
     " " NAME,
     follow_signed_lanes},

    {AFTER, RESULT "alloca i(?:8|16|32),", note_small_local},
    {BEFORE, "^  store (i\\d+|float|double) " OPERAND ", (.+?), align", count_scalar_change},
    {BEFORE, "^  store " VECTOR " " NAME ", (.+?), align", count_vector_change},
    {BEFORE, "(?:^  br (?:i1 \\S+ )?|\\G(?!^), )label " NAME, follow_branch},
};

static void apply_rules(rewriter *self, GRegex *const patterns[], placing place, const char *line) {
    /* Nothing may follow a tail call, and a sanitizer's checks are not the code's own. */
    if (strstr(line, "musttail") || strstr(line, "!nosanitize"))
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (rules[i].place != place)
            continue;
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match(patterns[i], line, 0, &match);
        while (g_match_info_matches(match)) {
            g_auto(GStrv) parts = g_match_info_fetch_all(match);
            rules[i].apply(self, parts);
            g_match_info_next(match, NULL);
        }
    }
}

static void find_loops(rewriter *self, char *const *line) {
    for (; line[1] && **line != '}'; line++) {
        char *label = label_on(*line);
        if (label)
            g_hash_table_insert(self->passed, label, NULL);
        if (!g_str_has_prefix(*line, "  br "))
            continue;
        g_auto(GStrv) words = g_strsplit_set(*line, ", ", -1);
        for (char **word = words + 1; *word; word++)
            if (strcmp(word[-1], "label") == 0 && g_hash_table_contains(self->passed, *word))
                remember(self->loops, *word, NULL);
    }
    g_hash_table_remove_all(self->passed);
}

static GHashTable *names_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* `line` is the function's first. Returns its last. */
static char **rewrite_function(llvm_writer *out, GRegex *const patterns[], char **line) {
    g_autoptr(GHashTable) computed = names_new();
    g_autoptr(GHashTable) scaled = names_new();
    g_autoptr(GHashTable) indexed = names_new();
    g_autoptr(GHashTable) small_locals = names_new();
    g_autoptr(GHashTable) loops = names_new();
    g_autoptr(GHashTable) passed = names_new();
    rewriter self = {*out, computed, scaled, indexed, small_locals, loops, passed};
    g_autoptr(GString) plain = g_string_new(NULL);
    g_autoptr(GString) instrumented = g_string_new(NULL);
    self.out.code = instrumented;
    self.out.gate = new_gate(&self.out);
    find_loops(&self, line);
    for (;; line++) {
        char *label = label_on(*line);
        if (label)
            g_hash_table_insert(passed, label, NULL);
        apply_rules(&self, patterns, BEFORE, *line);
        g_string_append_printf(plain, "%s\n", *line);
        g_string_append_printf(instrumented, "%s\n", *line);
        apply_rules(&self, patterns, AFTER, *line);
        if (**line == '}' || !line[1])
            break;
    }
    append_two_bodies(out->code, plain->str, instrumented->str, self.out.gate);
    out->names = self.out.names;
    return line;
}

static void note_array(llvm_writer *out, const GRegex *definition, const char *line) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(definition, line, 0, &match))
        return;
    g_auto(GStrv) part = g_match_info_fetch_all(match);
    list_array(out, part[1], part[2]);
}

char *add_sites(const char *module) {
    const GRegexCompileFlags options = G_REGEX_RAW | G_REGEX_OPTIMIZE;
    GRegex *patterns[G_N_ELEMENTS(rules)];
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        patterns[i] = g_regex_new(rules[i].pattern, options, 0, NULL);
    g_autoptr(GRegex) array =
        g_regex_new("^(@[\\w.$]+) = (?:internal |dso_local )*global (\\[.*\\]) zeroinitializer",
                    options, 0, NULL);
    g_autofree char *tag = g_compute_checksum_for_string(G_CHECKSUM_MD5, module, -1);
    g_autoptr(GString) globals = g_string_new(NULL);
    llvm_writer out = {g_string_new(NULL), globals, g_string_chunk_new(4096), tag};

    g_auto(GStrv) lines = g_strsplit_set(module, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "define ") && !strstr(*line, "shark_hook_")) {
            line = rewrite_function(&out, patterns, line);
            continue;
        }
        g_string_append_printf(out.code, "%s\n", *line);
        note_array(&out, array, *line);
    }
    if (!strstr(module, "\n@shark_vector = "))
        g_string_append_printf(globals, "@shark_vector = external global [%d x i8]\n",
                               SHARK_VECTOR_BYTES);
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        g_regex_unref(patterns[i]);
    g_string_chunk_free(out.strings);
    return g_string_free(g_string_append(out.code, globals->str), false);
}
