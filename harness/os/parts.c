#include "os/parts.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static char *in_home(const char *folder, const char *name) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *beside = g_path_get_dirname(program ? program : ".");
    g_autofree char *data = g_build_filename(beside, "share/sharkfuzz", NULL);
    g_autofree char *above = g_path_get_dirname(beside);
    return g_build_filename(is_folder(data) ? beside : above, folder, "sharkfuzz", name, NULL);
}

char *tool_path(const char *name) {
    return in_home("libexec", name);
}

char *data_path(const char *name) {
    return in_home("share", name);
}

/* Going up is worth it only from inside a project, and not from anywhere in / or /tmp. */
char *relative_path(const char *path) {
    if (!g_path_is_absolute(path))
        return g_strdup(path);
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *real = realpath(".", NULL);
    g_autoptr(GString) way = g_string_new(NULL);
    char *shared = g_str_has_prefix(whole, here) || !real ? here : real;
    for (char *slash; (slash = strrchr(shared, '/')); *slash = '\0') {
        if (way->len > 0 && slash == shared)
            break;
        const char *rest = g_str_has_prefix(whole, shared) ? whole + strlen(shared) : "?";
        if (*rest == '/')
            return g_strconcat(way->str, rest + 1, NULL);
        if (*rest == '\0')
            return g_strconcat(way->str, ".", NULL);
        g_string_append(way, "../");
    }
    return g_strdup(path);
}

static char *real_relative_path(const char *path) {
    g_autofree char *real = realpath(path, NULL);
    return relative_path(real ? real : path);
}

char *real_data_path(const char *name) {
    g_autofree char *path = data_path(name);
    return real_relative_path(path);
}

char *own_corpus(void) {
    return real_data_path("corpus");
}

bool is_installed(void) {
    g_autofree char *path = data_path("corpus");
    return !is_link(path);
}

GString *own_command(void) {
    g_autofree char *path = real_relative_path("/proc/self/exe");
    g_autofree char *runnable = g_strconcat(strchr(path, '/') ? "" : "./", path, NULL);
    g_autofree char *installed = g_find_program_in_path("sharkfuzz");
    GString *command = g_string_new(NULL);
    append_word(command, installed && is_within(installed, path) ? "sharkfuzz" : runnable);
    return command;
}

bool require_program(const char *program, const char *package, GError **error) {
    g_autofree char *path = g_find_program_in_path(program);
    if (!path)
        return refuse(error, "%s is not on the PATH: install the package %s", program, package);
    return true;
}
