/* Usage: lint-includes FILE...
 * Run from the top of the tree. Fails on an include that points up the layers, that reaches a
 * header private to another folder, or that closes a circle. */
#include "os/os.h"

#include <string.h>

/* Lowest first. A file may include from its own layer and from those before it. */
static const char *const layers[] = {"core/",
                                     "reference/",
                                     "fuzz/game/",
                                     "fuzz/sites/",
                                     "fuzz/search/",
                                     "fuzz/",
                                     "harness/probe/",
                                     "harness/sites/",
                                     "harness/os/",
                                     "harness/store/",
                                     "harness/shrink/",
                                     "harness/build/",
                                     "harness/subject/",
                                     "harness/cores/",
                                     "harness/triage/",
                                     "harness/report/",
                                     "harness/corpus/",
                                     "harness/campaign/",
                                     "harness/mutants/",
                                     "harness/bench/",
                                     "harness/tools/",
                                     "judge/wrapper/",
                                     "judge/mistakes/",
                                     "judge/programs/",
                                     "judge/hunt/",
                                     "cli/"};

static const char *const private_headers[] = {"harness/cores/object.h",
                                              "harness/campaign/state.h",
                                              "harness/mutants/trial.h",
                                              "harness/sites/rewriter.h",
                                              "judge/programs/language.h",
                                              "judge/hunt/progress.h",
                                              NULL};

static const char *const may_remove[] = {"harness/os/os.h", "harness/build/cache.c",
                                         "harness/os/files.c", "harness/store/ownership.c", NULL};

static int layer_of(const char *path) {
    if (strcmp(path, "fuzz/random.h") == 0)
        return 0;
    for (int i = (int)G_N_ELEMENTS(layers) - 1; i >= 0; i--)
        if (g_str_has_prefix(path, layers[i]) && !strchr(path + strlen(layers[i]), '/'))
            return i;
    return -1;
}

static char *resolve(const char *includer, const char *name) {
    char *own = parent_of(includer);
    const char *const folders[] = {own, "core", "reference", "fuzz", "harness", "judge"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        char *path = join_path(folders[i], name);
        if (exists(path))
            return path;
    }
    return formatted("%s", name);
}

static const char *objection(const char *from, const char *name, const char *to, bool quoted) {
    int layer = layer_of(from);
    int os_layer = layer_of("harness/os/");
    if (!quoted && layer <= layer_of("harness/probe/") && matches("glib|jansson", name))
        return "this layer needs libc alone";
    if (!quoted)
        return NULL;
    if (layer < 0 || layer_of(to) < 0)
        return "that is in no layer";
    if (layer_of(to) > layer || (layer == os_layer && layer_of(to) != os_layer))
        return "that points the wrong way";
    if (layer_of(to) != layer && g_strv_contains(private_headers, to))
        return "that is private";
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the includes */
static int check(const char *path, GHashTable *states) {
    const char *state = g_hash_table_lookup(states, path);
    g_autofree char *text = NULL;
    if (state || !g_file_get_contents(path, &text, NULL, NULL))
        return !state;
    g_hash_table_insert(states, g_strdup(path), "reading");
    int faults = strstr(text, "remove_tree(") && !g_strv_contains(may_remove, path);
    if (faults > 0)
        note("%s: removal belongs in store/ownership.c", path);
    GStrv lines = split(text, "\n");
    for (int i = 0; lines[i]; i++) {
        char *name = first_match("^\\s*#\\s*include\\s*[\"<]([^\">]+)", lines[i]);
        if (!name)
            continue;
        char *target = resolve(path, name);
        bool quoted = strchr(lines[i], '"') || layer_of(target) >= 0;
        const char *fault = g_strcmp0(g_hash_table_lookup(states, target), "reading") == 0
                                ? "that closes a circle"
                                : objection(path, name, target, quoted);
        if (fault) {
            note("%s:%d: includes %s, and %s", path, i + 1, target, fault);
            faults++;
        } else if (quoted) {
            faults += check(target, states);
        }
    }
    g_hash_table_insert(states, g_strdup(path), "done");
    return faults;
}

int main(int count, char **arguments) {
    g_autoptr(GHashTable) states = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int faults = count < 2;
    for (int i = 1; i < count; i++)
        faults += check(arguments[i], states);
    return faults > 0;
}
