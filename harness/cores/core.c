#include "cores/core.h"

#include "build/cache.h"
#include "cores/object.h"
#include "cores/stock.h"
#include "os/console.h"
#include "os/parts.h"

#include <string.h>

struct core {
    core_choice *choice;
    bool comes_built, has_large_data;
    core_flags flags;
    cache *built;
    GHashTable *objects; /* those that are ready: from each path to its digest, or to NULL */
    bool warned;
};

static const char *const driver_names[DRIVERS] = {"probe", "libfuzzer", "afl", "debug", "core"};

static bool check_choice(const core_choice *choice, GError **error) {
    if (choice->compiler && !matches("\\A(gcc|clang)\\z", choice->compiler))
        return refuse(error, "--compiler takes gcc or clang, not '%s'", choice->compiler);
    for (char **source = choice->sources; *source; source++)
        if (!g_file_test(*source, G_FILE_TEST_IS_REGULAR))
            return refuse(error, "no such core: %s", *source);
    return true;
}

/* A report's commands must work on another machine, and its stacks name the files as these do. */
static core_choice *with_relative_paths(const core_choice *given) {
    core_choice *choice = g_memdup2(given, sizeof *given);
    g_autofree char *stock = stock_source();
    char **sources = given->sources ? given->sources : (char *[]){stock, NULL};
    choice->sources = g_new0(char *, g_strv_length(sources) + 1);
    for (int i = 0; sources[i]; i++)
        choice->sources[i] = relative_path(sources[i]);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *escaped = g_regex_escape_string(here, -1);
    g_autofree char *pattern =
        g_strdup_printf("(?<![^\\s'\"])(-[IL]|-isystem|-iquote)?\\K%s(?![^/\\s'\"])", escaped);
    choice->cflags = given->cflags ? replace_all(pattern, given->cflags, ".") : NULL;
    return choice;
}

core *core_open(const core_choice *given, GError **error) {
    g_autoptr(core) self = g_new0(core, 1);
    const core_choice *choice = self->choice = with_relative_paths(given);
    self->warned = choice->throwaway;
    self->objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!check_choice(choice, error) || !core_flags_parse(&self->flags, choice->cflags, error))
        return NULL;
    self->comes_built = !choice->throwaway && is_stock(choice->sources) && !self->flags.compiling &&
                        !self->flags.archives && !choice->compiler && stock_comes_built();
    if (self->comes_built)
        return g_steal_pointer(&self);
    self->built = cache_open(!choice->throwaway, error);
    return self->built ? g_steal_pointer(&self) : NULL;
}

void core_free(core *self) {
    if (!self)
        return;
    cache_close(self->built);
    core_flags_clear(&self->flags);
    g_hash_table_unref(self->objects);
    g_strfreev(self->choice->sources);
    g_free((char *)self->choice->cflags);
    g_free(self->choice);
    g_free(self);
}

const core_choice *core_choice_of(const core *self) {
    return self->choice;
}

bool core_has_build(const core *self, build_kind build) {
    const char *only = self->choice->compiler;
    return !only || build == BUILD_ADDRESS || g_str_equal(only, builds[build].compiler);
}

char *options_for_core(const core_choice *choice) {
    GString *words = g_string_new(NULL);
    const char *const others[][2] = {{" --cflags", choice->cflags},
                                     {" --compiler", choice->compiler}};
    if (choice->timeout > 0)
        g_string_append_printf(words, " --timeout %g", choice->timeout);
    for (char **source = choice->sources; !is_stock(choice->sources) && *source; source++)
        append_word(g_string_append(words, " --core"), *source);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        if (others[i][1] && *others[i][1])
            append_word(g_string_append(words, others[i][0]), others[i][1]);
    return g_string_free(words, false);
}

char *core_title(const core *self) {
    char **sources = self->choice->sources;
    return is_stock(sources) ? g_strdup("the stock core") : g_strjoinv(", ", sources);
}

const char *core_clang(const core *self) {
    return self->comes_built ? SHARKFUZZ_STOCK_CLANG : "clang";
}

bool core_comes_built(const core *self) {
    return self->comes_built;
}

char *core_program_name(core_driver driver, build_kind build) {
    return g_strdup_printf("%s-%s%s", driver_names[driver], builds[build].name,
                           driver == DRIVER_NONE ? ".o" : "");
}

