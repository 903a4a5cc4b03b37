/* Makes the copy of a solution, and the commands that run beside it. */
#include "programs/language.h"

command *beside_copy(const program *self, command *task) {
    task->folder = self->folder;
    task->stack_mb = JUDGES_STACK_MB;
    command_set(task, "TMPDIR", self->folder);
    return task;
}

char *last_line_of(command *task, GError **error) {
    const char *printed = run_tool(task, error);
    return printed ? first_match("^(.*)\\n?\\z", printed) : NULL;
}

char *rename_copy(const program *self, const char *text) {
    GString *renamed = new_string(text);
    if (self->file) {
        g_string_replace(renamed, formatted("%s/", self->folder), "", 0);
        g_string_replace(renamed, self->file, self->choice.path, 0);
    }
    return renamed->str;
}
