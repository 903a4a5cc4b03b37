#include "subject/watch.h"

#include "os/console.h"
#include "os/parts.h"
#include "search/site.h"

#include <stdint.h>
#include <string.h>

#define NAME "(%[-\\w.$]+)"
#define OPERAND "(%[-\\w.$]+|-?\\d+)"
#define WIDTH "i(8|16|32|64)"

typedef struct {
    GString *code, *sites;
    char *tag; /* keeps one module's names apart from another's */
    int names;
    GHashTable *computed; /* the function's results of arithmetic that have no site yet */
} rewriter;

/* Gives the result of an instruction a new name, and returns its number. */
G_GNUC_PRINTF(2, 3) static int emit(rewriter *self, const char *format, ...) {
    g_string_append_printf(self->code, "  %%shark.%d = ", ++self->names);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(self->code, format, arguments);
    va_end(arguments);
    g_string_append_c(self->code, '\n');
    return self->names;
}

static int widen(rewriter *self, const char *width, const char *value, bool is_signed) {
    if (strcmp(width, "64") == 0)
        return emit(self, "add i64 %s, 0", value);
    return emit(self, "%s i%s %s to i64", is_signed ? "sext" : "zext", width, value);
}

static void add_site(rewriter *self, enum shark_site_kind kind, gint64 limit, int value) {
    g_string_append_printf(self->sites,
                           "@shark.%s.%d = hidden global %%struct.shark_site {i64 0, i64 0, i64 "
                           "%" G_GINT64_FORMAT
                           ", i32 %d, i32 0}, section \"shark_sites\", align 8\n",
                           self->tag, ++self->names, limit, kind);
    g_string_append_printf(
        self->code, "  call void @shark_%s(%%struct.shark_site* @shark.%s.%d, i64 %%shark.%d)\n",
        kind == SHARK_SITE_COUNT ? "count"
        : kind == SHARK_SITE_GAP ? "approach"
                                 : "see",
        self->tag, self->names, value);
}

static gint64 number_in(const char *operand) {
    return g_ascii_strtoll(operand, NULL, 10);
}

/* Each of these gets the groups of its pattern, and writes what follows the instruction. */
static void watch_outcome(rewriter *self, char *const part[]) {
    add_site(self, SHARK_SITE_COUNT, 0, widen(self, "1", part[1], false));
}

static void watch_sides(rewriter *self, char *const part[]) {
    bool equality = part[1][0] == 'e' || part[1][0] == 'n';
    int left = widen(self, part[2], part[3], part[1][0] != 'u');
    int right = widen(self, part[2], part[4], part[1][0] != 'u');
    add_site(self, equality ? SHARK_SITE_GAP : SHARK_SITE_DIFFERENCE,
             number_in(part[part[4][0] == '%' ? 3 : 4]),
             emit(self, "sub i64 %%shark.%d, %%shark.%d", left, right));
}

static void watch_index(rewriter *self, char *const part[]) {
    add_site(self, SHARK_SITE_VALUE, number_in(part[1]), widen(self, "64", part[2], true));
}

static void watch_pointer(rewriter *self, char *const part[]) {
    add_site(self, SHARK_SITE_POINTER, 0, emit(self, "ptrtoint %s %s to i64", part[2], part[1]));
}

static void watch_narrowing(rewriter *self, char *const part[]) {
    add_site(self, SHARK_SITE_VALUE, INT64_C(1) << number_in(part[3]),
             widen(self, part[1], part[2], true));
}

static void watch_wrapping(rewriter *self, char *const part[]) {
    add_site(self, SHARK_SITE_VALUE, number_in(part[3]), widen(self, part[1], part[2], false));
}

static void note_computed(rewriter *self, char *const part[]) {
    g_hash_table_add(self->computed, g_strdup(part[1]));
}

static void watch_computed(rewriter *self, char *const part[]) {
    gint64 width = number_in(part[1]);
    if (g_hash_table_remove(self->computed, part[2]))
        add_site(self, SHARK_SITE_VALUE, width < 32 ? INT64_C(1) << width : 0,
                 widen(self, part[1], part[2], width >= 32));
}

