/* Links the builds of a core with a driver, unless the cache has that program. */
#include "cores/object.h"

static const char *const driver_names[DRIVERS] = {"probe", "libfuzzer", "afl", "debug", "core"};

/* This is one build of the core in a program. In a target, its shark_solve is named `symbol`. */
typedef struct {
    core_driver driver;
    build_kind build;
    const char *symbol;
} part;

enum { MOST_PARTS = 4 };

typedef struct {
    GStrv drivers;
    part parts[MOST_PARTS + 1]; /* The one after the last has no symbol. */
    bool is_target;
} recipe;

char *core_program_name(core_driver driver, build_kind build) {
    return formatted("%s-%s%s", driver_names[driver], builds[build].name,
                     driver == DRIVER_NONE ? ".o" : "");
}

static recipe recipe_for(const core *self, core_driver driver, build_kind build) {
    /* These are the names that fuzz/plan.c calls. */
    static const part others[] = {{DRIVER_NONE, BUILD_GCC, "shark_solve_gcc"},
                                  {DRIVER_NONE, BUILD_CLANG, "shark_solve_clang"},
                                  {DRIVER_NONE, BUILD_INSTRUMENTED, "shark_solve_with_sites"}};
    /* The probe and libFuzzer share an object. */
    bool has_own_object = driver == DRIVER_AFL || driver == DRIVER_DEBUG;
    recipe made = {
        .parts = {{has_own_object ? driver : DRIVER_NONE, build, "shark_solve_sanitized"}}};
    made.is_target = driver == DRIVER_LIBFUZZER || driver == DRIVER_AFL;
    const char *name = formatted("%s%s", driver_names[made.is_target ? driver : DRIVER_PROBE],
                                 build == BUILD_MEMORY ? "-memory" : "");
    made.drivers =
        concatenate(NULL, WORDS(driver_path(name),
                                made.is_target ? driver_path(formatted("%s-edges", name)) : NULL));
    for (size_t i = 0, count = 1; made.is_target && i < G_N_ELEMENTS(others); i++)
        if (core_has_build(self, others[i].build))
            made.parts[count++] = others[i];
    return made;
}

static char *object_path(const core *self, const part *which) {
    return formatted("%s/%s-%s%s.o", self->folder, driver_names[which->driver],
                     builds[which->build].name, self->has_large_data ? "-large" : "");
}

/* Returns a digest of all that goes into an object, or NULL if that cannot be known. */
static const char *digest_of_inputs(const core *self, const part *which) {
    LOCAL_ARENA;
    const char *name = g_intern_string(object_path(self, which));
    if (g_hash_table_contains(self->digests, name))
        return g_hash_table_lookup(self->digests, name);
    GString *inputs = new_string(file_stamp(tool_path("clang-with-sites")));
    g_string_append(inputs, file_stamp(tool_path("hooks.bc")));
    for (char **source = self->sources; *source; source++) {
        const compiler *tool = core_compiler(self, which->driver, which->build, *source, NULL);
        const char *text = preprocess(tool, *source, NULL);
        /* The assembler can take in files too. */
        if (!text || strstr(text, "incbin") || strstr(text, ".include"))
            return NULL;
        GStrv words = tool->flags->words;
        append(inputs, "%s%s\n%s", file_stamp(require_program(*words, "", NULL)),
               joined(words, "\n"), text);
    }
    const char *digest = sha256_of(inputs->str, -1);
    g_hash_table_insert(self->digests, (char *)name, (char *)g_intern_string(digest));
    return g_intern_string(digest);
}

static const char *cache_key(const core *self, const recipe *wanted) {
    GString *key = new_string(NULL);
    for (char **driver = wanted->drivers; *driver; driver++)
        g_string_append(key, file_stamp(*driver));
    for (const part *next = wanted->parts; next->symbol; next++) {
        const char *digest = self->digests ? digest_of_inputs(self, next) : NULL;
        if (!digest)
            return NULL;
        g_string_append(key, digest);
    }
    return key->str;
}