static object_recipe recipe_for(const core *self, core_driver driver, build_kind build) {
    return (object_recipe){self->choice, &self->flags, driver, build, self->has_large_data};
}

compiler *core_compiler(const core *self, build_kind build, const char *source, GError **error) {
    object_recipe recipe = recipe_for(self, DRIVER_PROBE, build);
    return object_compiler(&recipe, is_cpp_source(source), error);
}

/* The warnings are kept beside the object, so that a cached build shows them too. */
static bool make_object(core *self, const object_recipe *recipe, const char *path, GError **error) {
    g_autofree char *digest = NULL;
    if (!self->choice->throwaway && !object_digest(recipe, &digest, error))
        return false;
    g_autofree char *log = g_strconcat(path, ".log", NULL);
    g_autofree char *warnings = NULL;
    if (cache_fetch(self->built, digest, log) && cache_fetch(self->built, digest, path)) {
        g_file_get_contents(log, &warnings, NULL, NULL);
    } else {
        warnings = object_build(recipe, path, error);
        if (!warnings || !write_file(log, warnings, error))
            return false;
        cache_store(self->built, digest, path);
        cache_store(self->built, digest, log);
    }
    if (!self->warned && warnings && *warnings)
        note("%.8000s", g_strchomp(warnings));
    self->warned = true;
    g_hash_table_insert(self->objects, g_strdup(path), g_steal_pointer(&digest));
    return true;
}

/* --compiler helps only if the other compiler does build the core. */
static void suggest_other_compiler(const core *self, object_recipe failed, GError **error) {
    object_recipe other = failed;
    other.driver = DRIVER_PROBE;
    other.build = failed.build == BUILD_GCC ? BUILD_CLANG : BUILD_GCC;
    g_autofree char *path = cache_work_path(self->built, "other-compiler.o");
    g_autofree char *warnings = object_build(&other, path, NULL);
    if (!warnings)
        return;
    const char *name = builds[other.build].compiler;
    g_autoptr(GError) cause = g_steal_pointer(error);
    refuse(error, "%s\nIf the core is meant for %s alone, say so with --compiler %s.",
           cause->message, name, name);
}

/* The probe and libFuzzer share an object. */
static char *find_object(core *self, object_recipe recipe, GError **error) {
    const char *variant = "core";
    if (recipe.driver == DRIVER_AFL || recipe.driver == DRIVER_DEBUG)
        variant = driver_names[recipe.driver];
    g_autofree char *name = g_strdup_printf("%s-%s%s.o", variant, builds[recipe.build].name,
                                            self->has_large_data ? "-large" : "");
    g_autofree char *path = cache_work_path(self->built, name);
    if (g_hash_table_contains(self->objects, path) || make_object(self, &recipe, path, error))
        return g_steal_pointer(&path);
    bool is_first = recipe.build == BUILD_ADDRESS && !self->warned;
    /* clang links every program, whichever compiler builds the core. */
    bool may_help = !self->choice->compiler && !self->choice->throwaway &&
                    require_program("clang", "clang", NULL);
    if (error && *error && may_help && (recipe.build == BUILD_GCC || is_first))
        suggest_other_compiler(self, recipe, error);
    return NULL;
}

static bool is_engine(core_driver driver) {
    return driver == DRIVER_LIBFUZZER || driver == DRIVER_AFL;
}

static GStrv driver_files(core_driver driver, build_kind build) {
    g_autofree char *name = g_strconcat(driver_names[is_engine(driver) ? driver : DRIVER_PROBE],
                                        build == BUILD_MEMORY ? "-memory" : "", NULL);
    g_autofree char *edges = g_strconcat(name, "-edges", NULL);
    GStrv files = g_new0(char *, 3);
    files[0] = driver_path(name);
    files[1] = is_engine(driver) ? driver_path(edges) : NULL;
    return files;
}

/* One build of the core in a program, and the name that its shark_solve has there. */
typedef struct {
    build_kind build;
    const char *symbol;
    char *object; /* or NULL if the program lacks it */
} linked_build;

enum { MOST_LINKED_BUILDS = 4 };

