#include "build/build.h"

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
    /* Its counters can be moved into the profile's own file, where no crash or hang loses them. */
    [BUILD_COVERAGE] = {"coverage",
                        "line coverage",
                        "clang",
                        {"-O0", "-fprofile-instr-generate", "-fcoverage-mapping", "-mllvm",
                         "-runtime-counter-relocation"}},
};

static bool is_clang(const compiler *self) {
    return strstr(self->flags->words[0], "clang") != NULL;
}

static void add_own_flags(compiler *self) {
    command_add_all(command_add(self->flags, "-g"), builds[self->build].flags);
    /* A crash is known by its top frames. */
    if (builds[self->build].sanitized)
        command_add(self->flags, "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls");
    /* One set of flags serves for compiling and for linking. Under clang 14, the check of function
     * types cannot be built into a coroutine. */
    if (is_clang(self))
        command_add(self->flags, "-Qunused-arguments", "-fno-sanitize=function");
}

compiler *compiler_new(const char *name, build_kind build, bool cpp, GError **error) {
    const char *program = name;
    const char *package = g_str_has_prefix(name, "afl") ? "afl++" : name;
    if (cpp && g_str_equal(name, "gcc"))
        program = package = "g++";
    else if (cpp)
        program = formatted("%s++", name);
    if (!require_program(program, package, error))
        return NULL;
    compiler *self = COPY(&(compiler){command_new(program), build, cpp});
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
        command_add(self->flags, "-mllvm", "-enable-tail-merge=false");
    /* Words for the preprocessor itself come after every -D, and after a distribution's -Wp,-D. */
    command_add(self->flags, "-Wp,-U_FORTIFY_SOURCE,-UNDEBUG");
}

static command *command_for(const compiler *self, const char *source) {
    const char *path = strchr("-@", source[0]) ? formatted("./%s", source) : source;
    return command_add(command_copy(self->flags), "-x", self->cpp ? "c++" : "c", path);
}

char *preprocess(const compiler *self, const char *source, GError **error) {
    return self ? run_tool(command_add(command_for(self, source), "-E", "-dD"), error) : NULL;
}

char *compile(const compiler *self, const char *source, const char *object, GError **error) {
    if (!self)
        return NULL;
    command *task = command_add(command_for(self, source), "-c", "-o", object);
    if (self->build == BUILD_INSTRUMENTED)
        task->words[0] = tool_path("clang-with-sites");
    return run_tool(task, error);
}

bool link_program(const compiler *self, const char *const inputs[], const char *program,
                  GError **error) {
    command *task = self ? command_add_all(command_copy(self->flags), inputs) : NULL;
    return task && run_tool(command_add(task, "-w", "-lm", "-o", program), error);
}

char *driver_path(const char *name) {
    return tool_path(formatted("drivers/%s.o", name));
}

int compiler_version(const char *name) {
    const char *version = run_tool(command_new(name, "-dumpversion"), NULL);
    return version ? (int)strtol(version, NULL, 10) : 0;
}

/* The one that was installed with it comes first, then one with its version in the name. */
char *llvm_tool(const char *clang, const char *name, GError **error) {
    const char *found = require_program(clang, "clang", NULL);
    char *path =
        found ? require_program(join_path(parent_of(real_path(found)), name), "llvm", NULL) : NULL;
    if (!path)
        path = require_program(formatted("%s-%d", name, compiler_version(clang)), "llvm", NULL);
    return path ? path : require_program(name, "llvm", error);
}
