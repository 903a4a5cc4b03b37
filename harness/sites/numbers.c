/* Adds sites for what the code computes: comparisons, results, parts of words, and vector lanes. */
#include "sites/rewriter.h"

#include <float.h>

/* A narrower field is a flag or a direction, and not a number that grows. */
static const double least_field = 8;

/* A float is on its way to a bound once it is within this many doublings. */
enum { NEAR_DOUBLINGS = 32 };

/* Past this, a float no longer holds every whole number. */
static const double float_precision = 0x1p24;

static int width_of(value any) {
    return bits_of(LLVMTypeOf(any));
}

static bool is_narrow(value any) {
    return is_integer(any) && width_of(any) <= 16;
}

static value user_with(value any, LLVMOpcode opcode) {
    for (LLVMUseRef use = LLVMGetFirstUse(any); use; use = LLVMGetNextUse(use))
        if (opcode_of(LLVMGetUser(use)) == opcode)
            return LLVMGetUser(use);
    return NULL;
}

static void add_limit(const rewriter *self, value number, bool is_signed, double limit) {
    add_range(self, number, is_signed, (site){limit, .kind = SITE_RANGE});
}

/* ---- Comparisons. */

/* A float's bits, read as a whole number, rise with its logarithm. */
static value doublings_in(const rewriter *self, value number) {
    int bits = width_of(number);
    value magnitude = LLVMBuildAnd(self->builder, as_integer(self, number, false),
                                   whole_number(INT64_MAX >> (64 - bits)), "");
    double one_doubling = exp2((bits == 32 ? FLT_MANT_DIG : DBL_MANT_DIG) - 1);
    return LLVMBuildFDiv(self->builder, as_double(self, magnitude, true),
                         LLVMConstReal(double_type(), one_doubling), "");
}

static void add_difference(const rewriter *self, value left, value right, double limit) {
    add_range(self, LLVMBuildFSub(self->builder, left, right, ""), true,
              (site){limit, .kind = SITE_DIFFERENCE});
}

static void follow_comparison(const rewriter *self, value test) {
    value left = operand(test, 0);
    value right = operand(test, 1);
    call_hook(self, "count", new_site(self, (site){.kind = SITE_COUNT}),
              as_integer(self, test, false), NULL);
    if (!width_of(left))
        return;
    double constant = constant_in(LLVMIsConstant(right) ? right : left);
    LLVMIntPredicate kind = is_integer(left) ? LLVMGetICmpPredicate(test) : LLVMIntSLT;
    if (kind == LLVMIntEQ || kind == LLVMIntNE) {
        value at = new_site(self, (site){constant, .kind = SITE_EQUALITY});
        value gap = LLVMBuildSub(self->builder, left, right, "");
        call_hook(self, "equality", at, as_integer(self, gap, true), NULL);
        return;
    }
    bool is_signed = kind >= LLVMIntSGT;
    add_difference(self, as_double(self, left, is_signed), as_double(self, right, is_signed),
                   constant);
    /* A float that halves again and again is soon as near to a tiny bound as a difference shows. */
    if (is_float(left) && LLVMIsConstant(right))
        add_difference(self, doublings_in(self, left), doublings_in(self, right), NEAR_DOUBLINGS);
}

/* ---- Narrow integers and bit-fields, whose limits the user chose. */

/* Only its widening shows that a narrow variable is signed. */
void survey_number(rewriter *self, value instruction) {
    value load = operand(instruction, 0);
    if (opcode_of(instruction) == LLVMSExt && is_narrow(load) && opcode_of(load) == LLVMLoad) {
        value address = operand(load, 0);
        const char *name =
            variable_name(address, LLVMIsAGetElementPtrInst(address) ? address : load);
        g_hash_table_add(self->signed_names, (char *)name);
    }
}

/* Returns where a narrow result goes: into a variable, an argument or the function's result. */
static const char *destination_of(value result) {
    value store = user_with(result, LLVMStore);
    if (store && !g_str_has_prefix(ir_name(operand(store, 1)), "retval"))
        return variable_name(operand(store, 1), store);
    value callee = called_function(user_with(result, LLVMCall));
    for (unsigned i = 0; callee && i < LLVMCountParams(callee); i++)
        if (operand(user_with(result, LLVMCall), (int)i) == result)
            return variable_name(LLVMGetParam(callee, i), result);
    return store || user_with(result, LLVMRet) ? "the result" : NULL;
}

