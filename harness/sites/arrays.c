/* Which array an address lies in. */
#include "sites/rewriter.h"

#include <llvm-c/Target.h>

/* Of pointer variables and arguments, in one question. */
enum { MOST_FOLLOWED = 32 };

typedef struct {
    const rewriter *owner;
    GPtrArray *followed;
    element found;
    bool is_ambiguous;
} tracing;

static uint64_t bytes_in(const rewriter *self, LLVMTypeRef type) {
    return LLVMABISizeOfType(LLVMGetModuleDataLayout(self->module), type);
}

/* Clang gives a table that is only partly set the type of a packed struct: what is set, and then
 * arrays of zeros. */
static LLVMTypeRef element_type(LLVMTypeRef type) {
    if (LLVMGetTypeKind(type) == LLVMArrayTypeKind)
        return LLVMGetElementType(type);
    bool is_table = LLVMGetTypeKind(type) == LLVMStructTypeKind && LLVMIsLiteralStruct(type) &&
                    LLVMIsPackedStruct(type) && LLVMCountStructElementTypes(type) > 1;
    LLVMTypeRef last =
        is_table ? LLVMStructGetTypeAtIndex(type, LLVMCountStructElementTypes(type) - 1) : NULL;
    return last && LLVMGetTypeKind(last) == LLVMArrayTypeKind ? LLVMGetElementType(last) : NULL;
}

static void take_array(tracing *self, value array, LLVMTypeRef type) {
    uint64_t bytes = element_type(type) ? bytes_in(self->owner, element_type(type)) : 0;
    if (bytes == 0)
        return;
    uint64_t length = bytes_in(self->owner, type) / bytes;
    self->is_ambiguous |= self->found.array && self->found.length != length;
    if (!self->found.array)
        self->found = (element){NULL, array, length, bytes};
}

/* The array that the last index of an address calculation goes into, if it does. */
static LLVMTypeRef indexed_array(value address) {
    LLVMTypeRef outer = NULL;
    LLVMTypeRef inner = LLVMGetGEPSourceElementType(address);
    for (int i = 2; i < LLVMGetNumOperands(address); i++) {
        outer = inner;
        inner = LLVMGetTypeKind(outer) == LLVMStructTypeKind
                    ? LLVMStructGetTypeAtIndex(outer, (unsigned)constant_in(operand(address, i)))
                    : LLVMGetElementType(outer);
    }
    return outer && LLVMGetTypeKind(outer) == LLVMArrayTypeKind ? outer : NULL;
}

static void trace(tracing *self, value pointer);

/* NOLINTNEXTLINE(misc-no-recursion): up to MOST_FOLLOWED deep */
static void trace_sources(tracing *self, value variable) {
    if (g_ptr_array_find(self->followed, variable, NULL) || self->followed->len > MOST_FOLLOWED)
        return;
    g_ptr_array_add(self->followed, variable);
    value function = LLVMIsAArgument(variable) ? LLVMGetParamParent(variable) : NULL;
    unsigned position = 0;
    while (function && LLVMGetParam(function, position) != variable)
        position++;
    for (LLVMUseRef use = LLVMGetFirstUse(function ? function : variable); use;
         use = LLVMGetNextUse(use)) {
        value user = LLVMGetUser(use);
        if (function && called_function(user) == function)
            trace(self, operand(user, (int)position));
        else if (!function && opcode_of(user) == LLVMStore && operand(user, 1) == variable)
            trace(self, operand(user, 0));
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): as above */
static void trace(tracing *self, value pointer) {
    pointer = without_casts(pointer);
    value variable = opcode_of(pointer) == LLVMLoad ? operand(pointer, 0) : NULL;
    if (opcode_of(pointer) == LLVMGetElementPtr && indexed_array(pointer))
        take_array(self, pointer, indexed_array(pointer));
    else if (opcode_of(pointer) == LLVMGetElementPtr && LLVMGetNumOperands(pointer) == 2)
        trace(self, operand(pointer, 0));
    else if (LLVMIsAGlobalVariable(pointer))
        take_array(self, pointer, LLVMGlobalGetValueType(pointer));
    else if (LLVMIsAArgument(pointer))
        trace_sources(self, pointer);
    else if (LLVMIsAAllocaInst(variable) || LLVMIsAGlobalVariable(variable))
        trace_sources(self, variable);
}

static bool is_field(value pointer) {
    return opcode_of(pointer) == LLVMGetElementPtr && LLVMGetNumOperands(pointer) > 2 &&
           !indexed_array(pointer);
}

element element_at(const rewriter *self, value pointer) {
    while (is_field(without_casts(pointer)))
        pointer = operand(without_casts(pointer), 0);
    g_autoptr(GPtrArray) followed = g_ptr_array_new();
    tracing search = {self, followed};
    trace(&search, pointer);
    search.found.address = without_casts(pointer);

    /* A pointer that was cast to another type steps through other elements. */
    bool is_stepped = opcode_of(pointer) == LLVMGetElementPtr && LLVMGetNumOperands(pointer) == 2;
    uint64_t stride = is_stepped ? bytes_in(self, LLVMGetGEPSourceElementType(pointer)) : 0;
    if (search.is_ambiguous || (is_stepped && stride != search.found.element_bytes))
        return (element){pointer, .element_bytes = stride};
    return search.found;
}
