#include "build/two_bodies.h"

#include "build/llvm_text.h"

#include <stdbool.h>
#include <string.h>

/* The bodies share the arguments and the local variables. Each has its own values and labels. */
typedef struct {
    GRegex *name;       /* a local name, or a label where it is defined */
    GHashTable *shared; /* names of the local variables */
    GHashTable *own;    /* all other names that the plain body defines */
    const char *prefix; /* of the body that is being written */
} renaming;

static gboolean append_new_name(const GMatchInfo *match, GString *out, gpointer context) {
    const renaming *self = context;
    g_autofree char *name = g_match_info_fetch(match, 0);
    if (g_hash_table_contains(self->shared, name))
        g_string_append(out, "shared.");
    else if (g_hash_table_contains(self->own, name))
        g_string_append(out, self->prefix);
    g_string_append(out, name);
    return false;
}

static void append_renamed(GString *out, renaming *self, const char *line) {
    g_autofree char *renamed =
        g_regex_replace_eval(self->name, line, -1, 0, 0, append_new_name, self, NULL);
    g_string_append_printf(out, "%s\n", renamed);
}

/* The name of the value or the label that a line defines, or NULL. */
static char *name_defined_on(const char *line) {
    if (g_str_has_prefix(line, "  %"))
        return g_strndup(line + 3, strcspn(line + 3, " "));
    g_autofree char *label = label_on(line);
    return label ? g_strdup(label + 1) : NULL;
}

/* A first block with no label has the number after those of the arguments. */
static char *first_label(char *const lines[]) {
    if (lines[1][0] != ' ')
        return name_defined_on(lines[1]);
    g_auto(GStrv) parts = g_regex_split_simple("%\\d+[,)]", lines[0], 0, 0);
    return g_strdup_printf("%u", g_strv_length(parts) - 1);
}

static void append_body(GString *out, renaming *self, const char *label, char *const *line) {
    g_string_append_printf(out, "%s%s:\n", self->prefix, label);
    for (; *line && **line != '}'; line++)
        append_renamed(out, self, *line);
}

/* A label whose address is taken, and assembly, must each exist only once. */
static bool can_be_copied(const char *function) {
    return !strstr(function, "indirectbr") && !strstr(function, " asm ") &&
           !strstr(function, "@llvm.coro.");
}

void append_two_bodies(GString *out, const char *plain, const char *instrumented,
                       const char *gate) {
    if (!can_be_copied(plain)) {
        g_string_append(out, instrumented);
        return;
    }
    g_auto(GStrv) lines = g_strsplit(plain, "\n", -1);
    g_auto(GStrv) lines_with_sites = g_strsplit(instrumented, "\n", -1);
    g_autoptr(GRegex) name = g_regex_new("(?<=%)[-\\w.$]+|^[-\\w.$]+(?=:)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *label = first_label(lines);
    renaming names = {name, shared, own};

    /* The optimizer keeps a variable in a register only if it is declared in the first block. */
    g_string_append_printf(out, "%s\nshark.start:\n", lines[0]);
    int start = lines[1][0] == ' ' ? 1 : 2;
    for (; strstr(lines[start], " = alloca "); start++) {
        g_hash_table_add(shared, name_defined_on(lines[start]));
        append_renamed(out, &names, lines[start]);
    }
    g_hash_table_add(own, g_strdup(label));
    for (char **line = lines + start; *line; line++) {
        char *defined = name_defined_on(*line);
        if (defined)
            g_hash_table_add(own, defined);
    }

    g_string_append_printf(out,
                           "  %%shark.gate = load i32, i32* %s\n"
                           "  %%shark.counting = load i32, i32* @shark_counting_changes\n"
                           "  %%shark.either = or i32 %%shark.gate, %%shark.counting\n"
                           "  %%shark.wanted = icmp ne i32 %%shark.either, 0\n"
                           "  br i1 %%shark.wanted, label %%sites.%s, label %%plain.%s\n",
                           gate, label, label);
    names.prefix = "sites.";
    append_body(out, &names, label, lines_with_sites + start);
    names.prefix = "plain.";
    append_body(out, &names, label, lines + start);
    g_string_append(out, "}\n");
}
