/* Usage: clang-with-sites FLAG... -x LANGUAGE SOURCE -c -o OBJECT
 * Compiles one source as clang does, with sites. It runs the clang of the LLVM that it was built
 * with, since no other is sure to read the same IR. hooks.bc must be beside it. */
#include "sites/rewriter.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>
#include <string.h>

/* This many words come from -x on. */
enum { LAST_WORDS = 6 };

static bool run_clang(char *const flags[], int count, const char *const more[]) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, SHARKFUZZ_CLANG);
    for (int i = 0; i < count; i++)
        g_ptr_array_add(words, flags[i]);
    do
        g_ptr_array_add(words, (char *)*more);
    while (*more++);
    int status = -1;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_sync(NULL, (char **)words->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                      NULL, &status, &error))
        g_printerr("%s\n", error->message);
    return status == 0;
}

static LLVMModuleRef read_module(const char *path) {
    LLVMMemoryBufferRef bytes;
    LLVMModuleRef module;
    char *problem;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &problem) ||
        LLVMParseBitcodeInContext2(context(), bytes, &module)) {
        g_printerr("cannot read %s\n", path);
        exit(EXIT_FAILURE);
    }
    return module;
}

/* Each use of an intrinsic, or of a C++ container's subscript, should get sites of its own. */
static void inline_wrappers(LLVMModuleRef module) {
    LLVMAttributeRef always = LLVMCreateEnumAttribute(
        context(), LLVMGetEnumAttributeKindForName("alwaysinline", strlen("alwaysinline")), 0);
    for (value at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at))
        if (first_group("^_ZNK?St.*(ixE|6_S_ref)", ir_name(at)))
            LLVMAddAttributeAtIndex(at, (unsigned)LLVMAttributeFunctionIndex, always);
    LLVMRunPasses(module, "always-inline", NULL, LLVMCreatePassBuilderOptions());
}

static void add_sites(LLVMModuleRef module, const char *hooks) {
    inline_wrappers(module);
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    for (value at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at))
        if (LLVMCountBasicBlocks(at) > 0)
            g_ptr_array_add(functions, at);
    LLVMLinkModules2(module, read_module(hooks));
    for (value at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at))
        if (g_str_has_prefix(ir_name(at), HOOK_PREFIX))
            LLVMSetLinkage(at, LLVMInternalLinkage);

    rewriter self = {module,
                     LLVMCreateBuilderInContext(context()),
                     .open_gates = LLVMAddGlobal(module, integer_type(64), "shark_open_gates"),
                     .plain_copies = g_hash_table_new(NULL, NULL),
                     .signed_names = g_hash_table_new(NULL, NULL),
                     .read_arrays = g_hash_table_new(NULL, NULL),
                     .written_arrays = g_hash_table_new(NULL, NULL),
                     .cursors = g_hash_table_new(NULL, NULL),
                     .decremented = g_hash_table_new(NULL, NULL),
                     .rings = g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < functions->len; i++) {
        g_autoptr(GPtrArray) instructions = instructions_of(functions->pdata[i]);
        for (guint at = 0; at < instructions->len; at++) {
            survey_number(&self, instructions->pdata[at]);
            survey_address(&self, instructions->pdata[at]);
        }
    }
    make_plain_copies(&self, functions);
    for (guint i = 0; i < functions->len; i++)
        rewrite_function(&self, functions->pdata[i]);
    for (guint i = 0; i < functions->len; i++)
        hand_over_to_plain_copy(&self, functions->pdata[i]);
    /* The labels have the lines now, and the code that was added has none. */
    LLVMStripModuleDebugInfo(module);
}

int main(int count, char **arguments) {
    if (count <= LAST_WORDS) {
        g_printerr("Usage: clang-with-sites FLAG... -x LANGUAGE SOURCE -c -o OBJECT\n");
        return EXIT_FAILURE;
    }
    const char *object = arguments[count - 1];
    g_autofree char *bitcode = g_strconcat(object, ".bc", NULL);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *hooks = g_build_filename(folder, "hooks.bc", NULL);
    const char *const front_end[] = {bitcode,
                                     "-gline-tables-only",
                                     "-fno-discard-value-names",
                                     "-Xclang",
                                     "-disable-llvm-passes",
                                     "-emit-llvm",
                                     "-fdebug-compilation-dir=.",
                                     NULL};
    if (!run_clang(arguments + 1, count - 2, front_end))
        return EXIT_FAILURE;
    LLVMModuleRef module = read_module(bitcode);
    add_sites(module, hooks);
    /* Its sites make an inline function look too large to inline, though most are never enabled. */
    const char *const back_end[] = {"-w",     "-Qunused-arguments",
                                    "-mllvm", "-inlinehint-threshold=2000",
                                    bitcode,  "-c",
                                    "-o",     object,
                                    NULL};
    bool built = LLVMWriteBitcodeToFile(module, bitcode) == 0 &&
                 run_clang(arguments + 1, count - 1 - LAST_WORDS, back_end);
    return built ? EXIT_SUCCESS : EXIT_FAILURE;
}
