/* Writing LLVM text for instrument.c: values, sites and the calls of their hooks. What is written
 * reads the same with typed pointers, up to clang 14, and with opaque ones. */
#ifndef SHARK_LLVM_TEXT_H
#define SHARK_LLVM_TEXT_H

#include "sites/hooks.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GString *code, *globals;
    GStringChunk *strings; /* owns every name that these functions return */
    const char *tag;       /* keeps one module's names apart from another's */
    const char *gate;      /* of the function that is being written */
    int names;
} llvm_writer;

/* Writes an instruction, and returns the name of its result. */
G_GNUC_PRINTF(2, 3) const char *emit(llvm_writer *self, const char *format, ...);

/* A value of a type such as "i8", "float" or "ptr" as an i64 with the same bits, and as a
 * double. */
const char *as_integer(llvm_writer *self, const char *type, const char *value, bool is_signed);
const char *as_double(llvm_writer *self, const char *type, const char *value, bool is_signed);

/* Defines the global that says whether any site of a function is enabled, and returns its name. */
const char *new_gate(llvm_writer *self);

/* Defines a site, and returns it as an argument. */
const char *new_site(llvm_writer *self, enum shark_site_kind kind, double limit);

/* Writes a call of shark_hook_NAME with these arguments. */
G_GNUC_PRINTF(3, 4) void call_hook(llvm_writer *self, const char *name, const char *format, ...);

/* Notes where a global array lies. */
void list_array(llvm_writer *self, const char *name, const char *type);

/* The label that a line defines, as a branch names it; or NULL. The caller frees it. */
char *label_on(const char *line);

/* The number that an operand spells, or 0 if it is a name. */
double constant_in(const char *operand);

/* Of a scalar type. */
int bits_of(const char *type);

#endif
