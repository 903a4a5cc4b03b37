/* The table of languages, and how the simpler ones are built. */
#include "programs/language.h"

#include "os/parts.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static bool run_step(const program *self, const char *const words[], GError **error) {
    g_autoptr(command) task = command_beside_copy(self, words);
    return run_quietly(task, error);
}

static bool build_as_listed(program *self, GError **error) {
    self->builds->cold = command_beside_copy(self, self->language->run);
    return run_step(self, self->language->compile, error);
}

/* Go cannot build without a cache. The user's own spares it compiling its library again. */
static bool build_go(program *self, GError **error) {
    g_autoptr(command) task = command_beside_copy(self, self->language->compile);
    g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "go-build", NULL);
    g_autofree char *own = g_build_filename(self->folder, "go", NULL);
    bool writable =
        g_path_is_absolute(usual) && make_folders(usual, NULL) && access(usual, W_OK) == 0;
    command_set(task, "GOCACHE", writable ? usual : own);
    command_set(task, "GOPATH", own);
    self->builds->cold = command_beside_copy(self, self->language->run);
    return run_quietly(task, error);
}

static bool build_python(program *self, GError **error) {
    g_autofree char *runner = data_path("runners/warm.py");
    /* This checks the syntax, and looks past a pyenv shim, which is slower than the run itself. */
    g_autoptr(command) check = command_new(self->language->tool, NULL);
    g_autofree char *copy = g_build_filename(self->folder, self->file, NULL);
    command_add(check, runner, "--check", copy, NULL);
    g_autofree char *python = last_line_of(check, error);
    if (!python)
        return false;
    self->builds->cold =
        command_beside_copy(self, (const char *[]){python, "-X", "faulthandler", copy, NULL});
    self->builds->warm = command_beside_copy(self, (const char *[]){python, runner, copy, NULL});
    return true;
}

static bool passes_node_check(program *self, const char *node, GError **error) {
    g_autofree char *copy = g_build_filename(self->folder, self->file, NULL);
    return write_file(copy, self->copy->code->str, error) &&
           run_step(self, (const char *[]){node, "--check", self->file, NULL}, error);
}

static bool build_javascript(program *self, GError **error) {
    const char *node = require_program("node", "nodejs", NULL) ? "node" : "nodejs";
    g_autoptr(GError) as_script = NULL;
    if (!require_program(node, "nodejs", error))
        return false;
    if (!passes_node_check(self, node, &as_script)) {
        self->file = "solution.mjs";
        if (!passes_node_check(self, node, NULL)) {
            self->file = self->language->file;
            return refuse(error, "%s", as_script->message);
        }
    }
    g_autofree char *runner = data_path("runners/warm.js");
    self->builds->cold = command_beside_copy(
        self, (const char *[]){node, "--stack-size=65536", "--trace-sigint", self->file, NULL});
    /* A module is loaded only once in a process. */
    if (!as_script)
        self->builds->warm = command_beside_copy(
            self, (const char *[]){node, "--stack-size=65536", runner, self->file, NULL});
    return true;
}

#define NATIVE .limits = {2, 0.02, 512}, .build = build_native, .native = true
#define PYTHON                                                                                     \
    .file = "solution.py", .build = build_python, .stuck_signal = SIGABRT,                         \
    .seed_variable = "PYTHONHASHSEED", .hash_comments = true

/* The time limits are the judge's: 2 s, with its usual extra time for slower languages. */
static const language languages[] = {
    {"C", {"c"}, {".c"}, .file = "solution.c", NATIVE},
    {"C++", {"c++", "cpp"}, {".cpp", ".cc", ".cxx", ".c++"}, .file = "solution.cpp", NATIVE},
    {"Python",
     {"python", "py", "python3"},
     {".py"},
     "python3",
     "python3",
     .limits = {8, 0.06, 1024},
     PYTHON},
    {"PyPy", {"pypy", "pypy3"}, {NULL}, "pypy3", "pypy3", .limits = {8, 0.15, 1024}, PYTHON},
    {"Java",
     {"java"},
     {".java"},
     "javac",
     "default-jdk-headless",
     "solution.java",
     {5, 0.15, 1536},
     build_java,
     .stuck_signal = SIGQUIT},
    {"JavaScript",
     {"javascript", "js", "node"},
     {".js", ".cjs", ".mjs"},
     .file = "solution.cjs",
     .limits = {8, 0.15, 1024},
     .build = build_javascript,
     .stuck_signal = SIGINT},
    {"Rust",
     {"rust", "rs"},
     {".rs"},
     "rustc",
     "rustc",
     "solution.rs",
     {2, 0.02, 512},
     build_as_listed,
     .compile = {"rustc", "--edition=2021", "-O", "-o", "solution.exe", "solution.rs"},
     .run = {"./solution.exe"}},
    {"Go",
     {"go"},
     {".go"},
     "go",
     "golang-go",
     "solution.go",
     {4, 0.03, 1024},
     build_go,
     .compile = {"go", "build", "-o", "solution.exe", "solution.go"},
     .run = {"./solution.exe"},
     .stuck_signal = SIGQUIT},
    {"Kotlin",
     {"kotlin", "kt"},
     {".kt"},
     "kotlinc",
     "kotlin",
     "solution.kt",
     {5, 0.15, 1536},
     build_kotlin,
     .stuck_signal = SIGQUIT},
    {"C#",
     {"c#", "csharp", "cs"},
     {".cs"},
     "mcs",
     "mono-mcs",
     "solution.cs",
     {5, 0.1, 1024},
     build_as_listed,
     .compile = {"mcs", "-optimize+", "-debug", "-r:System.Numerics", "-out:solution.exe",
                 "solution.cs"},
     .run = {"mono", "--debug", "solution.exe"}},
};

const language *find_language(const char *name, const char *path, GError **error) {
    g_autoptr(GString) known = g_string_new(NULL);
    for (const language *row = languages; row < languages + G_N_ELEMENTS(languages); row++) {
        for (const char *const *alias = row->aliases; name && *alias; alias++)
            if (g_ascii_strcasecmp(name, *alias) == 0)
                return row;
        for (const char *const *extension = row->extensions; !name && *extension; extension++)
            if (has_extension(path, *extension))
                return row;
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", row->aliases[0]);
    }
    if (name)
        refuse(error, "--language takes %s; not '%s'", known->str, name);
    else
        refuse(error,
               "cannot tell the language of %s: name it with --language (%s)\n"
               "To test any other program, put its command after '--'.",
               path, known->str);
    return NULL;
}
