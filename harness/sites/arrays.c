/* Finds the array that an address lies in. */
#include "sites/rewriter.h"

#include <llvm-c/Target.h>

/* One question follows this many pointer variables and arguments at most. */
enum { MOST_FOLLOWED = 32 };

typedef struct {
    const rewriter *owner;
    GPtrArray *followed;
    /* The pointer is used for something of this size; or it is 0 if that is not known. */
    uint64_t stride;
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

static uint64_t element_bytes(const tracing *self, LLVMTypeRef type) {
    return type && element_type(type) ? bytes_in(self->owner, element_type(type)) : 0;
}

static void take_array(tracing *self, value array, LLVMTypeRef type) {
    uint64_t bytes = element_bytes(self, type);
    if (bytes == 0)
        return;
    uint64_t length = bytes_in(self->owner, type) / bytes;
    self->is_ambiguous |= self->found.array && self->found.length != length;
    if (!self->found.array)
        self->found = (element){NULL, array, length, bytes};
}

/* Returns the element or field at `offset`, which becomes the offset within that; or NULL. */
static LLVMTypeRef part_at(const tracing *self, LLVMTypeRef type, uint64_t *offset) {
    if (*offset >= bytes_in(self->owner, type))
        return NULL;
    uint64_t bytes = element_bytes(self, type);
    if (bytes > 0) {
        *offset %= bytes;
        return element_type(type);
    }
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return NULL;
    LLVMTargetDataRef layout = LLVMGetModuleDataLayout(self->owner->module);
    unsigned field = LLVMElementAtOffset(layout, type, *offset);
    *offset -= LLVMOffsetOfElement(layout, type, field);
    return LLVMStructGetTypeAtIndex(type, field);
}

/* Newer clangs fold a constant address, so one value stands for a struct, for its first array and
 * for that one's first row. The array that is meant has elements of the pointer's size, or else is
 * the innermost. `outer` is the array that `type` is an element of, or NULL. */
static void take_array_within(tracing *self, value address, LLVMTypeRef outer, LLVMTypeRef type,
                              uint64_t offset) {
    for (; type && LLVMTypeIsSized(type) && (!outer || element_bytes(self, outer) != self->stride);
         type = part_at(self, type, &offset))
        outer = element_type(type) ? type : outer;
    take_array(self, address, outer);
}

/* This is what an address calculation leads to, and the array that its last index goes into, if it
 * does. */
typedef struct {
    LLVMTypeRef type, array;
} destination;

static destination destination_of(value address) {
    LLVMTypeRef outer = NULL;
    LLVMTypeRef inner = LLVMGetGEPSourceElementType(address);
    for (int i = 2; i < LLVMGetNumOperands(address); i++) {
        outer = inner;
        inner = LLVMGetTypeKind(outer) == LLVMStructTypeKind
                    ? LLVMStructGetTypeAtIndex(outer, (unsigned)constant_in(operand(address, i)))
                    : LLVMGetElementType(outer);
    }
    return (destination){inner,
                         outer && LLVMGetTypeKind(outer) == LLVMArrayTypeKind ? outer : NULL};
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
static void trace_calculation(tracing *self, value address) {
    destination to = destination_of(address);
    value base = operand(address, 0);
    bool is_step = LLVMGetNumOperands(address) == 2;
    if (is_step && LLVMIsConstant(address) && LLVMIsAGlobalVariable(base) &&
        bytes_in(self->owner, to.type) == 1 && !element_type(LLVMGlobalGetValueType(base)))
        take_array_within(self, address, NULL, LLVMGlobalGetValueType(base),
                          (uint64_t)constant_in(operand(address, 1)));
    else if (is_step)
        trace(self, base);
    else if (LLVMIsConstant(address))
        take_array_within(self, address, to.array, to.type, 0);
    else
        take_array(self, address, to.array);
}

/* NOLINTNEXTLINE(misc-no-recursion): as above */
static void trace(tracing *self, value pointer) {
    pointer = without_casts(pointer);
    value variable = opcode_of(pointer) == LLVMLoad ? operand(pointer, 0) : NULL;
    if (opcode_of(pointer) == LLVMGetElementPtr)
        trace_calculation(self, pointer);
    else if (LLVMIsAGlobalVariable(pointer))
        take_array_within(self, pointer, NULL, LLVMGlobalGetValueType(pointer), 0);
    else if (LLVMIsAArgument(pointer))
        trace_sources(self, pointer);
    else if (LLVMIsAAllocaInst(variable) || LLVMIsAGlobalVariable(variable))
        trace_sources(self, variable);
}

bool is_field(value pointer) {
    return opcode_of(pointer) == LLVMGetElementPtr && LLVMGetNumOperands(pointer) > 2 &&
           !destination_of(pointer).array;
}

element element_at(const rewriter *self, value pointer) {
    g_autoptr(GPtrArray) followed = g_ptr_array_new();
    tracing search = {self, followed};
    for (; is_field(without_casts(pointer)); pointer = operand(without_casts(pointer), 0))
        search.stride = bytes_in(self, LLVMGetGEPSourceElementType(without_casts(pointer)));
    bool is_stepped = opcode_of(pointer) == LLVMGetElementPtr && LLVMGetNumOperands(pointer) == 2;
    if (is_stepped)
        search.stride = bytes_in(self, LLVMGetGEPSourceElementType(pointer));
    trace(&search, pointer);
    search.found.address = without_casts(pointer);

    /* A pointer that was cast to another type steps through other elements. */
    uint64_t stride = is_stepped ? search.stride : 0;
    if (search.is_ambiguous || (is_stepped && stride != search.found.element_bytes))
        return (element){pointer, .element_bytes = stride};
    return search.found;
}
