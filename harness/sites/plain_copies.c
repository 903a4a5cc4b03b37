/* A site that is not enabled still costs a branch, and a tight loop has dozens. So each function
 * gets a plain copy, which it hands over to unless a site is enabled in it or in what it calls.
 * Plain copies call each other, so they inline and vectorize as the code would with no sites. */
#include "sites/rewriter.h"

/* No name in C or C++ has a dot. */
#define PLAIN_COPY "shark.plain"

/* A label whose address is taken, assembly and a coroutine's frame must each exist only once. */
static bool can_be_copied(value function) {
    g_autoptr(GPtrArray) instructions = instructions_of(function);
    for (guint i = 0; i < instructions->len; i++) {
        value at = instructions->pdata[i];
        if (opcode_of(at) == LLVMIndirectBr || opcode_of(at) == LLVMCallBr ||
            (opcode_of(at) == LLVMCall && LLVMIsAInlineAsm(LLVMGetCalledValue(at))) ||
            g_str_has_prefix(ir_name(called_function(at)), "llvm.coro."))
            return false;
    }
    return !LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function));
}

/* Copies them to another function, or to a call. Index -1 is the function's own, and 0 its
 * result's. */
static void copy_attributes(value function, value to) {
    for (int index = LLVMIsAFunction(to) ? -1 : 0; index <= (int)LLVMCountParams(function);
         index++) {
        unsigned count = LLVMGetAttributeCountAtIndex(function, (unsigned)index);
        g_autofree LLVMAttributeRef *all = g_new(LLVMAttributeRef, count + 1);
        LLVMGetAttributesAtIndex(function, (unsigned)index, all);
        for (unsigned i = 0; i < count; i++)
            (LLVMIsAFunction(to) ? LLVMAddAttributeAtIndex
                                 : LLVMAddCallSiteAttribute)(to, (unsigned)index, all[i]);
    }
}

static value copy_of(GHashTable *copies, value original) {
    value copy = g_hash_table_lookup(copies, original);
    return copy ? copy : original;
}

static LLVMBasicBlockRef copy_of_block(GHashTable *copies, LLVMBasicBlockRef block) {
    return LLVMValueAsBasicBlock(copy_of(copies, LLVMBasicBlockAsValue(block)));
}

/* A function's address stays the original's, since the code may compare it. */
static void connect_copy(GHashTable *copies, value original) {
    value copy = copy_of(copies, original);
    int count = LLVMGetNumOperands(original);
    for (int i = 0; i < count; i++) {
        value used = operand(original, i);
        if (!LLVMIsAFunction(used) || (called_function(original) && i == count - 1))
            used = copy_of(copies, used);
        if (opcode_of(original) != LLVMPHI) {
            LLVMSetOperand(copy, (unsigned)i, used);
            continue;
        }
        LLVMBasicBlockRef from = copy_of_block(copies, LLVMGetIncomingBlock(original, (unsigned)i));
        LLVMAddIncoming(copy, &used, &from, 1);
    }
}

static void copy_body(const rewriter *self, value function) {
    GHashTable *copies = self->plain_copies;
    value plain = copy_of(copies, function);
    copy_attributes(function, plain);
    LLVMSetLinkage(plain, LLVMInternalLinkage);
    LLVMSetFunctionCallConv(plain, LLVMGetFunctionCallConv(function));
    if (LLVMHasPersonalityFn(function))
        LLVMSetPersonalityFn(plain, LLVMGetPersonalityFn(function));
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        g_hash_table_insert(copies, LLVMGetParam(function, i), LLVMGetParam(plain, i));
    FOR_EACH_BLOCK(block, function) {
        g_hash_table_insert(
            copies, LLVMBasicBlockAsValue(block),
            LLVMBasicBlockAsValue(LLVMAppendBasicBlockInContext(context(), plain, "")));
    }
    g_autoptr(GPtrArray) instructions = instructions_of(function);
    for (guint i = 0; i < instructions->len; i++) {
        value original = instructions->pdata[i];
        bool is_phi = opcode_of(original) == LLVMPHI;
        LLVMPositionBuilderAtEnd(self->builder,
                                 copy_of_block(copies, LLVMGetInstructionParent(original)));
        value copy = is_phi ? LLVMBuildPhi(self->builder, LLVMTypeOf(original), "")
                            : LLVMInstructionClone(original);
        if (!is_phi)
            LLVMInsertIntoBuilderWithName(self->builder, copy, "");
        g_hash_table_insert(copies, original, copy);
    }
    for (guint i = 0; i < instructions->len; i++)
        connect_copy(copies, instructions->pdata[i]);
}

