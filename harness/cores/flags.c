#include "cores/object.h"

/* The whole effect of these flags shows in their own text or in the preprocessed source. */
static const char self_contained[] = "\\A-([DUIOmg]|std=|i(system|quote|nclude|dirafter)|W(?![alp],"
                                     ")|pthread\\z|l(m|pthread)\\z|w\\z|"
                                     "pedantic|f(?!.*(profile|plugin|module|list|/"
                                     "))[^=]*\\z|f(lto|sanitize|no-sanitize|visibility)=)";

/* Returns the static library that -lNAME stands for, if it is in one of the user's folders. */
static const char *find_archive(GStrv words, const char *name) {
    for (; *words; words++) {
        const char *stem =
            g_str_has_prefix(*words, "-L") ? formatted("%s/lib%s", *words + 2, name) : NULL;
        if (stem && exists(formatted("%s.so", stem)))
            return NULL;
        if (stem && exists(formatted("%s.a", stem)))
            return formatted("%s.a", stem);
    }
    return NULL;
}

static void sort_word(core_flags *self, GStrv words, const char *word) {
    const char *archive = g_str_has_prefix(word, "-l") ? find_archive(words, word + 2)
                                                       : first_match("\\A([^-].*\\.[ao])\\z", word);
    self->name_files |= !matches(self_contained, word);
    if (archive) {
        append_word(&self->archives, archive);
        return;
    }
    append_word(&self->compiling, word);
    if (matches("\\A-(flto|fuse-ld=)", word))
        append_word(&self->lto, word);
    if (!matches("\\A-(flto|std=|fno-sanitize)", word))
        append_word(&self->linking, word);
}

bool core_flags_parse(core_flags *self, const char *cflags, GError **error) {
    if (!cflags || !matches("\\S", cflags))
        return true;
    GStrv given = NULL;
    if (!g_shell_parse_argv(cflags, NULL, &given, error))
        return false;
    /* `-D NAME` becomes `-DNAME`, and so on. */
    GStrv words = NULL;
    for (char **word = arena_own(given, (GDestroyNotify)g_strfreev); *word; word++) {
        bool has_value =
            word[1] && matches("\\A-([DUILl]|isystem|iquote|include|idirafter)\\z", *word);
        append_word(&words, has_value ? formatted("%s%s", word[0], word[1]) : *word);
        word += has_value;
    }
    for (char **word = words; word && *word; word++)
        sort_word(self, words, *word);
    return true;
}
