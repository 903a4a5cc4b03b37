#include "os/os.h"

static char *in_home(const char *folder, const char *name) {
    const char *beside = parent_of(real_path("/proc/self/exe"));
    bool is_build_folder = is_folder(join_path(beside, "share/sharkfuzz"));
    return join_path(is_build_folder ? beside : parent_of(beside), folder, "sharkfuzz", name);
}

char *tool_path(const char *name) {
    return in_home("libexec", name);
}

char *data_path(const char *name) {
    return in_home("share", name);
}

/* Going up is worth it only from inside a project, and not from anywhere in / or /tmp. */
char *relative_path(const char *path) {
    const char *whole = absolute_path(path);
    char *here = arena_text(g_get_current_dir());
    char *shared = g_str_has_prefix(whole, here) ? here : real_path(".");
    const char *up = "";
    for (char *slash; g_path_is_absolute(path) && (slash = strrchr(shared, '/')); *slash = '\0') {
        if (*up && slash == shared)
            break;
        const char *rest = g_str_has_prefix(whole, shared) ? whole + strlen(shared) : "?";
        if (*rest == '/' || *rest == '\0')
            return formatted("%s%s", up, *rest ? rest + 1 : ".");
        up = formatted("%s../", up);
    }
    return formatted("%s", path);
}

char *own_corpus(void) {
    return relative_path(real_path(data_path("corpus")));
}

bool is_installed(void) {
    return !is_link(data_path("corpus"));
}

char *own_command(void) {
    const char *path = relative_path(real_path("/proc/self/exe"));
    const char *installed = require_program("sharkfuzz", "sharkfuzz", NULL);
    if (installed && is_within(installed, path))
        return "sharkfuzz";
    return shell_word(strchr(path, '/') ? path : formatted("./%s", path));
}

char *require_program(const char *program, const char *package, GError **error) {
    char *path = arena_text(g_find_program_in_path(program));
    if (!path)
        refuse(error, "%s is not on the PATH: install the package %s", program, package);
    return path;
}
