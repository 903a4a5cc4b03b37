#include "cores/object.h"

/* A report's commands must work on another machine, and its stacks name the files as these do. */
static void make_paths_relative(core *self) {
    self->sources = concatenate(self->sources,
                                self->sources ? NULL : WORDS(real_path(data_path(DEFAULT_CORE))));
    for (char **source = self->sources; *source; source++)
        *source = relative_path(*source);
    const char *here = as_pattern(arena_text(g_get_current_dir()));
    const char *pattern =
        formatted("(?<![^\\s'\"])(-[IL]|-isystem|-iquote)?\\K%s(?![^/\\s'\"])", here);
    self->cflags = self->cflags ? replace_all(pattern, self->cflags, ".") : NULL;
}

/* In a checkout any header may have changed, so there the compiler is always asked. */
static bool is_prebuilt(const core *self) {
    return self->is_default && !self->throwaway && !self->flags.compiling &&
           !self->flags.archives && !self->compiler && is_installed() &&
           g_str_equal(read_text(*self->sources), read_text(tool_path("built-from.c")));
}

core *core_open(core chosen, GError **error) {
    core *self = COPY(&chosen);
    self->has_warned = chosen.throwaway;
    make_paths_relative(self);
    for (char **source = self->sources; *source; source++)
        if (!is_regular(*source))
            return refuse_with_null(error, "no such core: %s", *source);
    if (!core_flags_parse(&self->flags, self->cflags, error))
        return NULL;
    self->is_default = !self->sources[1] && is_within(*self->sources, data_path(DEFAULT_CORE));
    self->is_prebuilt = is_prebuilt(self);
    self->clang = self->is_prebuilt ? SHARKFUZZ_CLANG : "clang";
    self->folder = self->is_prebuilt ? tool_path("") : NULL;
    if (!self->folder && !self->throwaway) {
        self->folder = cache_open();
        self->digests = self->folder && !self->flags.name_files ? new_table() : NULL;
    }
    if (!self->folder)
        self->folder = scratch_folder(error);
    return self->folder ? self : NULL;
}

bool core_has_build(const core *self, build_kind build) {
    return !self->compiler || build == BUILD_ADDRESS ||
           g_str_equal(self->compiler, builds[build].compiler);
}

const char *find_entry_point(const core *self) {
    for (char **source = self->sources; *source; source++) {
        const char *before =
            first_match("\\A((?s:.*?)\\bshark_solve)\\s*\\([^;{]*{", read_text(*source));
        if (before)
            return interned("%s:%u", *source, g_strv_length(split(before, "\n")));
    }
    return interned("%s:1", *self->sources);
}

GStrv options_for_core(const core *self) {
    GStrv words = concatenate(NULL, NULL);
    if (self->timeout > 0)
        words = concatenate(words, WORDS("--timeout", formatted("%g", self->timeout)));
    for (char **source = self->sources; !self->is_default && *source; source++)
        words = concatenate(words, WORDS("--core", *source));
    if (self->cflags && *self->cflags)
        words = concatenate(words, WORDS("--cflags", self->cflags));
    return self->compiler ? concatenate(words, WORDS("--compiler", self->compiler)) : words;
}
