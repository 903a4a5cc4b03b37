#include "cores/object.h"

#include "build/cache.h"
#include "os/parts.h"

#include <string.h>

bool is_cpp_source(const char *source) {
    return matches("\\.(C|(?i:cc|cpp|cxx|c\\+\\+))\\z", source);
}

compiler *object_compiler(const object_recipe *recipe, bool cpp, GError **error) {
    const build_info *build = &builds[recipe->build];
    bool by_gcc = recipe->build == BUILD_GCC || (recipe->build == BUILD_ADDRESS &&
                                                 g_strcmp0(recipe->choice->compiler, "gcc") == 0);
    bool for_afl = recipe->driver == DRIVER_AFL && !by_gcc;
    const char *clang = for_afl ? "afl-clang-fast" : "clang";
    compiler *self = compiler_new(by_gcc ? "gcc" : clang, recipe->build, cpp, error);
    if (!self)
        return NULL;
    g_autofree char *headers = data_path("include");
    command_add(self->flags, "-Wall", cpp ? "-std=gnu++20" : "-std=gnu17", NULL);
    for (char **flag = recipe->flags->compiling; flag && *flag; flag++)
        if (!g_str_has_prefix(*flag, "-std=") || cpp == (strstr(*flag, "++") != NULL))
            command_add(self->flags, *flag, NULL);
    compiler_keep_sanitizers(self);
    command_add(self->flags, "-isystem", headers, NULL);

    /* So that a cached build holds no trace of the folder that it was made in. */
    if (!recipe->choice->throwaway)
        command_set(self->flags, "PWD", "/proc/self/cwd");
    if (recipe->has_large_data)
        command_add(self->flags, "-mcmodel=medium", NULL);
    /* AFL++ 4.04c's pass crashes on the resolver of such a function. The other builds have it. */
    if (for_afl)
        command_add(self->flags, "-Dtarget_clones(...)=unused", NULL);
    if (!build->ships)
        command_add(self->flags, "-fno-lto", NULL);
    /* Edges alone: tracing comparisons slows the core several times over, for nothing. */
    if (recipe->driver == DRIVER_DEBUG)
        command_add(self->flags, "-O0", NULL);
    else if (build->sanitized && !for_afl && !by_gcc)
        command_add(self->flags, "-fsanitize-coverage=inline-8bit-counters,pc-table", NULL);
    return self;
}

bool object_digest(const object_recipe *recipe, char **digest, GError **error) {
    g_autoptr(GChecksum) key = cache_key_new();
    bool known = !recipe->flags->name_files;
    for (char *const *source = recipe->choice->sources; known && *source; source++) {
        g_autoptr(compiler) tool = object_compiler(recipe, is_cpp_source(*source), error);
        g_autofree char *text = tool ? preprocess(tool, *source, error) : NULL;
        if (!text)
            return false;
        cache_key_add_command(key, tool->flags);
        cache_key_add_text(key, text);
        /* The assembler can take in files too. */
        known = !strstr(text, "incbin") && !strstr(text, ".include");
    }
    g_autofree char *placer = tool_path("clang-with-sites");
    g_autofree char *hooks = tool_path("hooks.bc");
    cache_key_add_file(key, placer);
    cache_key_add_file(key, hooks);
    *digest = known ? g_strdup(g_checksum_get_string(key)) : NULL;
    return true;
}

/* A partial link. Link-time optimization happens here too, since it needs the hidden names. */
static command *join_command(const object_recipe *recipe, const char *path) {
    const build_info *build = &builds[recipe->build];
    if (!build->ships || !recipe->flags->lto)
        return command_new("ld", "-r", "-d", "--force-group-allocation", "-o", path, NULL);
    command *join = command_new(build->compiler, "-r", "-nostdlib", "-O2", "-g", "-o", path, NULL);
    command_add_all(join, (const char *const *)recipe->flags->lto);
    command_add(join, "-Wl,--force-group-allocation", NULL);
    if (recipe->build == BUILD_GCC)
        command_add(join, "-flinker-output=nolto-rel", NULL);
    return join;
}

/* The C++ library must allocate as the core does, and the engines must not. So a core with its own
 * operator new gets a copy of that library to itself. */
