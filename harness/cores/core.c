#include "cores/core.h"

#include "build/cache.h"
#include "cores/object.h"
#include "os/console.h"
#include "os/parts.h"

struct core {
    const core_choice *choice;
    core_flags flags;
    cache *built;
    GHashTable *objects; /* those that are ready: from each path to its digest, or to NULL */
    bool warned;
};

static const char *const driver_names[DRIVERS] = {"probe", "libfuzzer", "afl", "debug", "core"};

static bool check_choice(const core_choice *choice, GError **error) {
    if (!choice->sources && choice->cflags)
        return refuse(error, "--cflags needs a --core to compile");
    for (char **source = choice->sources; source && *source; source++)
        if (!g_file_test(*source, G_FILE_TEST_IS_REGULAR))
            return refuse(error, "no such core: %s", *source);
    return !choice->sources || require_program("clang", "clang", error);
}

core *core_open(const core_choice *choice, GError **error) {
    g_autoptr(core) self = g_new0(core, 1);
    self->choice = choice;
    self->warned = choice->throwaway;
    self->objects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!check_choice(choice, error) || !core_flags_parse(&self->flags, choice->cflags, error))
        return NULL;
    if (choice->sources) {
        self->built = cache_open(!choice->throwaway, error);
        if (!self->built)
            return NULL;
    }
    return g_steal_pointer(&self);
}

void core_free(core *self) {
    if (!self)
        return;
    cache_close(self->built);
    core_flags_clear(&self->flags);
    g_hash_table_unref(self->objects);
    g_free(self);
}

const core_choice *core_choice_of(const core *self) {
    return self->choice;
}

const char *core_clang(const core *self) {
    return self->choice->sources ? "clang" : SHARKFUZZ_STOCK_CLANG;
}

char **core_sources(const core *self) {
    char *stock[] = {"core/solve.c", NULL};
    return g_strdupv(self->choice->sources ? self->choice->sources : stock);
}

char *core_program_name(core_driver driver, build_kind build) {
    return g_strdup_printf("%s-%s%s", driver_names[driver], builds[build].name,
                           driver == DRIVER_NONE ? ".o" : "");
}

compiler *core_compiler(const core *self, const char *source, GError **error) {
    object_recipe recipe = {self->choice->sources, &self->flags, DRIVER_PROBE, usual_build(self)};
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

/* The probe and libFuzzer share an object. */
static char *find_object(core *self, const object_recipe *recipe, GError **error) {
    const char *variant = "core";
    if (recipe->driver == DRIVER_AFL || recipe->driver == DRIVER_DEBUG)
        variant = driver_names[recipe->driver];
    g_autofree char *name = g_strdup_printf("%s-%s.o", variant, builds[recipe->build].name);
    g_autofree char *path = cache_work_path(self->built, name);
    if (!g_hash_table_contains(self->objects, path) && !make_object(self, recipe, path, error))
        return NULL;
    return g_steal_pointer(&path);
}

static GStrv driver_files(const object_recipe *recipe) {
    bool is_engine = recipe->driver == DRIVER_LIBFUZZER || recipe->driver == DRIVER_AFL;
    g_autofree char *name = g_strconcat(driver_names[is_engine ? recipe->driver : DRIVER_PROBE],
                                        recipe->build == BUILD_MEMORY ? "-memory" : "", NULL);
    g_autofree char *edges = g_strconcat(name, "-edges", NULL);
    GStrv files = g_new0(char *, 3);
    files[0] = driver_path(name);
    files[1] = is_engine ? driver_path(edges) : NULL;
    return files;
}

static bool link_with_driver(core *self, const object_recipe *recipe, const char *object,
                             const char *path, GError **error) {
    bool any_cpp = false;
    for (char **source = self->choice->sources; *source; source++)
        any_cpp |= is_cpp_source(*source);
    const char *name = recipe->driver == DRIVER_AFL ? "afl-clang-fast" : NULL;
    g_autoptr(compiler) linker = compiler_new(name, recipe->build, any_cpp, error);
    if (!linker)
        return false;

    const char *of_object = g_hash_table_lookup(self->objects, object);
    g_autoptr(GChecksum) key = cache_key_new();
    cache_key_add_text(key, of_object ? of_object : "");
    g_auto(GStrv) inputs = driver_files(recipe);
    for (char **file = inputs; *file; file++)
        cache_key_add_file(key, *file);
    const char *digest = of_object ? g_checksum_get_string(key) : NULL;
    if (cache_fetch(self->built, digest, path))
        return true;

    append_to_list(&inputs, object);
    if (recipe->driver == DRIVER_LIBFUZZER || recipe->driver == DRIVER_AFL)
        append_to_list(&inputs, "-fsanitize=fuzzer");
    for (char **flag = self->flags.linking; flag && *flag; flag++)
        append_to_list(&inputs, *flag);
    if (!link_program(linker, (const char *const *)inputs, path, error))
        return false;
    cache_store(self->built, digest, path);
    return true;
}

static char *build_program(core *self, core_driver driver, build_kind build, GError **error) {
    object_recipe recipe = {self->choice->sources, &self->flags, driver, build};
    g_autofree char *name = core_program_name(driver, build);
    g_autofree char *path = cache_work_path(self->built, name);
    g_autofree char *object = find_object(self, &recipe, error);
    if (!object)
        return NULL;
    if (!exists(path) && !link_with_driver(self, &recipe, object, path, error))
        return NULL;
    return g_steal_pointer(&path);
}

char *core_program(core *self, core_driver driver, build_kind build, GError **error) {
    if (self->choice->sources) {
        char *program = build_program(self, driver, build, error);
        if (!program)
            g_prefix_error(error, "cannot build the core:\n");
        return program;
    }
    g_autofree char *name = core_program_name(driver, build);
    g_autofree char *path = tool_path(name);
    if (exists(path))
        return g_steal_pointer(&path);
    refuse(error, "%s is missing: install %s, then run scripts/build", path,
           driver == DRIVER_AFL ? "afl++" : "gcc, clang and libclang-rt-dev");
    return NULL;
}