void make_plain_copies(const rewriter *self, const GPtrArray *functions) {
    for (guint i = 0; i < functions->len; i++) {
        value function = functions->pdata[i];
        if (can_be_copied(function))
            g_hash_table_insert(
                self->plain_copies, function,
                LLVMAddFunction(self->module, PLAIN_COPY, LLVMGlobalGetValueType(function)));
    }
    for (guint i = 0; i < functions->len; i++)
        if (g_hash_table_contains(self->plain_copies, functions->pdata[i]))
            copy_body(self, functions->pdata[i]);
}

/* Functions share bits, which only makes some run with their sites for no need. */
uint64_t gate_of(value function) {
    return UINT64_C(1) << g_str_hash(ir_name(function)) % 61;
}

static uint64_t gates_reached_from(value function) {
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, function);
    uint64_t gates = 0;
    for (guint i = 0; i < reached->len; i++) {
        gates |= gate_of(reached->pdata[i]);
        g_autoptr(GPtrArray) instructions = instructions_of(reached->pdata[i]);
        for (guint at = 0; at < instructions->len; at++) {
            value callee = called_function(instructions->pdata[at]);
            bool has_sites = callee && LLVMCountBasicBlocks(callee) > 0 &&
                             !g_str_has_prefix(ir_name(callee), PLAIN_COPY) &&
                             !g_str_has_prefix(ir_name(callee), HOOK_PREFIX);
            if (has_sites && !g_ptr_array_find(reached, callee, NULL))
                g_ptr_array_add(reached, callee);
        }
    }
    return gates;
}

void hand_over_to_plain_copy(const rewriter *self, value function) {
    value plain = g_hash_table_lookup(self->plain_copies, function);
    if (!plain)
        return;
    LLVMBuilderRef code = self->builder;
    value gates = whole_number((int64_t)gates_reached_from(function));
    LLVMBasicBlockRef with_sites = LLVMGetEntryBasicBlock(function);
    LLVMBasicBlockRef without = LLVMAppendBasicBlockInContext(context(), function, "");
    LLVMPositionBuilderAtEnd(code, LLVMInsertBasicBlockInContext(context(), with_sites, ""));
    /* A variable stays in a register only if it is declared in the first block. */
    for (value first; LLVMIsAAllocaInst(first = LLVMGetFirstInstruction(with_sites)) &&
                      LLVMIsConstant(operand(first, 0));) {
        LLVMInstructionRemoveFromParent(first);
        LLVMInsertIntoBuilderWithName(code, first, "");
    }
    value open = LLVMBuildLoad2(code, integer_type(64), self->open_gates, "");
    LLVMBuildCondBr(code, LLVMBuildIsNotNull(code, LLVMBuildAnd(code, open, gates, ""), ""),
                    with_sites, without);

    LLVMPositionBuilderAtEnd(code, without);
    g_autofree value *arguments = g_new(value, LLVMCountParams(function) + 1);
    LLVMGetParams(function, arguments);
    value call = LLVMBuildCall2(code, LLVMGlobalGetValueType(plain), plain, arguments,
                                LLVMCountParams(function), "");
    copy_attributes(function, call);
    LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
    if (LLVMGetTypeKind(LLVMTypeOf(call)) == LLVMVoidTypeKind)
        LLVMBuildRetVoid(code);
    else
        LLVMBuildRet(code, call);
}
