/* Goes through one function, and adds the sites that depend on its flow: loops and switches. */
#include "sites/rewriter.h"

/* ---- These follow loops, and the changes that their rounds make. */

static bool is_link(value stored) {
    value load = without_casts(stored);
    return opcode_of(load) == LLVMLoad && opcode_of(operand(load, 0)) == LLVMGetElementPtr;
}

/* A counter changes in every round, and says nothing of whether a loop has converged. Memory that
 * was never set reads as anything, and `freeze` makes that harmless. */
static void count_change(const rewriter *self, value store) {
    value stored = operand(store, 0);
    value place = operand(store, 1);
    LLVMTypeRef type = LLVMTypeOf(stored);
    bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    int bits = is_vector ? (int)LLVMGetVectorSize(type) * bits_of(LLVMGetElementType(type))
                         : bits_of(type);
    bool is_scalar = LLVMIsAAllocaInst(place) && is_integer(stored) && bits <= 32;
    if (bits == 0 || (is_scalar && !is_link(stored)))
        return;
    LLVMBuilderRef code = self->builder;
    value old = LLVMBuildLoad2(code, type, place, "");
    LLVMSetAlignment(old, 1);
    LLVMTypeRef word = integer_type(bits);
    value differs = LLVMBuildICmp(code, LLVMIntNE, LLVMBuildBitCast(code, old, word, ""),
                                  LLVMBuildBitCast(code, stored, word, ""), "");
    /* Each step along a chain of links makes one change, so it is told by where it leads. */
    value change =
        is_scalar ? LLVMBuildSelect(code, differs, stored, LLVMConstNull(type), "") : differs;
    call_hook(self, "store", as_integer(self, LLVMBuildFreeze(code, change, ""), false), NULL);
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
            loop = new_site(self, (site){.gate = UINT64_MAX, .kind = SITE_LOOP});
        LLVMPositionBuilderBefore(self->builder, instructions->pdata[i]);
        call_hook(self, i >= head ? "loop_round" : "loop_start", loop, NULL);
    }
}

/* ---- These follow each instruction. */

static void follow(rewriter *self, value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    self->following = instruction;
    LLVMPositionBuilderBefore(self->builder, instruction);
    if (opcode == LLVMStore)
        count_change(self, instruction);
    /* A switch is a table in another form. */
    if (opcode == LLVMSwitch && is_integer(operand(instruction, 0)))
        call_hook(self, "entry", new_site(self, (site){.kind = SITE_ENTRY}),
                  as_integer(self, operand(instruction, 0), false), whole_number(0), NULL);

    /* Nothing may follow a tail call, and a sanitizer's checks are not the code's own. */
    if (LLVMIsATerminatorInst(instruction) || opcode == LLVMPHI ||
        (opcode == LLVMCall && LLVMIsTailCall(instruction)) ||
        LLVMGetMetadata(instruction,
                        LLVMGetMDKindIDInContext(context(), "nosanitize", strlen("nosanitize"))))
        return;
    LLVMPositionBuilderBefore(self->builder, LLVMGetNextInstruction(instruction));
    follow_number(self, instruction);
    follow_address(self, instruction);
}

void rewrite_function(rewriter *self, value function) {
    g_autoptr(GPtrArray) instructions = instructions_of(function);
    self->gate = gate_of(function);
    self->following = NULL;
    for (guint i = 0; i < instructions->len; i++)
        if (i > 0 && LLVMIsATerminatorInst(instructions->pdata[i - 1]))
            follow_loop(self, instructions, i);
    for (guint i = 0; i < instructions->len; i++)
        follow(self, instructions->pdata[i]);
}
