#include "mutants/trial.h"

char *text_between(const source_file *file, int start, int end) {
    char *text = formatted("%.*s", end - start, file->code + start);
    return strchr(text, '\n') ? replace_all("\\s*(//.*)?\\n\\s*", text, " ") : text;
}

void add_mutant(const listing *list, const token *at, mutant change) {
    change.file = list->file;
    change.line = at->line;
    change.plausibility = change.plausibility > 0 ? change.plausibility : 1;
    change.block = block_around(at);
    change.replacement = g_intern_string(change.replacement);
    if (change.kind <= list->last_kind && list->file->is_live[at->line] &&
        !g_str_equal(change.replacement, text_between(list->file, change.start, change.end)))
        g_ptr_array_add(list->mutants, g_memdup2(&change, sizeof change));
}

char *describe_mutant(const mutant *self) {
    const char *old = text_between(self->file, self->start, self->end);
    if (!*old)
        return formatted("`%s` is added", self->replacement);
    return *self->replacement ? formatted("`%s` becomes `%s`", old, self->replacement)
                              : formatted("`%s` is dropped", old);
}

int column_of(const mutant *self) {
    const char *code = self->file->code;
    const char *newline = memrchr(code, '\n', (size_t)self->start);
    return newline ? (int)(code + self->start - newline) : self->start + 1;
}
