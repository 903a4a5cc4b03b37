/* Each tool is one compile of the core's sources, and one link with a front that comes built. */
#include "subject/core.h"

#include "os/console.h"
#include "os/parts.h"
#include "subject/cache.h"
#include "subject/watch.h"

#include <errno.h>
#include <string.h>

struct core {
    const core_choice *choice;
    GStrv flags;
    cache built;
    char *watched_copy; /* "" if it cannot be made */
    bool warned;
};

#define ADDRESS "-fsanitize=address,undefined", "-fno-sanitize-recover=all"

static const struct {
    const char *name, *c, *cpp, *optimization;
    const char *flags[4]; /* for compiling and for linking */
} builds[CORE_BUILDS] = {
    [BUILD_ADDRESS] = {"address", "clang", "clang++", "-O1", {ADDRESS}},
    [BUILD_MEMORY] = {"memory", "clang", "clang++", "-O1", {"-fsanitize=memory"}},
    [BUILD_GCC] = {"gcc", "gcc", "g++", "-O2", {NULL}},
    [BUILD_CLANG] = {"clang", "clang", "clang++", "-O2", {NULL}},
    [BUILD_COVERAGE] =
        {"coverage", "clang", "clang++", "-O0", {"-fprofile-instr-generate", "-fcoverage-mapping"}},
};

static const char *const front_names[CORE_FRONTS] = {"probe", "libfuzzer", "afl", "debug",
                                                     "survey"};

core *core_open(const core_choice *choice, GError **error) {
    g_autoptr(core) self = g_new0(core, 1);
    self->choice = choice;
    self->warned = choice->throwaway;
    if (!choice->sources && choice->cflags && !refuse(error, "--cflags needs a --core to compile"))
        return NULL;
    for (char **source = choice->sources; source && *source; source++)
        if (!g_file_test(*source, G_FILE_TEST_IS_REGULAR) &&
            !refuse(error, "no such core: %s", *source))
            return NULL;
    if (choice->cflags && choice->cflags[strspn(choice->cflags, " \t\n")] &&
        !g_shell_parse_argv(choice->cflags, NULL, &self->flags, error))
        return NULL;
    if (choice->sources && !(require_program("clang", "clang", error) &&
                             cache_open(&self->built, !choice->throwaway, error)))
        return NULL;
    return g_steal_pointer(&self);
}

void core_free(core *self) {
    if (!self)
        return;
    cache_close(&self->built);
    g_strfreev(self->flags);
    g_free(self->watched_copy);
    g_free(self);
}

const core_choice *core_choice_of(const core *self) {
    return self->choice;
}

char *core_tool_name(core_front front, core_build build) {
    return g_strdup_printf("%s-%s", front_names[front], builds[build].name);
}

static bool is_cpp(const char *source) {
    return g_regex_match_simple("\\.(C|(?i:cc|cpp|cxx|c\\+\\+))$", source, G_REGEX_RAW, 0);
}

static command *compiler_for(core_front front, core_build build, bool cpp, GError **error) {
    const char *name = cpp ? builds[build].cpp : builds[build].c;
    const char *package = build == BUILD_GCC ? name : "clang";
    if (front == FRONT_AFL)
        name = cpp ? "afl-clang-fast++" : "afl-clang-fast";
    if (!require_program(name, front == FRONT_AFL ? "afl++" : package, error))
        return NULL;
    command *compiler = command_new(name, "-g", "-fno-omit-frame-pointer", NULL);
    command_add_all(compiler, builds[build].flags);
    command_set(compiler, "AFL_QUIET", "1");
    return compiler;
}

/* Moves a finished file into the cache, with what its making printed beside it. */
static bool keep(const char *draft, const char *printed, const char *path, GError **error) {
    g_autofree char *log = g_strconcat(path, ".log", NULL);
    return printed && (!*printed || write_file(log, printed, error)) &&
           (rename(draft, path) == 0 ||
            refuse(error, "cannot write %s: %s", path, g_strerror(errno)));
}

/* Runs a step that writes `path`, unless the cache has that. */
static bool make(core *self, command *task, const char *path, GError **error) {
    if (cache_has(path))
        return true;
    g_autofree char *draft = g_build_filename(self->built.scratch, "draft", NULL);
    if (strcmp(task->words->pdata[0], "objcopy") != 0)
        command_add(task, "-o", NULL);
    command_add(task, draft, NULL);
    g_autofree char *printed = run_tool(task, error);
    return keep(draft, printed, path, error);
}

static void show_warnings(const char *object) {
    g_autofree char *log = g_strconcat(object, ".log", NULL);
    g_autofree char *printed = NULL;
    if (cache_has(log) && g_file_get_contents(log, &printed, NULL, NULL))
        note("%.8000s", g_strchomp(printed));
}

/* The compiler with all its flags, and no input. */
static command *compile_command(const core *self, bool cpp, core_front front, core_build build,
                                GError **error) {
    command *task = compiler_for(front, build, cpp, error);
    if (!task)
        return NULL;
    g_autofree char *headers = data_path("include");
    command_add(task, builds[build].optimization, "-Wall", cpp ? "-std=gnu++20" : "-std=gnu17",
                NULL);
    for (char **flag = self->flags; flag && *flag; flag++)
        if (!g_str_has_prefix(*flag, "-std=") || cpp == (strstr(*flag, "++") != NULL))
            command_add(task, *flag, NULL);
    if (build != BUILD_GCC)
        command_add(task, "-Qunused-arguments", NULL);
    if (front == FRONT_DEBUG && build <= BUILD_MEMORY)
        command_add(task, "-O0", NULL);
    command_add(task, "-isystem", headers, NULL);
    return task;
}

