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

char *relative_if_below(const char *path) {
    char real[PATH_MAX];
    char here[PATH_MAX];
    if (!realpath(path, real) || !realpath(".", here))
        return g_strdup(path);
    bool below = g_str_has_prefix(real, here) && real[strlen(here)] == '/';
    return g_strdup(below ? real + strlen(here) + 1 : real);
}

char *own_corpus(void) {
    g_autofree char *path = data_path("corpus");
    return relative_if_below(path);
}

/* A build folder only links to the checkout's corpus. */
bool own_corpus_is_installed(void) {
    g_autofree char *path = data_path("corpus");
    return !is_link(path);
}

GString *own_command(void) {
    g_autofree char *path = relative_if_below("/proc/self/exe");
    g_autofree char *runnable = g_strconcat(strchr(path, '/') ? "" : "./", path, NULL);
    GString *command = g_string_new(NULL);
    append_word(command, strchr(program_invocation_name, '/') ? runnable : program_invocation_name);
    return command;
}

bool require_program(const char *program, const char *package, GError **error) {
    g_autofree char *path = g_find_program_in_path(program);
    if (!path)
        return refuse(error, "%s is not on the PATH: install the package %s", program, package);
    return true;
}
