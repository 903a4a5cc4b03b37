#include "cores/flags.h"

#include <string.h>

/* The flags whose whole effect shows in their own text or in the preprocessed source. */
static const char self_contained[] = "\\A-([DUIOmg]|std=|i(system|quote|nclude|dirafter)|W(?![alp],"
                                     ")|pthread\\z|l(m|pthread)\\z|w\\z|"
                                     "pedantic|f(?!.*(profile|plugin|module|list|/"
                                     "))[^=]*\\z|f(lto|sanitize|no-sanitize|visibility)=)";

static bool takes_next_word(const char *word) {
    return matches("\\A-([DUILl]|isystem|iquote|include|idirafter)\\z", word);
}

/* The static library that -lNAME stands for, if it is in one of the user's folders. */
static char *find_archive(char *const folders[], const char *name) {
    for (; folders && *folders; folders++) {
        g_autofree char *shared = g_strdup_printf("%s/lib%s.so", *folders, name);
        g_autofree char *archive = g_strdup_printf("%s/lib%s.a", *folders, name);
        if (exists(shared))
            return NULL;
        if (exists(archive))
            return g_steal_pointer(&archive);
    }
    return NULL;
}

/* With `-D NAME` made `-DNAME`, and so on. */
static GStrv join_values(char *const words[]) {
    GStrv joined = g_new0(char *, 1);
    for (; *words; words++) {
        const char *flag = *words;
        const char *value = takes_next_word(flag) && words[1] ? *++words : "";
        g_autofree char *whole = g_strconcat(flag, value, NULL);
        append_to_list(&joined, whole);
    }
    return joined;
}

static void sort_word(core_flags *self, char *const folders[], const char *word) {
    g_autofree char *archive = NULL;
    if (g_str_has_prefix(word, "-l"))
        archive = find_archive(folders, word + 2);
    else if (matches("\\A[^-].*\\.[ao]\\z", word))
        archive = g_strdup(word);

    if (!matches(self_contained, word))
        self->name_files = true;
    if (archive) {
        append_to_list(&self->archives, archive);
        return;
    }
    append_to_list(&self->compiling, word);
    if (matches("\\A-(flto|fuse-ld=)", word))
        append_to_list(&self->lto, word);
    if (!matches("\\A-(flto|std=|fno-sanitize)", word))
        append_to_list(&self->linking, word);
}

bool core_flags_parse(core_flags *self, const char *cflags, GError **error) {
    if (!cflags || !cflags[strspn(cflags, " \t\n")])
        return true;
    g_auto(GStrv) given = NULL;
    if (!g_shell_parse_argv(cflags, NULL, &given, error))
        return false;
    g_auto(GStrv) words = join_values(given);
    g_auto(GStrv) folders = NULL;
    for (char **word = words; *word; word++)
        if (g_str_has_prefix(*word, "-L"))
            append_to_list(&folders, *word + 2);
    for (char **word = words; *word; word++)
        sort_word(self, folders, *word);
    return true;
}

void core_flags_clear(core_flags *self) {
    g_strfreev(self->compiling);
    g_strfreev(self->archives);
    g_strfreev(self->linking);
    g_strfreev(self->lto);
}
