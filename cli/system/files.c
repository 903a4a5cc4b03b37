#include "system/files.h"

#include "shark_board.h"
#include "system/status.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_within(const char *path, const char *folder) {
    char outer[PATH_MAX];
    char inner[PATH_MAX];
    text ancestor = text_of("%s", path);
    while (!exists(ancestor.s) && strcmp(ancestor.s, ".") != 0)
        ancestor = text_of("%s", dirname(ancestor.s));
    return realpath(folder, outer) && realpath(ancestor.s, inner) &&
           starts_with(text_of("%s/", inner).s, text_of("%s/", outer).s);
}

blob read_file(const char *path) {
    bool standard_input = strcmp(path, "-") == 0;
    const char *name = standard_input ? "standard input" : path;
    FILE *file = standard_input ? stdin : fopen(path, "rb");
    if (!file)
        die("cannot read %s: %s", name, strerror(errno));
    blob content = {resize_array(NULL, SHARK_MAX_INPUT + 1, 1), 0};
    content.size = fread(content.bytes, 1, SHARK_MAX_INPUT + 1, file);
    if (ferror(file))
        die("cannot read %s: %s", name, strerror(errno));
    if (content.size > SHARK_MAX_INPUT)
        die("%s: the file is too large: over 1 MiB", name);
    if (!standard_input)
        fclose(file);
    content.bytes[content.size] = '\0';
    return content;
}

void write_file(const char *path, const void *bytes, size_t size) {
    /* A device or a pipe, such as /dev/stdout, has to be written in place and not replaced. */
    struct stat status;
    bool in_place =
        (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) || strcmp(path, "/dev/stdout") == 0;
    text hidden = text_of("%.*s.sharkfuzz-%d.tmp", (int)(base_name(path) - path), path, getpid());
    FILE *file = fopen(in_place ? path : hidden.s, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    if (file && fclose(file) != 0)
        written = false;
    if (written && (in_place || rename(hidden.s, path) == 0))
        return;
    int cause = errno;
    unlink(hidden.s);
    die("cannot write %s: %s", path, strerror(cause));
}

void write_string(const char *path, const char *string) {
    write_file(path, string, strlen(string));
}

void draft_open(draft *self) {
    self->stream = open_memstream(&self->printed.bytes, &self->printed.size);
    if (!self->stream)
        die("out of memory");
}

void draft_save(draft *self, const char *path) {
    if (fclose(self->stream) != 0)
        die("out of memory");
    write_file(path, self->printed.bytes, self->printed.size);
    free(self->printed.bytes);
}

void make_folders(const char *path) {
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        text folder = text_of("%.*s", (int)end, path);
        int cause = mkdir(folder.s, 0777) == 0 ? 0 : errno;
        if (!is_folder(folder.s))
            die("cannot make the folder %s: %s", folder.s, strerror(cause));
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static bool try_remove_tree(const char *path) {
    return nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT;
}

void remove_tree(const char *path) {
    if (!try_remove_tree(path))
        die("cannot remove %s: %s", path, strerror(errno));
}

text make_temporary_folder(const char *purpose) {
    const char *parent = getenv("TMPDIR");
    text path = text_of("%s/sharkfuzz-%s-XXXXXX", parent && *parent ? parent : "/tmp", purpose);
    char absolute[PATH_MAX];
    if (!mkdtemp(path.s) || !realpath(path.s, absolute))
        die("cannot make the folder %s: %s", path.s, strerror(errno));
    return text_of("%s", absolute);
}

static text scratch;

static void remove_scratch(void) {
    try_remove_tree(scratch.s);
}

const char *scratch_folder(void) {
    if (!scratch.s[0]) {
        scratch = make_temporary_folder("scratch");
        atexit(remove_scratch);
    }
    return scratch.s;
}

bool lock_folder(const char *path, bool wait) {
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        die("cannot open %s: %s", path, strerror(errno));
    /* Some network file systems have no locks; that is no reason to refuse to work. */
    return flock(folder, wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

listing list_folder(const char *path) {
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0 && errno != ENOENT)
        die("cannot read %s: %s", path, strerror(errno));
    listing list = {.count = count < 0 ? 0 : (size_t)count};
    list.names = resize_array(NULL, list.count, sizeof *list.names);
    for (size_t i = 0; i < list.count; i++) {
        list.names[i] = strdup(entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return list;
}

void listing_free(listing *list) {
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
}

text with_extension(const char *path, const char *extension) {
    const char *dot = strrchr(base_name(path), '.');
    return text_of("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
}
