/* The copy of a solution, and the commands that run beside it. */
#include "programs/language.h"

void run_beside_copy(const program *self, command *task) {
    task->folder = g_strdup(self->folder);
    task->stack_mb = JUDGES_STACK_MB;
    command_set(task, "TMPDIR", self->folder);
}

command *command_beside_copy(const program *self, const char *const words[]) {
    command *task = command_new(words[0], NULL);
    command_add_all(task, words + 1);
    run_beside_copy(self, task);
    return task;
}

char *last_line_of(command *task, GError **error) {
    g_autofree char *printed = run_tool(task, error);
    return printed ? first_match("^(.*)\\n?\\z", printed) : NULL;
}

char *rename_copy(const program *self, const char *text) {
    GString *renamed = g_string_new(text);
    if (self->file) {
        g_autofree char *folder = g_strconcat(self->folder, "/", NULL);
        g_string_replace(renamed, folder, "", 0);
        g_string_replace(renamed, self->file, self->choice->path, 0);
    }
    return g_string_free(renamed, false);
}
