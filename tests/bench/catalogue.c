#include "catalogue.h"

#include "os/os.h"

#include <string.h>

static GString *read_part(const char *root, const char *folder, const char *name, const char *end) {
    return new_string(read_text(formatted("%s/tests/%s/%s%s", root, folder, name, end)));
}

GPtrArray *read_faults(const char *root, const char *pattern) {
    GPtrArray *faults = new_list();
    for (int i = 0; i < 2; i++) {
        GString *rows = read_part(root, i ? "slips" : "faults", "catalogue", ".tsv");
        GStrv lines = split(g_strchomp(rows->str), "\n");
        for (char **line = lines; *line; line++)
            if (matches(pattern, *line))
                g_ptr_array_add(faults, split(*line, "\t"));
    }
    return faults;
}

char *write_faulty(const char *root, char **fault, const char *folder, const char *more) {
    GString *text = read_part(root, "slips", fault[SOLVER], ".c");
    char *macro = g_strdelimit(arena_text(g_ascii_strup(fault[NAME], -1)), "-", '_');
    if (g_strv_length(fault) > WRONG_TEXT)
        g_string_replace(text, fault[RIGHT_TEXT], fault[WRONG_TEXT], 1);
    else
        g_string_printf(text, "#define FAULT %s\n#include \"%s/tests/faults/%s.c\"\n", macro, root,
                        fault[SOLVER]);
    char *path = join_path(folder, "core.c");
    write_file(path, g_string_append(text, more)->str, NULL);
    return path;
}

int line_of_slip(const char *root, char **slip) {
    GString *text = read_part(root, "slips", slip[SOLVER], ".c");
    const char *found = strstr(text->str, slip[RIGHT_TEXT]);
    int line = 1;
    for (const char *at = text->str; found && at < found; at++)
        line += *at == '\n';
    return line;
}
