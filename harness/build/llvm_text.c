#include "build/llvm_text.h"

#include <string.h>

G_GNUC_PRINTF(2, 3) static const char *keep(llvm_writer *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(self->strings, text);
}

const char *emit(llvm_writer *self, const char *format, ...) {
    const char *name = keep(self, "%%shark.%d", ++self->names);
    g_string_append_printf(self->code, "  %s = ", name);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(self->code, format, arguments);
    va_end(arguments);
    g_string_append_c(self->code, '\n');
    return name;
}

static bool is_float(const char *type) {
    return strcmp(type, "float") == 0 || strcmp(type, "double") == 0;
}

int bits_of(const char *type) {
    if (is_float(type))
        return type[0] == 'f' ? 32 : 64;
    return (int)g_ascii_strtoll(type + 1, NULL, 10);
}

const char *as_integer(llvm_writer *self, const char *type, const char *value, bool is_signed) {
    if (strcmp(type, "ptr") == 0 || g_str_has_suffix(type, "*"))
        return emit(self, "ptrtoint %s %s to i64", type, value);
    int bits = bits_of(type);
    if (is_float(type))
        value = emit(self, "bitcast %s %s to i%d", type, value, bits);
    if (bits == 64)
        return value;
    return emit(self, "%s i%d %s to i64", is_signed ? "sext" : "zext", bits, value);
}

const char *as_double(llvm_writer *self, const char *type, const char *value, bool is_signed) {
    if (strcmp(type, "double") == 0)
        return value;
    if (strcmp(type, "float") == 0)
        return emit(self, "fpext float %s to double", value);
    return emit(self, "%s %s %s to double", is_signed ? "sitofp" : "uitofp", type, value);
}

const char *new_gate(llvm_writer *self) {
    const char *name = keep(self, "@shark.%s.%d", self->tag, ++self->names);
    g_string_append_printf(self->globals, "%s = hidden global i32 0, align 4\n", name);
    return name;
}

const char *new_site(llvm_writer *self, enum shark_site_kind kind, double limit) {
    guint64 limit_bits;
    memcpy(&limit_bits, &limit, sizeof limit_bits);
    const char *name = keep(self, "@shark.%s.%d", self->tag, ++self->names);
    g_string_append_printf(self->globals,
                           "%s = hidden global %%struct.shark_site {[%d x double] zeroinitializer, "
                           "i64 0, i64 0, i64 0, double 0x%016" G_GINT64_MODIFIER "X, i32 %d, "
                           "i32 0, i32* %s}, section \"shark_sites\", align 8\n",
                           name, SHARK_SITE_NUMBERS, limit_bits, kind, self->gate);
    return keep(self, "%%struct.shark_site* %s", name);
}

void call_hook(llvm_writer *self, const char *name, const char *format, ...) {
    g_string_append_printf(self->code, "  call void @shark_hook_%s(", name);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(self->code, format, arguments);
    va_end(arguments);
    g_string_append(self->code, ")\n");
}

void list_array(llvm_writer *self, const char *name, const char *type) {
    g_string_append_printf(self->globals,
                           "@shark.%s.%d = hidden global {i64, i64} {i64 ptrtoint (%s* %s to i64), "
                           "i64 ptrtoint (%s* getelementptr (%s, %s* %s, i64 1) to i64)}, "
                           "section \"shark_arrays\", align 8\n",
                           self->tag, ++self->names, type, name, type, type, type, name);
}

char *label_on(const char *line) {
    size_t length = strcspn(line, ": ");
    return length > 0 && line[length] == ':' ? g_strdup_printf("%%%.*s", (int)length, line) : NULL;
}

/* LLVM writes a float that has no short decimal form as the bits of a double. */
double constant_in(const char *operand) {
    if (!g_str_has_prefix(operand, "0x"))
        return g_ascii_strtod(operand, NULL);
    guint64 bits = g_ascii_strtoull(operand, NULL, 16);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
