/* Rewrites one function. A site that is not enabled still costs a branch, and a tight loop has
 * dozens. So the function keeps a copy of its plain body, and runs that unless it needs a site. */
#include "sites/rewriter.h"

#include <llvm-c/DebugInfo.h>

/* ---- Loops, and the changes that their rounds make. */

/* A counter changes in every round, and says nothing of whether a loop has converged. Memory that
 * was never set reads as anything, and `freeze` makes that harmless. */
static void count_change(const rewriter *self, value store) {
    value stored = operand(store, 0);
    value place = operand(store, 1);
    LLVMTypeRef type = LLVMTypeOf(stored);
    bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    int bits = is_vector ? (int)LLVMGetVectorSize(type) * bits_of(LLVMGetElementType(type))
                         : bits_of(type);
    if (bits == 0 || (LLVMIsAAllocaInst(place) && is_integer(stored) && bits <= 32))
        return;
    LLVMBuilderRef code = self->builder;
    value old = LLVMBuildLoad2(code, type, place, "");
    LLVMSetAlignment(old, 1);
    LLVMTypeRef word = LLVMIntType((unsigned)bits);
    value differs = LLVMBuildICmp(code, LLVMIntNE, LLVMBuildBitCast(code, old, word, ""),
                                  LLVMBuildBitCast(code, stored, word, ""), "");
    call_hook(self, "store", as_integer(self, LLVMBuildFreeze(code, differs, ""), false), NULL);
}

static bool leads_to(value instruction, LLVMBasicBlockRef block) {
    unsigned count = LLVMIsATerminatorInst(instruction) ? LLVMGetNumSuccessors(instruction) : 0;
    for (unsigned i = 0; i < count; i++)
        if (LLVMGetSuccessor(instruction, i) == block)
            return true;
    return false;
}

/* A branch back to a block ends a round, and one forward to the same block starts the loop. */
static void follow_loop(const rewriter *self, const GPtrArray *instructions, guint head) {
    LLVMBasicBlockRef block = LLVMGetInstructionParent(instructions->pdata[head]);
    value loop = NULL;
    for (guint i = instructions->len; i-- > 0 && (loop || i >= head);) {
        if (!leads_to(instructions->pdata[i], block))
            continue;
        if (!loop)
            loop = new_site(self, (site){.kind = SITE_LOOP}, self->gate_of_all);
        LLVMPositionBuilderBefore(self->builder, instructions->pdata[i]);
        call_hook(self, i >= head ? "loop_round" : "loop_start", loop, NULL);
    }
}

/* ---- The plain copy. */

static value copy_of(GHashTable *copies, value original) {
    value copy = g_hash_table_lookup(copies, original);
    return copy ? copy : original;
}

static LLVMBasicBlockRef copy_of_block(GHashTable *copies, LLVMBasicBlockRef block) {
    return LLVMValueAsBasicBlock(copy_of(copies, LLVMBasicBlockAsValue(block)));
}

static void connect_copy(GHashTable *copies, value original) {
    value copy = copy_of(copies, original);
    for (int i = 0; i < LLVMGetNumOperands(original); i++) {
        value used = copy_of(copies, operand(original, i));
        if (opcode_of(original) != LLVMPHI) {
            LLVMSetOperand(copy, (unsigned)i, used);
            continue;
        }
        LLVMBasicBlockRef from = copy_of_block(copies, LLVMGetIncomingBlock(original, (unsigned)i));
        LLVMAddIncoming(copy, &used, &from, 1);
    }
}

