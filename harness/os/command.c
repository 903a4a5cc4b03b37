#include "os/child.h"

#include "os/environment.h"

static void add_words(command *self, va_list words) {
    for (const char *word; (word = va_arg(words, const char *));)
        g_ptr_array_add(self->words, g_strdup(word));
}

command *command_new(const char *program, ...) {
    command *self = g_new0(command, 1);
    self->words = g_ptr_array_new_with_free_func(g_free);
    self->environment = child_environment();
    command_add(self, program, NULL);
    va_list words;
    va_start(words, program);
    add_words(self, words);
    va_end(words);
    return self;
}

void command_add(command *self, ...) {
    va_list words;
    va_start(words, self);
    add_words(self, words);
    va_end(words);
}

void command_add_printf(command *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(self->words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void command_add_all(command *self, const char *const words[]) {
    for (; words && *words; words++)
        command_add(self, *words, NULL);
}

void command_set(command *self, const char *variable, const char *value) {
    self->environment = g_environ_setenv(self->environment, variable, value, true);
}

command *command_copy(const command *self) {
    command *copy = g_memdup2(self, sizeof *self);
    copy->words = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->words->len; i++)
        command_add(copy, self->words->pdata[i], NULL);
    copy->environment = g_strdupv(self->environment);
    copy->folder = g_strdup(self->folder);
    return copy;
}

void command_free(command *self) {
    if (!self)
        return;
    g_ptr_array_unref(self->words);
    g_strfreev(self->environment);
    g_free(self->folder);
    g_free(self);
}