/* `wide` is the result before it was cut to fit, or NULL for ++ and --, which never widen. */
static void follow_narrow(const rewriter *self, value result, value wide) {
    const char *name = destination_of(result);
    bool is_signed =
        (name && g_hash_table_contains(self->signed_names, name)) || user_with(result, LLVMSExt);
    if (!wide)
        wide = LLVMBuildAdd(self->builder, as_integer(self, operand(result, 0), is_signed),
                            as_integer(self, operand(result, 1), true), "");
    g_autofree char *what = g_strdup_printf("%s (%sint%d_t)", name ? name : "a value",
                                            is_signed ? "" : "u", width_of(result));
    add_range(self, wide, true,
              (site){exp2(width_of(result) - is_signed), .label = label_for(result, what),
                     .kind = SITE_RANGE});
}

/* Clang masks the new value, merges it into the word, and widens it again if it is signed. */
static void follow_bit_field(const rewriter *self, value masked) {
    value store = masked;
    while (store && opcode_of(store) != LLVMStore)
        store = LLVMGetNextInstruction(store);
    bool is_signed = g_str_has_prefix(ir_name(LLVMGetNextInstruction(store)), "bf.result.shl");
    int bits = (int)g_bit_storage(LLVMConstIntGetZExtValue(operand(masked, 1)));
    const char *name = assigned_name(store);
    g_autofree char *what = g_strdup_printf("%s (%d bits)", name, bits);
    value wide = operand(masked, 0);
    add_range(self, opcode_of(wide) == LLVMTrunc ? operand(wide, 0) : wide, true,
              (site){exp2(bits - is_signed), .label = name ? label_for(store, what) : NULL,
                     .kind = SITE_RANGE});
}

/* ---- Fields: a number that is kept in part of a word, by bits or by a factor. */

/* Before a mask, the value may be about to lose its high bits. After it, the value is a field that
 * may be about to carry into its neighbour. */
static void follow_mask(const rewriter *self, value masked) {
    bool is_remainder = opcode_of(masked) != LLVMAnd;
    double limit = constant_in(operand(masked, 1)) + !is_remainder;
    if (limit < least_field)
        return;
    add_limit(self, operand(masked, 0), false, limit);
    add_limit(self, masked, is_remainder, limit);
}

/* What a shift or a division drops is the field below the one that it keeps. */
static void follow_dropped_part(const rewriter *self, value kept, double limit) {
    if (limit < least_field || limit >= exp2(MIN(width_of(kept), 63)))
        return;
    value divisor = LLVMConstInt(LLVMTypeOf(kept), (uint64_t)limit, false);
    add_limit(self, LLVMBuildURem(self->builder, operand(kept, 0), divisor, ""), false, limit);
}

/* In `high * 1000 + low`, the limit of `low` is 1000. */
static void follow_packing(const rewriter *self, value sum) {
    for (int i = 0; i < 2; i++) {
        value high = operand(sum, i);
        double factor = constant_in(operand(high, 1));
        if (opcode_of(high) == LLVMShl)
            factor = exp2(factor);
        bool is_scaled = opcode_of(high) == LLVMShl || opcode_of(high) == LLVMMul;
        if (is_scaled && factor >= least_field && !LLVMIsConstant(operand(sum, !i)))
            add_limit(self, operand(sum, !i), true, factor);
    }
}

/* ---- Results. */

/* This follows only a result that is stored or passed on, and not each step towards it. */
static void follow_result(const rewriter *self, value result) {
    if (!user_with(result, LLVMStore) && !user_with(result, LLVMCall) &&
        !user_with(result, LLVMInvoke) && !user_with(result, LLVMRet))
        return;
    LLVMOpcode opcode = opcode_of(result);
    bool is_signed =
        opcode == LLVMAdd || opcode == LLVMSub || opcode == LLVMMul || opcode == LLVMFPToSI;
    double limit = exp2(width_of(result) - is_signed);
    if (is_float(result))
        limit = width_of(result) == 32 ? float_precision : 0;
    add_limit(self, result, is_signed, limit);
}