/* The first rule also sees a sanitizer's instructions, since its checks do the arithmetic. */
static const struct {
    const char *pattern;
    void (*apply)(rewriter *self, char *const part[]);
} rules[] = {
    {"^  " NAME " = (?:add|sub|mul|shl|or|extractvalue) ", note_computed},
    {"^  " NAME " = icmp (?:samesign )?\\w+ [^<]", watch_outcome},
    {" = icmp (?:samesign )?(\\w+) " WIDTH " " OPERAND ", " OPERAND "(?:,|$)", watch_sides},
    {" = getelementptr [a-z ]*(?|\\[(\\d+) x [^<]*, i64 0|()[^<]*), i64 " NAME "(?:, !|$)",
     watch_index},
    {"^  " NAME " = getelementptr inbounds [^,]+, ([^,<]+) %[-\\w.$]+, i32 -?1(?:, !|$)",
     watch_pointer},
    {" = trunc " WIDTH " " NAME " to i(8|16)\\b", watch_narrowing},
    {" = (?:and|urem|srem) " WIDTH " " NAME ", (\\d{2,})\\b", watch_wrapping},
    {"(?:^  store (?:volatile )?|^  (?:\\S+ = )?call [^(]*\\(|\\G(?!^).*?, )" WIDTH
     " (?:[a-z]+ )*" NAME,
     watch_computed},
};

static void apply_rules(rewriter *self, GRegex *const patterns[], const char *line) {
    size_t count =
        strstr(line, "!nosanitize") || strstr(line, "musttail") ? 1 : G_N_ELEMENTS(rules);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(patterns[i], line, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_auto(GStrv) parts = g_match_info_fetch_all(match);
            rules[i].apply(self, parts);
        }
    }
}

char *add_sites(const char *module) {
    GRegex *patterns[G_N_ELEMENTS(rules)];
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        patterns[i] = g_regex_new(rules[i].pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autofree char *tag = g_compute_checksum_for_string(G_CHECKSUM_MD5, module, -1);
    g_autoptr(GString) sites = g_string_new(NULL);
    g_autoptr(GHashTable) computed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    rewriter self = {g_string_new(NULL), sites, tag, 0, computed};
    g_auto(GStrv) lines = g_strsplit_set(module, "\n", -1);
    bool watching = false;
    for (char **line = lines; *line; line++) {
        g_string_append_printf(self.code, "%s\n", *line);
        if (g_str_has_prefix(*line, "define ")) {
            watching =
                !g_regex_match_simple("@shark_(see|count|approach)\\(", *line, G_REGEX_RAW, 0);
            g_hash_table_remove_all(computed);
        } else if (watching && g_str_has_prefix(*line, "  ")) {
            apply_rules(&self, patterns, *line);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        g_regex_unref(patterns[i]);
    return g_string_free(g_string_append(self.code, sites->str), false);
}

char *compile_watched(const command *clang, const char *language, const char *source,
                      const char *object, GError **error) {
    g_autofree char *path = g_strconcat(object, ".ll", NULL);
    g_autofree char *hooks = data_path("include/site.h");
    g_autoptr(command) front_end = command_copy(clang);
    command_add(front_end, "-DSHARK_WATCHED", "-include", hooks, "-S", "-emit-llvm", "-Xclang",
                "-disable-llvm-passes", "-x", language, source, "-o", path, NULL);
    g_autofree char *warnings = run_tool(front_end, error);
    g_autofree char *plain = NULL;
    if (!warnings || !g_file_get_contents(path, &plain, NULL, error))
        return NULL;
    g_autofree char *watched = add_sites(plain);
    g_autoptr(command) back_end = command_copy(clang);
    command_add(back_end, "-w", "-c", "-x", "ir", path, "-o", object, NULL);
    g_autofree char *printed = write_file(path, watched, error) ? run_tool(back_end, error) : NULL;
    return printed ? g_steal_pointer(&warnings) : NULL;
}
