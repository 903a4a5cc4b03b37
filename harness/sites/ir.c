/* Unlike LLVM's own, these questions may be asked of any value. */
#include "sites/rewriter.h"

LLVMContextRef context(void) {
    static LLVMContextRef only;
    if (!only)
        only = LLVMContextCreate();
    return only;
}

LLVMTypeRef integer_type(int bits) {
    return LLVMIntTypeInContext(context(), (unsigned)bits);
}

LLVMTypeRef double_type(void) {
    return LLVMDoubleTypeInContext(context());
}

GPtrArray *instructions_of(value function) {
    GPtrArray *all = g_ptr_array_new();
    FOR_EACH_BLOCK(block, function) {
        for (value at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            g_ptr_array_add(all, at);
    }
    return all;
}

LLVMOpcode opcode_of(value any) {
    if (LLVMIsAConstantExpr(any))
        return LLVMGetConstOpcode(any);
    return LLVMIsAInstruction(any) ? LLVMGetInstructionOpcode(any) : 0;
}

value operand(value user, int index) {
    bool has_it = opcode_of(user) && index >= 0 && index < LLVMGetNumOperands(user);
    return has_it ? LLVMGetOperand(user, (unsigned)index) : NULL;
}

value first_user(value any) {
    return LLVMGetFirstUse(any) ? LLVMGetUser(LLVMGetFirstUse(any)) : NULL;
}

const char *ir_name(value any) {
    size_t length = 0;
    const char *name = any ? LLVMGetValueName2(any, &length) : NULL;
    return length > 0 ? name : "";
}

value called_function(value call) {
    bool is_call = opcode_of(call) == LLVMCall || opcode_of(call) == LLVMInvoke;
    return is_call ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
}

int bits_of(LLVMTypeRef type) {
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
        return kind == LLVMFloatTypeKind ? 32 : 64;
    unsigned bits = kind == LLVMIntegerTypeKind ? LLVMGetIntTypeWidth(type) : 0;
    return bits >= 8 && bits <= 64 ? (int)bits : 0;
}

bool is_integer(value any) {
    return any && LLVMGetTypeKind(LLVMTypeOf(any)) == LLVMIntegerTypeKind &&
           bits_of(LLVMTypeOf(any)) > 0;
}

bool is_float(value any) {
    return any && !is_integer(any) && bits_of(LLVMTypeOf(any)) > 0;
}

double constant_in(value any) {
    LLVMBool is_rounded;
    if (LLVMIsAConstantFP(any))
        return LLVMConstRealGetDouble(any, &is_rounded);
    return LLVMIsAConstantInt(any) && is_integer(any) ? (double)LLVMConstIntGetSExtValue(any) : 0;
}

/* Compiling a pattern for each instruction would take longer than clang does. */
const char *first_group(const char *pattern, const char *text) {
    static GHashTable *compiled;
    if (!compiled)
        compiled = g_hash_table_new(g_str_hash, g_str_equal);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (char *)pattern, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    g_autoptr(GMatchInfo) match = NULL;
    bool found = g_regex_match(g_hash_table_lookup(compiled, pattern), text, 0, &match);
    g_autofree char *group = found ? g_match_info_fetch(match, 1) : NULL;
    return g_intern_string(group);
}

value without_casts(value any) {
    while (opcode_of(any) == LLVMZExt || opcode_of(any) == LLVMSExt ||
           opcode_of(any) == LLVMTrunc || opcode_of(any) == LLVMBitCast)
        any = operand(any, 0);
    return any;
}