static char *compile(core *self, const char *source, core_front front, core_build build,
                     bool watched, GError **error) {
    const char *language = is_cpp(source) ? "c++" : "c";
    g_autoptr(command) task = compile_command(self, is_cpp(source), front, build, error);
    if (!task)
        return NULL;
    /* Tracing comparisons slows the core several times over, and a board has no magic numbers. */
    if (!watched && front != FRONT_AFL && front != FRONT_DEBUG && build <= BUILD_MEMORY)
        command_add(task, "-fsanitize-coverage=inline-8bit-counters,pc-table", NULL);
    /* A climb spends its time in this copy, and ASan sees nearly all that these checks would. */
    if (watched)
        command_add(task, "-O2", "-fno-sanitize=null,alignment,pointer-overflow,object-size", NULL);
    g_autofree char *path = g_strconcat(strchr("-@", source[0]) ? "./" : "", source, NULL);

    /* The preprocessed text stands for the source and every header. */
    g_autoptr(command) expand = command_copy(task);
    command_add(expand, "-E", "-x", language, path, NULL);
    g_autofree char *content = run_tool(expand, error);
    if (!content)
        return NULL;
    g_autofree char *object =
        cache_path(&self->built, task, content, watched ? "sites.o" : "core.o");
    if (watched && !cache_has(object)) {
        g_autofree char *draft = g_build_filename(self->built.scratch, "draft", NULL);
        g_autofree char *printed = compile_watched(task, language, path, draft, error);
        if (!keep(draft, printed, object, error))
            return NULL;
    }
    command_add(task, "-c", "-x", language, path, NULL);
    return make(self, task, object, error) ? g_steal_pointer(&object) : NULL;
}

/* The second copy of the core, with sites, and with no name but shark_solve_watched. */
static char *build_watched_copy(core *self, GError **error) {
    g_autoptr(command) join = command_new("ld", "-r", "--force-group-allocation", NULL);
    for (char **source = self->choice->sources; *source; source++) {
        g_autofree char *object = compile(self, *source, FRONT_PROBE, BUILD_ADDRESS, true, error);
        if (!object)
            return NULL;
        command_add(join, object, NULL);
    }
    g_autofree char *joined = cache_path(&self->built, join, "", "joined.o");
    g_autoptr(command) hide =
        command_new("objcopy", "--redefine-sym=shark_solve=shark_solve_watched",
                    "--keep-global-symbol=shark_solve_watched", joined, NULL);
    g_autofree char *copy = cache_path(&self->built, hide, "", "watched.o");
    return make(self, join, joined, error) && make(self, hide, copy, error) ? g_steal_pointer(&copy)
                                                                            : NULL;
}

static void add_watched_copy(core *self, command *link) {
    g_autoptr(GError) problem = NULL;
    if (!self->watched_copy && !(self->watched_copy = build_watched_copy(self, &problem)))
        self->watched_copy = g_strdup("");
    if (problem && !interrupted())
        note("warning: the search cannot follow the core's own numbers: %.500s", problem->message);
    if (*self->watched_copy)
        command_add(link, self->watched_copy, NULL);
}

static char *build_tool(core *self, core_front front, core_build build, GError **error) {
    bool any_cpp = false;
    for (char **source = self->choice->sources; *source; source++)
        any_cpp |= is_cpp(*source);
    g_autoptr(command) link = compiler_for(front, build, any_cpp, error);
    for (char **source = self->choice->sources; link && *source; source++) {
        g_autofree char *object = compile(self, *source, front, build, false, error);
        if (!object)
            return NULL;
        if (!self->warned)
            show_warnings(object);
        command_add(link, object, NULL);
    }
    if (!link)
        return NULL;
    self->warned = true;
    g_autofree char *parts = tool_path("fronts");
    const char *variant = build == BUILD_MEMORY ? "-memory" : "";
    bool engine = front == FRONT_LIBFUZZER || front == FRONT_AFL;
    command_add_printf(link, "%s/%s%s.o", parts, front_names[engine ? front : FRONT_PROBE],
                       variant);
    if (engine) {
        command_add_printf(link, "%s/%s%s-signals.o", parts, front_names[front], variant);
        command_add(link, "-fsanitize=fuzzer", NULL);
    }
    /* MSan would take a site's reading of an unset value for the core's own. */
    if ((engine || front == FRONT_SURVEY) && build == BUILD_ADDRESS)
        add_watched_copy(self, link);
    command_add_all(link, (const char *const *)self->flags);
    command_add(link, "-w", "-lm", NULL);
    g_autofree char *name = core_tool_name(front, build);
    g_autofree char *tool = cache_path(&self->built, link, "", name);
    return make(self, link, tool, error) ? g_steal_pointer(&tool) : NULL;
}

char *core_tool(core *self, core_front front, core_build build, GError **error) {
    if (self->choice->sources) {
        char *tool = build_tool(self, front, build, error);
        if (!tool)
            g_prefix_error(error, "cannot build the core:\n");
        return tool;
    }
    g_autofree char *name = core_tool_name(front, build);
    g_autofree char *path = tool_path(name);
    if (exists(path))
        return g_steal_pointer(&path);
    refuse(error, "%s is missing: install %s, then run scripts/build", path,
           front == FRONT_AFL ? "afl++" : "gcc, clang and libclang-rt-dev");
    return NULL;
}
