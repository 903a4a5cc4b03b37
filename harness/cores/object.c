#include "cores/object.h"

bool is_cpp_source(const char *source) {
    return matches("\\.(C|(?i:cc|cpp|cxx|c\\+\\+))\\z", source);
}

compiler *core_compiler(const core *self, core_driver driver, build_kind build, const char *source,
                        GError **error) {
    bool by_gcc =
        build == BUILD_GCC || (build == BUILD_ADDRESS && g_strcmp0(self->compiler, "gcc") == 0);
    bool for_afl = driver == DRIVER_AFL && !by_gcc;
    const char *clang = for_afl ? "afl-clang-fast" : "clang";
    compiler *tool = compiler_new(by_gcc ? "gcc" : clang, build, is_cpp_source(source), error);
    if (!tool)
        return NULL;
    command_add(tool->flags, "-Wall", tool->cpp ? "-std=gnu++20" : "-std=gnu17");
    for (char **flag = self->flags.compiling; flag && *flag; flag++)
        if (!g_str_has_prefix(*flag, "-std=") || tool->cpp == (strstr(*flag, "++") != NULL))
            command_add(tool->flags, *flag);
    compiler_keep_sanitizers(tool);
    command_add(tool->flags, "-isystem", data_path("include"));
    /* A cached build then holds no trace of the folder that it was made in. */
    if (!self->throwaway)
        command_set(tool->flags, "PWD", "/proc/self/cwd");
    tool->flags->keeps_all_errors = self->throwaway;
    if (self->has_large_data)
        command_add(tool->flags, "-mcmodel=medium");
    /* AFL++ 4.04c's pass crashes on the resolver of such a function. The other builds have it. */
    if (for_afl)
        command_add(tool->flags, "-Dtarget_clones(...)=unused");
    if (!builds[build].ships)
        command_add(tool->flags, "-fno-lto");
    /* It counts edges alone, since tracing comparisons would slow it several times over. */
    if (driver == DRIVER_DEBUG)
        command_add(tool->flags, "-O0");
    else if (builds[build].sanitized && !for_afl && !by_gcc)
        command_add(tool->flags, "-fsanitize-coverage=inline-8bit-counters,pc-table");
    return tool;
}

/* This is a partial link. Link-time optimization happens here too, since it needs the hidden
 * names. */
static command *join_command(const core *self, build_kind build, const char *path) {
    if (!builds[build].ships || !self->flags.lto)
        return command_new("ld", "-r", "-d", "--force-group-allocation", "-o", path);
    command *join = command_new(builds[build].compiler, "-r", "-nostdlib", "-O2", "-g", "-o", path);
    command_add_all(join, (const char **)self->flags.lto);
    return command_add(join, "-Wl,--force-group-allocation",
                       build == BUILD_GCC ? "-flinker-output=nolto-rel" : NULL);
}

/* MSan takes whatever a library without it has written for unset. Of C++'s, only the parts that
 * write nothing of the core's are safe: allocating, throwing, and starting <iostream>. */
static bool can_run_under_msan(const core *self, const char *path, GError **error) {
    const char *names = list_symbols(error, "--undefined-only", "--demangle", path);
    const char *used = first_match(
        " U (?!std::(?:__throw_|ios_base|terminate|nothrow))((?:.* )?(?:std|__gnu_cxx)::.*)",
        names ? names : "");
    if (names && (used || self->flags.archives))
        return refuse(
            error,
            "it uses %.200s, which was not built for MSan. MSan would take what that writes "
            "for unset, so --sanitizer memory cannot judge this core.",
            used ? used : self->flags.archives[0]);
    return names != NULL;
}

static bool join_parts(const core *self, build_kind build, command *join, const char *path,
                       GError **error) {
    const char *names =
        run_tool(join, error) ? list_symbols(error, "--defined-only", "--extern-only", path) : NULL;
    if (!names)
        return false;
    if (matches(" T main$", names))
        return refuse(error, "it has a main function, and a core only defines shark_solve. Leave "
                             "main out of the sources;\nor, for a program that reads a board and "
                             "prints the total, use 'sharkfuzz hunt'.");
    if (!matches(" shark_solve$", names))
        return refuse(error, "no source defines shark_solve, as shark.h declares it");
    if (build == BUILD_MEMORY && !can_run_under_msan(self, path, error))
        return false;
    /* The C++ library must allocate as the core does, and the engines must not. So a core with its
     * own operator new gets a copy of that library to itself. */
    if (!matches(" _Zn[wa]m$", names))
        return true;
    char *library =
        run_tool(command_new(builds[build].compiler, "-print-file-name=libstdc++.a"), error);
    return library && run_tool(command_add(join, g_strchomp(library)), error);
}

char *object_build(const core *self, core_driver driver, build_kind build, const char *path,
                   GError **error) {
    const char *whole = formatted("%s.whole", path);
    command *join = join_command(self, build, whole);
    GString *warnings = new_string(NULL);
    for (int i = 0; self->sources[i]; i++) {
        const char *part = formatted("%s.%d.o", path, i);
        const char *printed = compile(core_compiler(self, driver, build, self->sources[i], error),
                                      self->sources[i], part, error);
        if (!printed)
            return NULL;
        g_string_append(warnings, printed);
        command_add(join, part);
    }
    command_add_all(join, (const char **)self->flags.archives);
    /* The runtimes of MSan and of the profiler learn from names in the object how it was built. */
    command *hide = command_new("objcopy", "--wildcard", "-G", "shark_solve", "-G", "__msan_*",
                                "-G", "__llvm_profile_*", whole, path,
                                self->has_large_data ? "--rename-section=.bss=.lbss" : NULL);
    return join_parts(self, build, join, whole, error) && run_tool(hide, error) ? warnings->str
                                                                                : NULL;
}

/* objcopy cannot hide gcc's unique symbols, which two builds may both have, so they get new
 * names. */
char *object_rename(const char *object, const char *symbol, GError **error) {
    const char *names = list_symbols(error, "--portability", "-g", object);
    char *copy = formatted("%s.renamed.o", object);
    command *rename =
        command_new("objcopy", object, copy, formatted("--redefine-sym=shark_solve=%s", symbol));
    for (char **line = split(names, "\n"); *line; line++) {
        const char *unique = first_match("^(\\S+) u ", *line);
        if (unique)
            command_add(rename, formatted("--redefine-sym=%s=%s.%s", unique, unique, symbol));
    }
    return names && run_tool(rename, error) ? copy : NULL;
}
