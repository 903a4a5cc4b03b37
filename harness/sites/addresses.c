/* Adds sites for where the code reads and writes: indexes, pointers, rings and tables. */
#include "sites/rewriter.h"

static const char *label_array(value array, value instruction, const char *suffix) {
    const char *name = array ? variable_name(array, instruction) : NULL;
    g_autofree char *what = name ? g_strconcat(name, suffix, NULL) : NULL;
    return what ? label_for(instruction, what) : NULL;
}

static value last_index(value address) {
    return opcode_of(address) == LLVMGetElementPtr
               ? operand(address, LLVMGetNumOperands(address) - 1)
               : NULL;
}

static value counted_in_elements(const rewriter *self, element at) {
    return LLVMBuildUDiv(self->builder, as_integer(self, at.address, false),
                         whole_number((int64_t)MAX(at.element_bytes, 1)), "");
}

/* The same array has many values in the IR, so it is known by its name and its length. */
static const char *key_of(element at, value instruction) {
    value near = LLVMIsAGetElementPtrInst(at.address) ? at.address : instruction;
    const char *name = at.length > 0 ? variable_name(at.array, near) : NULL;
    g_autofree char *key = name ? g_strdup_printf("%s %" G_GUINT64_FORMAT, name, at.length) : NULL;
    return g_intern_string(key);
}

/* Any other ring is known by what it does: see the hooks. */
static bool index_wraps(element at) {
    value index = without_casts(last_index(at.address));
    double constant = constant_in(operand(index, 1));
    if (opcode_of(index) == LLVMURem || opcode_of(index) == LLVMSRem)
        return constant == (double)at.length;
    return opcode_of(index) == LLVMAnd && constant + 1 == (double)at.length;
}

/* Returns the variable that an index is, give or take a constant; or "". */
static const char *variable_in(value index) {
    index = without_casts(index);
    if ((opcode_of(index) == LLVMAdd || opcode_of(index) == LLVMSub) &&
        LLVMIsConstant(operand(index, 1)))
        index = without_casts(operand(index, 0));
    const char *name =
        opcode_of(index) == LLVMLoad ? variable_name(operand(index, 0), index) : NULL;
    return name ? name : "";
}

static value before_wrapping(element at) {
    return operand(without_casts(last_index(at.address)), 0);
}

/* An array whose index wraps is a stack, and no ring, if that is one variable that goes down too.
 */
static bool is_stack(const rewriter *self, const char *key) {
    return key && g_hash_table_contains(self->decremented, g_hash_table_lookup(self->cursors, key));
}

static void survey_cursor(rewriter *self, value address) {
    element at = opcode_of(address) == LLVMGetElementPtr ? element_at(self, address) : (element){0};
    const char *key = key_of(at, address);
    if (!key || !index_wraps(at))
        return;
    const char *earlier = g_hash_table_lookup(self->cursors, key);
    const char *name = variable_in(before_wrapping(at));
    g_hash_table_insert(self->cursors, (char *)key,
                        (char *)(!earlier || earlier == name ? name : ""));
}

/* Returns whether the element, or a field of it, is read or written at once. */
static bool is_accessed(value address) {
    value user = first_user(address);
    return opcode_of(user) == LLVMLoad || is_field(user) ||
           (opcode_of(user) == LLVMStore && operand(user, 1) == address);
}

static void follow_index_or_pointer(const rewriter *self, value address) {
    value index = last_index(address);
    bool is_step = LLVMGetNumOperands(address) == 2 && fabs(constant_in(index)) == 1 &&
                   g_str_has_prefix(ir_name(address), "incdec");
    if (!is_integer(index) || (LLVMIsConstant(index) && !is_step))
        return;
    element at = element_at(self, address);
    site fixed = {(double)at.length, .label = label_array(at.array, address, "[]"),
                  .kind = is_step ? SITE_POINTER : SITE_INDEX,
                  .only_points = is_step || !is_accessed(address)};
    if (!is_step) {
        bool is_depth = index_wraps(at) && is_stack(self, key_of(at, address));
        add_range(self, is_depth ? before_wrapping(at) : index, true, fixed);
        return;
    }
    if (at.length == 0)
        fixed.limit = INT32_MAX;
    call_hook(self, "pointer", new_site(self, fixed), counted_in_elements(self, at), NULL);
}

