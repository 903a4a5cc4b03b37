#include "hunt/subject.h"

#include "hunt/languages.h"
#include "system/status.h"

#include <errno.h>
#include <libgen.h>
#include <string.h>
#include <unistd.h>

subject subject_from_source(const char *path, bool sanitize) {
    const language *found = language_of(path);
    if (!found && exists(path))
        die("cannot tell the language of %s: expected .c, .cpp, .py, .java or .js\n"
            "To test any other program, put its command after '--'.",
            path);
    subject self = {.copy = source_read(path, found && found->hash_comments)};
    if (!found || self.copy.code.size == 0)
        die("%s is empty", path);
    if (sanitize && !found->can_sanitize)
        note("warning: --sanitize is for C and C++, and does nothing for %s", found->name);

    self.allowed = found->allowed;
    self.cold.folder = self.warm.folder = scratch_folder();
    text message;
    if (!found->build(&self, sanitize, &message))
        die("cannot build %s as %s (the messages name a copy of it):\n%s", path, found->name,
            message.s);
    return self;
}

subject subject_from_command(char *const arguments[], size_t count) {
    subject self = {.allowed = unknown_language_allowance};
    for (size_t i = 0; i < count; i++)
        words_add(&self.cold.arguments, arguments[i]);
    return self;
}

/* /dev/stdin is each process's own, so one link serves all the workers and all the boards. */
void subject_supply_files(const subject *self) {
    for (size_t i = 0; i < self->copy.file_count; i++) {
        const fixed_file *file = &self->copy.files[i];
        text link = text_of("%s/%s", scratch_folder(), file->path);
        if (is_folder(link.s))
            continue;
        text parent = link;
        make_folders(dirname(parent.s));
        unlink(link.s);
        if (symlink(file->is_output ? "/dev/stdout" : "/dev/stdin", link.s) != 0)
            note("warning: cannot supply %s: %s", file->name, strerror(errno));
    }
}
