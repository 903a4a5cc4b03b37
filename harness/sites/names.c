/* Finds what the user calls a variable, and where it stands. The IR has most names, with a number
 * after any that it has used before. The source's text settles that, and has the rest. */
#include "sites/rewriter.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

#define IDENTIFIER "([A-Za-z_\\x80-\\xff][\\w\\x80-\\xff]*)"

typedef struct {
    const char *file; /* It is interned, and is NULL outside the user's own code. */
    unsigned line, column;
    bool is_inlined; /* It came from a system header, whose names mean nothing to the user. */
} location;

static location location_of(value instruction) {
    LLVMMetadataRef at = instruction ? LLVMInstructionGetDebugLoc(instruction) : NULL;
    for (bool is_inlined = false; at; at = LLVMDILocationGetInlinedAt(at), is_inlined = true) {
        LLVMMetadataRef file = LLVMDIScopeGetFile(LLVMDILocationGetScope(at));
        unsigned length = 0;
        const char *name = file ? LLVMDIFileGetFilename(file, &length) : "";
        g_autofree char *path = g_strndup(name, length);
        if (length > 0 && !first_group("(^/usr/|/lib/clang/|/include/c\\+\\+/)", path))
            return (location){g_intern_string(g_str_has_prefix(path, "./") ? path + 2 : path),
                              LLVMDILocationGetLine(at), LLVMDILocationGetColumn(at), is_inlined};
    }
    return (location){0};
}

static const char *source_line(location at) {
    static GHashTable *files;
    if (!files)
        files = g_hash_table_new(NULL, NULL);
    g_autofree char *text = NULL;
    if (at.file && !g_hash_table_contains(files, at.file) &&
        g_file_get_contents(at.file, &text, NULL, NULL))
        g_hash_table_insert(files, (char *)at.file, g_strsplit(text, "\n", -1));
    char **lines = g_hash_table_lookup(files, at.file);
    return lines && at.line - 1 < g_strv_length(lines) ? lines[at.line - 1] : "";
}

/* A subscript's location is where its array's expression starts. */
static const char *subscripted_name(location at) {
    const char *line = source_line(at);
    return first_group("^[^ [=]*?" IDENTIFIER " *\\[", line + MIN(at.column - 1, strlen(line)));
}

/* An assignment's location is its operator, which is before the name only in ++x and --x. */
const char *assigned_name(value store) {
    location at = location_of(store);
    const char *line = source_line(at);
    g_autofree char *before = g_strndup(line, at.column > 0 ? at.column - 1 : 0);
    const char *name = first_group("^(?:\\+\\+|--)(?:\\w+(?:\\[.*?\\])?(?:\\.|->))*" IDENTIFIER,
                                   line + strlen(before));
    return name ? name : first_group(IDENTIFIER "(?: *\\[[^][]*\\])* *$", before);
}

/* A C++ global ends with the length of its own name and then that name. */
static const char *demangled(const char *name) {
    const char *last = name;
    for (char *at = (char *)name; *at;) {
        size_t length = g_ascii_isdigit(*at) ? strtoul(at, &at, 10) : 0;
        g_autofree char *part = g_strndup(at, length);
        last = length > 0 ? g_intern_string(part) : last;
        at += MIN(MAX(length, 1), strlen(at));
    }
    return last;
}

static const char *as_in_source(value variable, location at) {
    const char *name = ir_name(variable);
    if (LLVMIsAGlobalVariable(variable))
        return g_str_has_prefix(name, "_Z") ? demangled(name)
                                            : first_group(IDENTIFIER "(?:\\.\\d+)?$", name);
    g_autofree char *word = g_strndup(name, g_str_has_prefix(name, "__") ? 0 : strcspn(name, "."));
    for (size_t length = strlen(word); length > 0; word[--length] = '\0')
        if (!g_ascii_isdigit(word[length - 1]) || strstr(source_line(at), word))
            return g_intern_string(word);
    return NULL;
}

/* Clang names a field's address after the field. */
static bool is_named_place(value pointer) {
    if (opcode_of(pointer) != LLVMGetElementPtr)
        return opcode_of(pointer) != LLVMBitCast && opcode_of(pointer) != LLVMLoad;
    return !first_group("^(arrayidx|arraydecay|add\\.ptr|incdec\\.ptr|$)", ir_name(pointer));
}

const char *variable_name(value pointer, value instruction) {
    location at = location_of(instruction);
    bool is_folded = false;
    for (; !is_named_place(pointer); pointer = operand(pointer, 0))
        is_folded |= LLVMIsAConstantExpr(pointer) != NULL;
    /* The address of a field of a global is a constant, which has no name. That of the first field
     * may be the global itself. */
    LLVMTypeRef type = LLVMIsAGlobalVariable(pointer) ? LLVMGlobalGetValueType(pointer) : NULL;
    is_folded |= type && LLVMGetTypeKind(type) == LLVMStructTypeKind;
    const char *in_text = NULL;
    if (is_folded || at.is_inlined || LLVMIsACallInst(pointer))
        in_text = LLVMIsAStoreInst(instruction) ? assigned_name(instruction) : subscripted_name(at);
    if (in_text || at.is_inlined || LLVMIsACallInst(pointer))
        return in_text;
    return as_in_source(pointer, at);
}

const char *label_for(value instruction, const char *what) {
    location at = location_of(instruction);
    g_autofree char *label =
        g_strdup_printf("%s:%u%s%s", at.file, at.line, what ? "\t" : "", what ? what : "");
    return at.file && at.line > 0 ? g_intern_string(label) : "";
}