static bool depends_on_index(value address) {
    for (; opcode_of(without_casts(address)) == LLVMGetElementPtr;
         address = operand(without_casts(address), 0))
        if (!LLVMIsConstant(last_index(without_casts(address))))
            return true;
    return false;
}

/* The key is counted from a global, so that it is the same wherever the program is loaded. */
static void follow_entry(const rewriter *self, value load) {
    if (!bits_of(LLVMTypeOf(load)) || !depends_on_index(operand(load, 0)))
        return;
    value key = LLVMBuildSub(self->builder, as_integer(self, operand(load, 0), false),
                             as_integer(self, self->open_gates, false), "");
    call_hook(self, "entry", new_site(self, (site){.kind = SITE_ENTRY}), key,
              as_integer(self, load, false), NULL);
}

/* Setting a bit-field, or adding to an entry, reads it only to write it back. */
static bool is_written_back(value pointer) {
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use))
        if (opcode_of(LLVMGetUser(use)) == LLVMStore && operand(LLVMGetUser(use), 1) == pointer)
            return true;
    return false;
}

/* Returns the element that an instruction writes or reads, as a whole struct too, if its place
 * varies. */
static element element_accessed(const rewriter *self, value instruction, bool writing) {
    value pointer = NULL;
    if (opcode_of(instruction) == (writing ? LLVMStore : LLVMLoad))
        pointer = operand(instruction, writing);
    else if (LLVMIsAMemCpyInst(instruction))
        pointer = operand(instruction, !writing);
    if (!pointer || (!writing && is_written_back(pointer)))
        return (element){0};
    element at = element_at(self, pointer);
    bool is_fixed =
        LLVMIsAConstant(last_index(at.address)) && !strstr(ir_name(at.address), "incdec");
    return is_fixed || LLVMIsAConstant(at.address) ? (element){0} : at;
}

void survey_address(rewriter *self, value instruction) {
    survey_cursor(self, instruction);
    if (g_str_has_prefix(ir_name(instruction), "dec") && *variable_in(instruction))
        g_hash_table_add(self->decremented, (char *)variable_in(instruction));
    const char *read = key_of(element_accessed(self, instruction, false), instruction);
    element at = element_accessed(self, instruction, true);
    const char *written = key_of(at, instruction);
    if (read)
        g_hash_table_add(self->read_arrays, (char *)read);
    if (written && (index_wraps(at) || !g_hash_table_contains(self->written_arrays, written)))
        g_hash_table_insert(self->written_arrays, (char *)written, instruction);
}

static void follow_ring(rewriter *self, value instruction, bool writing) {
    element at = element_accessed(self, instruction, writing);
    const char *key = key_of(at, instruction);
    value writer = g_hash_table_lookup(self->written_arrays, key);
    if (!writer || !g_hash_table_contains(self->read_arrays, key) || is_stack(self, key))
        return;
    bool wraps = index_wraps(element_accessed(self, writer, true));
    if (!g_hash_table_contains(self->rings, key)) {
        g_autofree char *what = g_strdup_printf("%.*s[] (ring)", (int)strcspn(key, " "), key);
        site fixed = {(double)at.length, UINT64_MAX, label_for(writer, what), .kind = SITE_RING,
                      .wraps = wraps};
        g_hash_table_insert(self->rings, (char *)key, new_site(self, fixed));
    }
    /* Two rows of one array share the site. A pointer that steps along does not show its row. */
    value index = last_index(at.address);
    value address = counted_in_elements(self, at);
    value array = is_integer(index) && !LLVMIsConstant(index)
                      ? LLVMBuildSub(self->builder, address, as_integer(self, index, true), "")
                      : whole_number(0);
    value count = whole_number(-1);
    if (is_integer(index) && wraps)
        count = as_integer(self, index_wraps(at) ? before_wrapping(at) : index, false);
    call_hook(self, writing ? "ring_write" : "ring_read", g_hash_table_lookup(self->rings, key),
              address, whole_number((int64_t)at.length), array, count, NULL);
}

void follow_address(rewriter *self, value instruction) {
    if (opcode_of(instruction) == LLVMGetElementPtr &&
        LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMPointerTypeKind)
        follow_index_or_pointer(self, instruction);
    if (opcode_of(instruction) == LLVMLoad)
        follow_entry(self, instruction);
    follow_ring(self, instruction, false);
    follow_ring(self, instruction, true);
}