/* Both bodies share the local variables, which must be in the first block to stay in registers. */
static void copy_body(const rewriter *self, value function, const GPtrArray *instructions) {
    LLVMBuilderRef code = self->builder;
    LLVMBasicBlockRef with_sites = LLVMGetEntryBasicBlock(function);
    LLVMBasicBlockRef start = LLVMInsertBasicBlock(with_sites, "");
    g_autoptr(GHashTable) copies = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < instructions->len; i++) {
        value original = instructions->pdata[i];
        LLVMBasicBlockRef block = LLVMGetInstructionParent(original);
        if (copy_of_block(copies, block) == block)
            g_hash_table_insert(copies, LLVMBasicBlockAsValue(block),
                                LLVMBasicBlockAsValue(LLVMAppendBasicBlock(function, "")));
        bool is_shared = block == with_sites && LLVMIsAAllocaInst(original) &&
                         LLVMIsConstant(operand(original, 0));
        LLVMPositionBuilderAtEnd(code, is_shared ? start : copy_of_block(copies, block));
        if (is_shared) {
            g_autofree char *name = g_strdup(ir_name(original));
            LLVMInstructionRemoveFromParent(original);
            LLVMInsertIntoBuilderWithName(code, original, name);
        } else if (opcode_of(original) == LLVMPHI) {
            g_hash_table_insert(copies, original, LLVMBuildPhi(code, LLVMTypeOf(original), ""));
        } else {
            g_hash_table_insert(copies, original, LLVMInstructionClone(original));
            LLVMInsertIntoBuilderWithName(code, copy_of(copies, original), "");
        }
    }
    for (guint i = 0; i < instructions->len; i++)
        connect_copy(copies, instructions->pdata[i]);

    LLVMPositionBuilderAtEnd(code, start);
    value either = LLVMBuildOr(code, LLVMBuildLoad2(code, LLVMInt32Type(), self->gate, ""),
                               LLVMBuildLoad2(code, LLVMInt32Type(), self->gate_of_all, ""), "");
    LLVMBuildCondBr(code, LLVMBuildIsNotNull(code, either, ""), with_sites,
                    copy_of_block(copies, with_sites));
}

/* A label whose address is taken, assembly and a coroutine's frame must each exist only once. */
static bool can_be_copied(const GPtrArray *instructions) {
    for (guint i = 0; i < instructions->len; i++) {
        value at = instructions->pdata[i];
        if (opcode_of(at) == LLVMIndirectBr || opcode_of(at) == LLVMCallBr ||
            (opcode_of(at) == LLVMCall && LLVMIsAInlineAsm(LLVMGetCalledValue(at))) ||
            g_str_has_prefix(ir_name(called_function(at)), "llvm.coro."))
            return false;
    }
    return true;
}

/* ---- The sites. */

static void follow(rewriter *self, value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    LLVMPositionBuilderBefore(self->builder, instruction);
    if (opcode == LLVMStore)
        count_change(self, instruction);
    /* A switch is a table in another form. */
    if (opcode == LLVMSwitch && is_integer(operand(instruction, 0)))
        call_hook(self, "entry", new_site(self, (site){.kind = SITE_ENTRY}, self->gate),
                  as_integer(self, operand(instruction, 0), false), whole_number(0), NULL);

    /* Nothing may follow a tail call, and a sanitizer's checks are not the code's own. */
    if (LLVMIsATerminatorInst(instruction) || opcode == LLVMPHI ||
        (opcode == LLVMCall && LLVMIsTailCall(instruction)) ||
        LLVMGetMetadata(instruction, LLVMGetMDKindID("nosanitize", strlen("nosanitize"))))
        return;
    LLVMPositionBuilderBefore(self->builder, LLVMGetNextInstruction(instruction));
    follow_number(self, instruction);
    follow_address(self, instruction);
}

void rewrite_function(rewriter *self, value function) {
    g_autoptr(GPtrArray) instructions = instructions_of(function);
    self->gate = new_global(self, LLVMConstNull(LLVMInt32Type()));
    LLVMSetCurrentDebugLocation2(self->builder, NULL);
    if (can_be_copied(instructions))
        copy_body(self, function, instructions);
    for (guint i = 0; i < instructions->len; i++)
        if (i > 0 && LLVMIsATerminatorInst(instructions->pdata[i - 1]))
            follow_loop(self, instructions, i);
    for (guint i = 0; i < instructions->len; i++)
        follow(self, instructions->pdata[i]);
}