static bool add_cpp_library(const object_recipe *recipe, command *join, GError **error) {
    g_autoptr(command) ask =
        command_new(builds[recipe->build].compiler, "-print-file-name=libstdc++.a", NULL);
    g_autofree char *library = run_tool(ask, error);
    if (!library)
        return false;
    command_add(join, g_strchomp(library), NULL);
    return run_quietly(join, error);
}

/* MSan takes whatever a library without it has written for unset. Of C++'s, only the parts that
 * write nothing of the core's are safe: allocating, throwing, and starting <iostream>. */
static bool can_run_under_msan(const object_recipe *recipe, const char *path, GError **error) {
    g_autoptr(command) list =
        command_new("nm", NO_PLUGINS, "--undefined-only", "--demangle", path, NULL);
    g_autofree char *names = run_tool(list, error);
    g_autofree char *used =
        names ? first_match(" U (?!std::(?:__throw_|ios_base|terminate|nothrow))((?:.* "
                            ")?(?:std|__gnu_cxx)::.*)",
                            names)
              : NULL;
    if (used || recipe->flags->archives)
        return refuse(
            error,
            "it uses %.200s, which was not built for MSan. MSan would take what that writes "
            "for unset, so --sanitizer memory cannot judge this core.",
            used ? used : recipe->flags->archives[0]);
    return names != NULL;
}

static bool join_and_hide(const object_recipe *recipe, command *join, const char *path,
                          GError **error) {
    g_autoptr(command) list =
        command_new("nm", NO_PLUGINS, "--defined-only", "--extern-only", path, NULL);
    g_autofree char *names = run_quietly(join, error) ? run_tool(list, error) : NULL;
    if (!names)
        return false;
    if (matches(" T main$", names))
        return refuse(error, "it has a main function, and a core only defines shark_solve. Leave "
                             "main out of the sources;\nor, for a program that reads a board and "
                             "prints the total, use 'sharkfuzz hunt'.");
    if (!matches(" shark_solve$", names))
        return refuse(error, "no source defines shark_solve, as shark.h declares it");
    if (recipe->build == BUILD_MEMORY && !can_run_under_msan(recipe, path, error))
        return false;
    if (matches(" _Zn[wa]m$", names) && !add_cpp_library(recipe, join, error))
        return false;
    /* MSan's runtime learns from names in the object whether it tracks origins. */
    g_autoptr(command) hide =
        command_new("objcopy", "--wildcard", "--keep-global-symbol=shark_solve",
                    "--keep-global-symbol=__msan_*", path, NULL);
    if (recipe->has_large_data)
        command_add(hide, "--rename-section=.bss=.lbss", NULL);
    return run_quietly(hide, error);
}

/* objcopy cannot hide gcc's unique symbols, which two builds may both have, so they get new names.
 */
bool object_rename(const char *object, const char *symbol, const char *copy, GError **error) {
    g_autoptr(command) list = command_new("nm", NO_PLUGINS, "--portability", "-g", object, NULL);
    g_autofree char *names = run_tool(list, error);
    g_auto(GStrv) lines = g_strsplit(names ? names : "", "\n", -1);
    g_autoptr(command) rename = command_new("objcopy", object, copy, NULL);
    command_add_printf(rename, "--redefine-sym=shark_solve=%s", symbol);
    for (char **line = lines; *line; line++) {
        g_autofree char *unique = first_match("^(\\S+) u ", *line);
        if (unique)
            command_add_printf(rename, "--redefine-sym=%s=%s.%s", unique, unique, symbol);
    }
    return names && run_quietly(rename, error);
}

char *object_build(const object_recipe *recipe, const char *path, GError **error) {
    g_autoptr(command) join = join_command(recipe, path);
    g_autoptr(GString) warnings = g_string_new(NULL);
    for (int i = 0; recipe->choice->sources[i]; i++) {
        const char *source = recipe->choice->sources[i];
        g_autofree char *part = g_strdup_printf("%s.%d.o", path, i);
        g_autoptr(compiler) tool = object_compiler(recipe, is_cpp_source(source), error);
        g_autofree char *printed = tool ? compile(tool, source, part, error) : NULL;
        if (!printed)
            return NULL;
        g_string_append(warnings, printed);
        command_add(join, part, NULL);
    }
    command_add_all(join, (const char *const *)recipe->flags->archives);
    if (!join_and_hide(recipe, join, path, error))
        return NULL;
    return g_string_free(g_steal_pointer(&warnings), false);
}
