/* Places sites in LLVM's IR, through its C API. fuzz/sites/site.h says what they are for.
 *
 * The IR is as clang's front end wrote it, before the optimizer has merged or dropped a number, so
 * each variable is still a place in memory with its own name. This folder is a program of its own,
 * clang-with-sites. It needs LLVM and GLib alone, so that ClusterFuzzLite can build it too. Each
 * file calls only those that are listed above it. */
#ifndef SHARK_REWRITER_H
#define SHARK_REWRITER_H

#include "sites/site.h"

#include <glib.h>
#include <llvm-c/Core.h>

typedef LLVMValueRef value;

/* Of the functions in fuzz/sites/hooks.c. */
#define HOOK_PREFIX "shark_hook_"

typedef struct {
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    uint64_t gate;    /* of the function that is being rewritten */
    value following;  /* the instruction that is getting its sites, or NULL */
    value open_gates; /* shark_open_gates */
    GHashTable *plain_copies;
    GHashTable *signed_names; /* of the narrow variables that are widened as signed */
    GHashTable *read_arrays;  /* the keys of those that are read at a varying place */
    GHashTable *written_arrays;
    GHashTable *rings; /* from an array's key to its site */
} rewriter;

#define FOR_EACH_BLOCK(block, function)                                                            \
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;                        \
         (block) = LLVMGetNextBasicBlock(block))

/* ir.c: the one context that holds every type and module. */
LLVMContextRef context(void);
LLVMTypeRef integer_type(int bits);
LLVMTypeRef double_type(void);

/* ir.c: questions about values. Each takes NULL, or a value of any other kind, for a no. */
GPtrArray *instructions_of(value function);
LLVMOpcode opcode_of(value any); /* of an instruction or a constant expression; or 0 */
value operand(value user, int index);
const char *ir_name(value any);
value called_function(value call);
int bits_of(LLVMTypeRef type); /* of an integer of 8 to 64 bits, a float or a double; or 0 */
bool is_integer(value any);
bool is_float(value any);
double constant_in(value any); /* or 0 */
value without_casts(value any);
const char *first_group(const char *pattern, const char *text); /* interned; or NULL */

/* names.c: the source's own names. Strings are interned. */
const char *variable_name(value pointer, value instruction); /* or NULL */
const char *assigned_name(value store); /* for a bit-field, which has none in the IR; or NULL */
const char *label_for(value instruction, const char *what); /* as in a site; `what` may be NULL */

/* An address inside an array of known length. */
typedef struct {
    value address; /* of the element */
    value array;
    uint64_t length, element_bytes;
} element;

/* arrays.c: follows pointer variables and arguments back. `length` is 0 if that leads nowhere. */
element element_at(const rewriter *self, value pointer);

/* emit.c: each adds its code where the builder stands. */
value whole_number(int64_t number);
value as_integer(const rewriter *self, value any, bool is_signed); /* its bits, as an i64 */
value as_double(const rewriter *self, value any, bool is_signed);
value new_site(const rewriter *self, site fixed); /* with no gate, it gets the function's */
G_GNUC_NULL_TERMINATED void call_hook(const rewriter *self, const char *name, ...);
void add_range(const rewriter *self, value number, bool is_signed, site fixed);

/* numbers.c and addresses.c: the rules. `survey` sees every instruction before `follow` does. */
void survey_number(rewriter *self, value instruction);
void follow_number(rewriter *self, value instruction);
void survey_address(rewriter *self, value instruction);
void follow_address(rewriter *self, value instruction);

/* plain_copies.c: the copies are made before any site is added, and handed over to after all. */
void make_plain_copies(const rewriter *self, const GPtrArray *functions);
uint64_t gate_of(value function);
void hand_over_to_plain_copy(const rewriter *self, value function);

/* functions.c: adds the sites to one function. */
void rewrite_function(rewriter *self, value function);

#endif
