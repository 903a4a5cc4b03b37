/* Writes sites, and the calls of their hooks. */
#include "sites/rewriter.h"

#include <string.h>

enum { MOST_HOOK_ARGUMENTS = 5 };

value whole_number(int64_t number) {
    return LLVMConstInt(integer_type(64), (uint64_t)number, true);
}

value as_integer(const rewriter *self, value any, bool is_signed) {
    LLVMTypeRef type = LLVMTypeOf(any);
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return LLVMBuildPtrToInt(self->builder, any, integer_type(64), "");
    if (is_float(any))
        any = LLVMBuildBitCast(self->builder, any, integer_type(bits_of(type)), "");
    return LLVMBuildIntCast2(self->builder, any, integer_type(64), is_signed, "");
}

value as_double(const rewriter *self, value any, bool is_signed) {
    if (is_float(any))
        return LLVMBuildFPCast(self->builder, any, double_type(), "");
    return LLVMBuildCast(self->builder, is_signed ? LLVMSIToFP : LLVMUIToFP, any, double_type(),
                         "");
}

/* The optimizer would take a global that no other file can see for one that is never set. */
static value new_global(const rewriter *self, value contents) {
    static unsigned count;
    size_t length;
    const char *source = LLVMGetSourceFileName(self->module, &length);
    g_autofree char *name = g_strdup_printf("shark.%x.%u", g_str_hash(source), ++count);
    value global = LLVMAddGlobal(self->module, LLVMTypeOf(contents), name);
    LLVMSetInitializer(global, contents);
    LLVMSetVisibility(global, LLVMHiddenVisibility);
    return global;
}

value new_site(const rewriter *self, site fixed) {
    const char *label = fixed.label ? fixed.label : label_for(self->following, NULL);
    value fields[] = {
        LLVMConstReal(double_type(), fixed.limit),
        whole_number((int64_t)(fixed.gate ? fixed.gate : self->gate)),
        new_global(self,
                   LLVMConstStringInContext(context(), label, (unsigned)strlen(label), false)),
        LLVMConstInt(integer_type(32), (unsigned)fixed.kind, false),
        LLVMConstInt(integer_type(32), (unsigned)fixed.wraps, false),
        LLVMConstInt(integer_type(32), (unsigned)fixed.only_points, false),
        LLVMConstNull(LLVMArrayType(integer_type(8), sizeof(site) - offsetof(site, enabled)))};
    value global =
        new_global(self, LLVMConstStructInContext(context(), fields, G_N_ELEMENTS(fields), false));
    LLVMSetSection(global, "shark_sites");
    LLVMSetAlignment(global, _Alignof(site));
    return global;
}

void call_hook(const rewriter *self, const char *name, ...) {
    g_autofree char *full_name = g_strconcat(HOOK_PREFIX, name, NULL);
    value hook = LLVMGetNamedFunction(self->module, full_name);
    value arguments[MOST_HOOK_ARGUMENTS];
    unsigned count = LLVMCountParams(hook);
    va_list given;
    va_start(given, name);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = LLVMBuildBitCast(self->builder, va_arg(given, value),
                                        LLVMTypeOf(LLVMGetParam(hook, i)), "");
    va_end(given);
    LLVMBuildCall2(self->builder, LLVMGlobalGetValueType(hook), hook, arguments, count, "");
}

void add_range(const rewriter *self, value number, bool is_signed, site fixed) {
    call_hook(self, "range", new_site(self, fixed), as_double(self, number, is_signed), NULL);
}
