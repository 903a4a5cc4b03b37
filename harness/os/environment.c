#include "os/environment.h"

#include <stdbool.h>

/* A program under test may have variables of its own, so this is a list of what goes. */
static const char *const dropped[] = {
    /* Engines, sanitizers, LLVM's tools, and this program's own children. */
    "AFL_*", "__AFL_*", "*SAN_OPTIONS", "*SAN_SYMBOLIZER_PATH", "LLVM_*", "SHARKFUZZ_*",
    /* Colour and language, which change what is printed. */
    "FORCE_COLOR", "CLICOLOR_FORCE", "GCC_COLORS", "GCC_URLS", "LANGUAGE", "LC_*",
    /* Compilers. */
    "CCC_OVERRIDE_OPTIONS", "DEPENDENCIES_OUTPUT", "SUNPRO_DEPENDENCIES", "GOFLAGS", "GOOS",
    "GOARCH", "GO111MODULE", "GOWORK",
    /* Runtimes. */
    "PYTHON*", "PYPY*", "NODE_*", "*JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "JAVA_OPTS", "GODEBUG",
    "GOGC", "GOMEMLIMIT", "GOTRACEBACK", "MONO_ENV_OPTIONS", "MONO_LOG_*", "RUST_BACKTRACE",
    "RUST_MIN_STACK", "MALLOC_*", "GLIBC_TUNABLES", "LD_PRELOAD", "LD_DEBUG", NULL};

/* Of those, the ones that say where things are installed, or that the user sets for us. */
static const char *const kept[] = {"AFL_PATH",  "PYTHONHOME",     "PYTHONPATH", "PYTHONUSERBASE",
                                   "NODE_PATH", "PYTHONHASHSEED", NULL};

static const char *const set[][2] = {
    {"LC_ALL", "C.UTF-8"}, /* messages that we can read, and Korean names that Java can open */
    {"NO_COLOR", "1"},
    {"DEBUGINFOD_URLS", ""}, /* or the symbolizer waits for a server */
};

static bool is_dropped(const char *name) {
    for (const char *const *pattern = dropped; *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, name))
            return !g_strv_contains(kept, name);
    return false;
}

GStrv child_environment(void) {
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (is_dropped(*name))
            environment = g_environ_unsetenv(environment, *name);
    for (size_t i = 0; i < G_N_ELEMENTS(set); i++)
        environment = g_environ_setenv(environment, set[i][0], set[i][1], true);
    return environment;
}
