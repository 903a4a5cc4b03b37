#include "os/os.h"

/* A program under test may have variables of its own, so this lists the ones that go. */
static const char *const dropped[] = {
    /* These steer engines, sanitizers, LLVM's tools, and this program's own children. */
    "AFL_*", "__AFL_*", "*SAN_OPTIONS", "*SAN_SYMBOLIZER_PATH", "LLVM_*", "SHARKFUZZ_*",
    /* These change the colour or the language of what is printed. */
    "FORCE_COLOR", "CLICOLOR_FORCE", "GCC_COLORS", "GCC_URLS", "LANGUAGE", "LC_*",
    /* These steer compilers. */
    "CCC_OVERRIDE_OPTIONS", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES", "GOFLAGS", "GOOS",
    "GOARCH", "GO111MODULE", "GOWORK",
    /* These steer runtimes. */
    "PYTHON*", "PYPY*", "NODE_*", "*JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JAVA_OPTS", "GODEBUG",
    "GOGC", "GOMEMLIMIT", "GOTRACEBACK", "MONO_ENV_OPTIONS", "MONO_LOG_*", "RUST_BACKTRACE",
    "RUST_MIN_STACK", "MALLOC_*", "GLIBC_TUNABLES", "LD_PRELOAD", "LD_DEBUG", NULL};

/* These stay, since they say where things are installed or the user sets them for us. */
static const char *const kept[] = {"AFL_PATH",  "PYTHONHOME",     "PYTHONPATH", "PYTHONUSERBASE",
                                   "NODE_PATH", "PYTHONHASHSEED", NULL};

command *command_of_words(const char *const words[]) {
    command *self = NEW(command, 1);
    /* We can then read its messages, and Java can open Korean names. */
    command_set(self, "LC_ALL", "C.UTF-8");
    command_set(self, "NO_COLOR", "1");
    /* The symbolizer would otherwise wait for a server. */
    command_set(self, "DEBUGINFOD_URLS", "");
    return command_add_all(self, words);
}

command *command_add_all(command *self, const char *const words[]) {
    self->words = concatenate(self->words, words);
    return self;
}

command *command_copy(const command *self) {
    return COPY(self);
}

void command_set(command *self, const char *variable, const char *value) {
    self->variables = concatenate(self->variables, WORDS(variable, value));
}

GStrv command_environment(const command *self) {
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        for (const char *const *pattern = dropped; *pattern; pattern++)
            if (g_pattern_match_simple(*pattern, *name) && !g_strv_contains(kept, *name))
                environment = g_environ_unsetenv(environment, *name);
    for (char **pair = self->variables; *pair; pair += 2)
        environment = g_environ_setenv(environment, pair[0], pair[1], true);
    return arena_own(environment, (GDestroyNotify)g_strfreev);
}
