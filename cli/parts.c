#include "parts.h"

#include "system/files.h"
#include "system/status.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static text real_path(const char *path) {
    char resolved[PATH_MAX];
    if (!realpath(path, resolved))
        die("cannot find %s: %s", path, strerror(errno));
    return text_of("%s", resolved);
}

/* Shorter to read, and a command with such paths also works in another checkout. */
static text relative_if_below(const char *path) {
    text here = text_of("%s/", real_path(".").s);
    return text_of("%s", starts_with(path, here.s) ? path + strlen(here.s) : path);
}

static text home(void) {
    text program = real_path("/proc/self/exe");
    char *folder = dirname(program.s);
    return text_of("%s",
                   is_folder(text_of("%s/share/sharkfuzz", folder).s) ? folder : dirname(folder));
}

text find_tool(const char *name, const char *packages) {
    text path = text_of("%s/libexec/sharkfuzz/%s", home().s, name);
    if (!exists(path.s))
        die("%s is missing: install %s, then run scripts/build", path.s, packages);
    return path;
}

text find_data(const char *name) {
    return real_path(text_of("%s/share/sharkfuzz/%s", home().s, name).s);
}

text corpus_folder(const char *chosen) {
    return chosen ? text_of("%s", chosen) : relative_if_below(find_data("corpus").s);
}

/* A build folder only links to the checkout's corpus. */
bool corpus_is_installed(void) {
    struct stat status;
    return lstat(text_of("%s/share/sharkfuzz/corpus", home().s).s, &status) == 0 &&
           !S_ISLNK(status.st_mode);
}

text own_command(void) {
    if (!strchr(program_invocation_name, '/'))
        return shell_word(program_invocation_name);
    text path = relative_if_below(real_path("/proc/self/exe").s);
    return shell_word(strchr(path.s, '/') ? path.s : text_of("./%s", path.s).s);
}