static void follow_integer(const rewriter *self, value result) {
    double constant = constant_in(operand(result, 1));
    LLVMOpcode opcode = opcode_of(result);
    if (opcode == LLVMAnd && g_str_has_prefix(ir_name(result), "bf.value"))
        follow_bit_field(self, result);
    else if (g_str_has_prefix(ir_name(result), "bf.") ||
             g_str_has_prefix(ir_name(first_user(result)), "bf.value"))
        return;
    else if (opcode == LLVMTrunc && is_narrow(result) && is_integer(operand(result, 0)))
        follow_narrow(self, result, operand(result, 0));
    else if (opcode == LLVMAdd && is_narrow(result))
        follow_narrow(self, result, NULL);
    else if (opcode == LLVMAnd || opcode == LLVMURem || opcode == LLVMSRem)
        follow_mask(self, result);
    else if (opcode == LLVMUDiv || opcode == LLVMSDiv)
        follow_dropped_part(self, result, constant);
    else if (opcode == LLVMLShr || opcode == LLVMAShr)
        follow_dropped_part(self, result, exp2(constant));
    else if (opcode == LLVMAdd || opcode == LLVMOr)
        follow_packing(self, result);
}

/* ---- Vectors. */

static void add_lanes(const rewriter *self, value vector, lane_type type) {
    LLVMTypeRef whole = LLVMTypeOf(vector);
    if (LLVMGetTypeKind(whole) != LLVMVectorTypeKind || LLVMIsConstant(vector))
        return;
    int lanes = (int)LLVMGetVectorSize(whole);
    int bits = bits_of(LLVMGetElementType(whole));
    if (!bits || lanes * bits > 8 * LONGEST_VECTOR || (type == SIGNED_LANES && bits > 16))
        return;
    double limit = exp2(bits - (type == SIGNED_LANES));
    if (LLVMGetTypeKind(LLVMGetElementType(whole)) != LLVMIntegerTypeKind) {
        type = FLOAT_LANES;
        limit = float_precision;
    }
    value place = LLVMBuildBitCast(self->builder, LLVMGetNamedGlobal(self->module, "shark_vector"),
                                   LLVMPointerType(whole, 0), "");
    LLVMSetAlignment(LLVMBuildStore(self->builder, vector, place), 1);
    call_hook(self, "lanes", new_site(self, (site){limit, .kind = SITE_LANES}), whole_number(lanes),
              whole_number(bits), whole_number(type), NULL);
}

static bool calls_intrinsic(value call, const char *pattern) {
    const char *name = ir_name(called_function(call));
    return g_str_has_prefix(name, "llvm.") && first_group(pattern, name);
}

/* As with a single number, only their use shows that lanes are signed. */
static void follow_lanes(const rewriter *self, value result, bool is_arithmetic) {
    LLVMOpcode opcode = opcode_of(result);
    bool compares_signed = opcode == LLVMICmp && LLVMGetICmpPredicate(result) >= LLVMIntSGT;
    if (is_arithmetic || calls_intrinsic(result, "(add|sub|mul|pack|sad)"))
        add_lanes(self, result, RISING_LANES);
    if (opcode == LLVMSub || calls_intrinsic(result, "(sub)"))
        add_lanes(self, result, FALLING_LANES);
    if (opcode == LLVMSExt || compares_signed ||
        calls_intrinsic(result, "(\\.s(add|sub|min|max)|packss|pmadd\\.wd)"))
        add_lanes(self, operand(result, 0), SIGNED_LANES);
    if (compares_signed)
        add_lanes(self, operand(result, 1), SIGNED_LANES);
}

void follow_number(rewriter *self, value instruction) {
    LLVMOpcode opcode = opcode_of(instruction);
    bool is_arithmetic = (opcode >= LLVMAdd && opcode <= LLVMFMul) || opcode == LLVMShl;
    bool is_computed = is_arithmetic || opcode == LLVMOr || opcode == LLVMLShr ||
                       opcode == LLVMFDiv || opcode == LLVMFPToSI || opcode == LLVMFPToUI ||
                       opcode == LLVMFPTrunc || (opcode == LLVMCall && is_float(instruction));
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVectorTypeKind)
        follow_lanes(self, instruction, is_arithmetic);
    else if (opcode == LLVMExtractElement && user_with(instruction, LLVMSExt))
        add_lanes(self, operand(instruction, 0), SIGNED_LANES);
    else if (opcode == LLVMICmp || opcode == LLVMFCmp)
        follow_comparison(self, instruction);
    else if (is_integer(instruction))
        follow_integer(self, instruction);
    if (is_computed && width_of(instruction) > 16 && !g_str_has_prefix(ir_name(instruction), "bf."))
        follow_result(self, instruction);
}