static bool link_builds(core *self, core_driver driver, const linked_build parts[],
                        const char *path, GError **error) {
    g_auto(GStrv) inputs = driver_files(driver, parts->build);
    for (int i = 0; i < MOST_LINKED_BUILDS; i++) {
        if (!parts[i].object)
            continue;
        g_autofree char *renamed = g_strdup_printf("%s.%d.o", path, i);
        if (is_engine(driver) && !object_rename(parts[i].object, parts[i].symbol, renamed, error))
            return false;
        append_to_list(&inputs, is_engine(driver) ? renamed : parts[i].object);
    }
    if (is_engine(driver))
        append_to_list(&inputs, "-fsanitize=fuzzer");
    for (char **flag = self->flags.linking; flag && *flag; flag++)
        append_to_list(&inputs, *flag);
    bool any_cpp = false;
    for (char **source = self->choice->sources; *source; source++)
        any_cpp |= is_cpp_source(*source);
    g_autoptr(compiler) linker =
        compiler_new(driver == DRIVER_AFL ? "afl-clang-fast" : NULL, parts->build, any_cpp, error);
    return linker && link_program(linker, (const char *const *)inputs, path, error);
}

static bool link_unless_cached(core *self, core_driver driver, const linked_build parts[],
                               const char *path, GError **error) {
    g_autoptr(GChecksum) key = cache_key_new();
    bool is_known = true;
    for (int i = 0; i < MOST_LINKED_BUILDS; i++) {
        const char *digest =
            parts[i].object ? g_hash_table_lookup(self->objects, parts[i].object) : "";
        cache_key_add_text(key, digest ? digest : "");
        is_known &= digest != NULL;
    }
    g_auto(GStrv) drivers = driver_files(driver, parts->build);
    for (char **file = drivers; *file; file++)
        cache_key_add_file(key, *file);
    const char *digest = is_known ? g_checksum_get_string(key) : NULL;
    if (cache_fetch(self->built, digest, path))
        return true;
    if (!link_builds(self, driver, parts, path, error))
        return false;
    cache_store(self->built, digest, path);
    return true;
}

/* The names are those that fuzz/plan.c calls. */
static char *build_program(core *self, core_driver driver, build_kind build, GError **error) {
    if (driver == DRIVER_NONE)
        return find_object(self, recipe_for(self, driver, build), error);
    linked_build parts[MOST_LINKED_BUILDS] = {{build, "shark_solve_sanitized"},
                                              {BUILD_GCC, "shark_solve_gcc"},
                                              {BUILD_CLANG, "shark_solve_clang"},
                                              {BUILD_INSTRUMENTED, "shark_solve_with_sites"}};
    g_autofree char *name = core_program_name(driver, build);
    g_autofree char *path = cache_work_path(self->built, name);
    bool built = true;
    for (int i = 0; built && !exists(path) && i < (is_engine(driver) ? MOST_LINKED_BUILDS : 1);
         i++) {
        if (i > 0 && !core_has_build(self, parts[i].build))
            continue;
        parts[i].object =
            find_object(self, recipe_for(self, i ? DRIVER_PROBE : driver, parts[i].build), error);
        built = parts[i].object != NULL;
    }
    built = built && (exists(path) || link_unless_cached(self, driver, parts, path, error));
    for (int i = 0; i < MOST_LINKED_BUILDS; i++)
        g_free(parts[i].object);
    return built ? g_steal_pointer(&path) : NULL;
}

static char *installed_program(core_driver driver, build_kind build, GError **error) {
    g_autofree char *name = core_program_name(driver, build);
    g_autofree char *path = tool_path(name);
    if (exists(path))
        return g_steal_pointer(&path);
    refuse(error, "%s is missing: install %s, then build and install sharkfuzz again", path,
           driver == DRIVER_AFL ? "afl++" : "gcc, clang and libclang-rt-dev");
    return NULL;
}

char *core_program(core *self, core_driver driver, build_kind build, GError **error) {
    if (self->comes_built)
        return installed_program(driver, build, error);
    g_autoptr(GError) problem = NULL;
    char *program = build_program(self, driver, build, &problem);
    /* Four copies of a core's tables may be too much for 32-bit addresses. Only x86-64 has a code
     * model for that, so the first error is the one to tell. */
    if (problem && is_engine(driver) &&
        matches("relocation (truncated|overflow)|failed to convert GOTPCREL", problem->message)) {
        self->has_large_data = true;
        program = build_program(self, driver, build, NULL);
        self->has_large_data = false;
    }
    if (problem && !program)
        refuse(error, "cannot build the core:\n%s", problem->message);
    return program;
}
