/* This folder places sites in LLVM's IR, through its C API. fuzz/sites/site.h says what they are
 * for.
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

/* The functions in fuzz/sites/hooks.c have this prefix. */
#define HOOK_PREFIX "shark_hook_"

typedef struct {
    LLVMModuleRef module;
    LLVMBuilderRef builder;
    uint64_t gate;    /* It is that of the function that is being rewritten. */
    value following;  /* This instruction is getting its sites; or it is NULL. */
    value open_gates; /* It is shark_open_gates. */
    GHashTable *plain_copies;
    GHashTable *signed_names; /* These narrow variables are widened as signed. */
    GHashTable *read_arrays;  /* These arrays are read at a varying place. */
    GHashTable *written_arrays;
    GHashTable *cursors; /* It maps a wrapped array's key to its one index variable, or to "". */
    GHashTable *decremented; /* These variables are. */
    GHashTable *rings;       /* It maps an array's key to its site. */
} rewriter;

#define FOR_EACH_BLOCK(block, function)                                                            \
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;                        \
         (block) = LLVMGetNextBasicBlock(block))

/* ir.c: one context holds every type and module. */
LLVMContextRef context(void);
LLVMTypeRef integer_type(int bits);
LLVMTypeRef double_type(void);

/* ir.c answers questions about values. Each takes NULL, or a value of any other kind, for a no. */
GPtrArray *instructions_of(value function);
/* It is 0 unless that is an instruction or a constant expression. */
LLVMOpcode opcode_of(value any);
value operand(value user, int index);
value first_user(value any); /* It takes no NULL. */
const char *ir_name(value any);
value called_function(value call);
/* It is 0 but for a float, a double or an integer of 8 to 64 bits. */
int bits_of(LLVMTypeRef type);
bool is_integer(value any);
bool is_float(value any);
double constant_in(value any); /* It is 0 for anything but a constant. */
value without_casts(value any);
const char *first_group(const char *pattern, const char *text); /* It is interned, or NULL. */

/* names.c finds the source's own names. Each is interned, or is NULL if it is not known. */
const char *variable_name(value pointer, value instruction);
const char *assigned_name(value store); /* A bit-field has no name in the IR. */
/* It is as in a site. `what` may be NULL. */
const char *label_for(value instruction, const char *what);

/* This is an address inside an array of known length. */
typedef struct {
    value address; /* It is the element's own. */
    value array;
    uint64_t length, element_bytes;
} element;

/* arrays.c: follows pointer variables and arguments back. `length` is 0 if that leads nowhere. */
element element_at(const rewriter *self, value pointer);
bool is_field(value pointer);

/* emit.c: each adds its code where the builder stands. */
value whole_number(int64_t number);
/* It gives the bits, as an i64. */
value as_integer(const rewriter *self, value any, bool is_signed);
value as_double(const rewriter *self, value any, bool is_signed);
value new_site(const rewriter *self, site fixed); /* With no gate, it gets the function's. */
G_GNUC_NULL_TERMINATED void call_hook(const rewriter *self, const char *name, ...);
void add_range(const rewriter *self, value number, bool is_signed, site fixed);

/* numbers.c and addresses.c say what gets a site. `survey` sees every instruction before `follow`
 * does. */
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
