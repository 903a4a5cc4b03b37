#include "catalogue.h"

#include "os/text.h"

#include <string.h>

static GString *read_part(const char *root, const char *folder, const char *name, const char *end) {
    g_autofree char *path = g_strdup_printf("%s/tests/%s/%s%s", root, folder, name, end);
    GString *text = read_file(path, 1, NULL);
    return text ? text : g_string_new(NULL);
}

GPtrArray *read_faults(const char *root, const char *pattern) {
    GPtrArray *faults = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (int i = 0; i < 2; i++) {
        g_autoptr(GString) rows = read_part(root, i ? "slips" : "faults", "catalogue", ".tsv");
        g_auto(GStrv) lines = g_strsplit(g_strchomp(rows->str), "\n", -1);
        for (char **line = lines; *line; line++)
            if (matches(pattern, *line))
                g_ptr_array_add(faults, g_strsplit(*line, "\t", -1));
    }
    return faults;
}

char *write_faulty(const char *root, char **fault, const char *folder, const char *more) {
    g_autoptr(GString) text = read_part(root, "slips", fault[SOLVER], ".c");
    g_autofree char *macro = g_strdelimit(g_ascii_strup(fault[NAME], -1), "-", '_');
    if (g_strv_length(fault) > WRONG_TEXT)
        g_string_replace(text, fault[RIGHT_TEXT], fault[WRONG_TEXT], 1);
    else
        g_string_printf(text, "#define FAULT %s\n#include \"%s/tests/faults/%s.c\"\n", macro, root,
                        fault[SOLVER]);
    char *path = g_build_filename(folder, "core.c", NULL);
    write_file(path, g_string_append(text, more)->str, NULL);
    return path;
}

int line_of_slip(const char *root, char **slip) {
    g_autoptr(GString) text = read_part(root, "slips", slip[SOLVER], ".c");
    const char *found = strstr(text->str, slip[RIGHT_TEXT]);
    int line = 1;
    for (const char *at = text->str; found && at < found; at++)
        line += *at == '\n';
    return line;
}
