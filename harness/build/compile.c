#include "build/compile.h"

#include "os/parts.h"

#include <stdlib.h>
#include <string.h>

const build_info builds[BUILDS] = {
    [BUILD_ADDRESS] = {"address",
                       NULL,
                       "clang",
                       {"-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"},
                       .sanitized = true},
    [BUILD_MEMORY] = {"memory", "MSan", "clang", {"-O1", "-fsanitize=memory"}, .sanitized = true},
    [BUILD_GCC] = {"gcc", "gcc -O2", "gcc", {"-O2"}, .ships = true},
    [BUILD_CLANG] = {"clang", "clang -O2", "clang", {"-O2"}, .ships = true},
    [BUILD_INSTRUMENTED] = {"instrumented",
                            "clang -O2 and sharkfuzz's instrumentation",
                            "clang",
                            {"-O2"}},
    [BUILD_COVERAGE] = {"coverage",
                        "line coverage",
                        "clang",
                        {"-O0", "-fprofile-instr-generate", "-fcoverage-mapping"}},
};

static const struct {
    const char *c, *cpp, *c_package, *cpp_package;
} compilers[] = {{"gcc", "g++", "gcc", "g++"},
                 {"clang", "clang++", "clang", "clang"},
                 {"afl-clang-fast", "afl-clang-fast++", "afl++", "afl++"}};

static bool is_clang(const compiler *self) {
    return strstr(self->flags->words->pdata[0], "clang") != NULL;
}

static void add_own_flags(compiler *self) {
    command_add(self->flags, "-g", NULL);
    command_add_all(self->flags, builds[self->build].flags);
    /* A crash is known by its top frames. */
    if (builds[self->build].sanitized)
        command_add(self->flags, "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls", NULL);
    /* One set of flags serves for compiling and for linking. Under clang 14, the check of function
     * types cannot be built into a coroutine. */
    if (is_clang(self))
        command_add(self->flags, "-Qunused-arguments", "-fno-sanitize=function", NULL);
}

compiler *compiler_new(const char *name, build_kind build, bool cpp, GError **error) {
    size_t row = 0;
    while (strcmp(compilers[row].c, name ? name : builds[build].compiler) != 0)
        row++;
    const char *program = cpp ? compilers[row].cpp : compilers[row].c;
    if (!require_program(program, cpp ? compilers[row].cpp_package : compilers[row].c_package,
                         error))
        return NULL;
    compiler *self = g_memdup2(&(compiler){command_new(program, NULL), build, cpp}, sizeof *self);
    add_own_flags(self);
    command_set(self->flags, "AFL_QUIET", "1");
    return self;
}

void compiler_keep_sanitizers(compiler *self) {
    if (!builds[self->build].sanitized)
        return;
    add_own_flags(self);
    /* Two calls of abort that were merged would be one crash, at no line. */
    if (is_clang(self))
        command_add(self->flags, "-mllvm", "-enable-tail-merge=false", NULL);
    /* Words for the preprocessor itself come after every -D, and after a distribution's -Wp,-D. */
    command_add(self->flags, "-Wp,-U_FORTIFY_SOURCE,-UNDEBUG", NULL);
}

void compiler_free(compiler *self) {
    if (self)
        command_free(self->flags);
    g_free(self);
}

static command *command_for(const compiler *self, const char *source) {
    command *task = command_copy(self->flags);
    command_add(task, "-x", self->cpp ? "c++" : "c", NULL);
    command_add_printf(task, "%s%s", strchr("-@", source[0]) ? "./" : "", source);
    return task;
}

char *preprocess(const compiler *self, const char *source, GError **error) {
    g_autoptr(command) task = command_for(self, source);
    command_add(task, "-E", "-dD", NULL);
    return run_tool(task, error);
}

char *compile(const compiler *self, const char *source, const char *object, GError **error) {
    g_autoptr(command) task = command_for(self, source);
    command_add(task, "-c", "-o", object, NULL);
    if (self->build == BUILD_INSTRUMENTED) {
        g_free(task->words->pdata[0]);
        task->words->pdata[0] = tool_path("clang-with-sites");
    }
    return run_tool(task, error);
}

char *driver_path(const char *name) {
    g_autofree char *file = g_strdup_printf("drivers/%s.o", name);
    return tool_path(file);
}

bool link_program(const compiler *self, const char *const inputs[], const char *program,
                  GError **error) {
    g_autoptr(command) task = command_copy(self->flags);
    command_add_all(task, inputs);
    command_add(task, "-w", "-lm", "-o", program, NULL);
    return run_quietly(task, error);
}

int compiler_version(const char *name) {
    g_autoptr(command) ask = command_new(name, "-dumpversion", NULL);
    g_autofree char *version = run_tool(ask, NULL);
    return version ? (int)strtol(version, NULL, 10) : 0;
}

/* The one that was installed with it, then one with its version in the name, and then any. */
char *llvm_tool(const char *clang, const char *name, GError **error) {
    char real[PATH_MAX];
    g_autofree char *found = g_find_program_in_path(clang);
    g_autofree char *folder = found && realpath(found, real) ? g_path_get_dirname(real) : NULL;
    g_autofree char *beside = folder ? g_build_filename(folder, name, NULL) : NULL;
    if (beside && exists(beside))
        return g_steal_pointer(&beside);
    g_autofree char *versioned = g_strdup_printf("%s-%d", name, compiler_version(clang));
    if (require_program(versioned, "llvm", NULL))
        return g_steal_pointer(&versioned);
    return require_program(name, "llvm", error) ? g_strdup(name) : NULL;
}