/* --compiler helps only if the other compiler does build the core. Clang links every program. */
static void suggest_other_compiler(const core *self, build_kind failed, GError **error) {
    build_kind other = failed == BUILD_GCC ? BUILD_CLANG : BUILD_GCC;
    bool may_help = (failed == BUILD_GCC || (failed == BUILD_ADDRESS && !self->has_warned)) &&
                    !self->compiler && !self->throwaway;
    if (!may_help || !error || !require_program("clang", "clang", NULL) ||
        !object_build(self, DRIVER_NONE, other, join_path(self->folder, "other-compiler.o"), NULL))
        return;
    g_autoptr(GError) cause = g_steal_pointer(error);
    refuse(error, "%s\nIf the core is meant for %s alone, say so with --compiler %s.",
           cause->message, builds[other].compiler, builds[other].compiler);
}

/* Returns the compiler's warnings on the first part. */
static const char *make_program(core *self, core_driver driver, const recipe *wanted,
                                const char *path, GError **error) {
    const char *first_warnings = "";
    GStrv inputs = wanted->drivers;
    for (const part *next = wanted->parts; next->symbol; next++) {
        const char *object = object_path(self, next);
        const char *warnings =
            exists(object) ? "" : object_build(self, next->driver, next->build, object, error);
        if (!warnings)
            suggest_other_compiler(self, next->build, error);
        else if (wanted->is_target)
            object = object_rename(object, next->symbol, error);
        if (!warnings || !object)
            return NULL;
        first_warnings = next == wanted->parts ? warnings : first_warnings;
        append_word(&inputs, object);
    }
    inputs = concatenate(inputs, WORDS(wanted->is_target ? "-fsanitize=fuzzer" : NULL));
    inputs = concatenate(inputs, (const char **)self->flags.linking);
    bool any_cpp = false;
    for (char **source = self->sources; *source; source++)
        any_cpp |= is_cpp_source(*source);
    build_kind build = wanted->parts->build;
    const char *linker = driver == DRIVER_AFL ? "afl-clang-fast" : builds[build].compiler;
    bool is_made =
        driver == DRIVER_NONE || link_program(compiler_new(linker, build, any_cpp, error),
                                              (const char **)inputs, path, error);
    return is_made ? first_warnings : NULL;
}

/* The warnings are cached too, so that a run which builds nothing still shows them. */
static bool fetch_or_make(core *self, core_driver driver, build_kind build, const char *path,
                          GError **error) {
    LOCAL_ARENA;
    recipe wanted = recipe_for(self, driver, build);
    const char *key = cache_key(self, &wanted);
    const char *log = formatted("%s.log", path);
    if (!cache_fetch(key, log) || !cache_fetch(key, path)) {
        const char *warnings = make_program(self, driver, &wanted, path, error);
        if (!warnings || !write_file(log, warnings, error))
            return false;
        cache_store(key, path);
        cache_store(key, log);
    }
    if (!self->has_warned && *read_text(log))
        note("%.8000s", g_strchomp(read_text(log)));
    self->has_warned = true;
    return true;
}

char *core_program(core *self, core_driver driver, build_kind build, GError **error) {
    char *path = join_path(self->folder, core_program_name(driver, build));
    g_autoptr(GError) problem = NULL;
    if (!exists(path) && self->is_prebuilt)
        return refuse_with_null(
            error, "%s is missing: install %s, then build and install sharkfuzz again", path,
            driver == DRIVER_AFL ? "afl++" : "gcc, clang and libclang-rt-dev");
    if (exists(path) || fetch_or_make(self, driver, build, path, &problem))
        return path;
    /* Four copies of a core's tables may be too much for 32-bit addresses. Only x86-64 has a code
     * model for that, so the first error is the one to tell. */
    self->has_large_data =
        recipe_for(self, driver, build).is_target &&
        matches("relocation (truncated|overflow)|failed to convert GOTPCREL", problem->message);
    bool is_made = self->has_large_data && fetch_or_make(self, driver, build, path, NULL);
    self->has_large_data = false;
    if (!is_made && problem)
        refuse(error, "cannot build the core:\n%s", problem->message);
    return is_made ? path : NULL;
}
