#include "subject/language.h"

#include "os/parts.h"

#include <signal.h>
#include <string.h>

command *command_in(const program *self, const char *first_word) {
    command *task = command_new(first_word, NULL);
    task->folder = g_strdup(self->folder);
    task->stack_mb = JUDGES_STACK_MB;
    command_set(task, "TMPDIR", self->folder);
    command_set(task, "LC_ALL", "C.UTF-8"); /* a class with a Korean name is a file with one */
    return task;
}

static command *command_of(const program *self, const char *const words[]) {
    command *task = command_in(self, words[0]);
    command_add_all(task, words + 1);
    return task;
}

static bool run_step(const program *self, const char *const words[], GError **error) {
    g_autoptr(command) task = command_of(self, words);
    g_autofree char *printed = run_tool(task, error);
    return printed;
}

bool build_as_listed(program *self, GError **error) {
    self->builds->cold = command_of(self, self->language->run);
    return run_step(self, self->language->compile, error);
}

/* These steps print what they found last, after any warnings. */
static char *ask_tool(command *task, GError **error) {
    g_autofree char *printed = run_tool(task, error);
    return printed ? first_match("^(.*)\\n?\\z", printed) : NULL;
}

static bool build_python(program *self, GError **error) {
    g_autofree char *runner = data_path("runners/warm.py");
    /* This checks the syntax, and looks past a pyenv shim, which is slower than the run itself. */
    g_autoptr(command) check = command_in(self, self->language->tool);
    g_clear_pointer(&check->folder, g_free);
    g_autofree char *copy = g_build_filename(self->folder, self->file, NULL);
    command_add(check, runner, "--check", copy, NULL);
    g_autofree char *python = ask_tool(check, error);
    if (!python)
        return false;
    self->builds->cold =
        command_of(self, (const char *[]){python, "-X", "faulthandler", copy, NULL});
    self->builds->warm = command_of(self, (const char *[]){python, runner, copy, NULL});
    return true;
}

#define JAVA "java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss512m", "-Xmx1g"

static command *java_command(const program *self) {
    return command_of(
        self, (const char *[]){JAVA, "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", NULL});
}

/* The classes, the warm runner's among them, are in the folder `classes`. */
static bool run_on_jvm(program *self, const char *main_class) {
    if (!main_class)
        return false;
    command_add(self->builds->cold = java_command(self), "-cp", "classes", main_class, NULL);
    /* The optimizing compiler is wasted on classes that live for one board. */
    command_add(self->builds->warm = java_command(self), "-cp", "classes",
                "-XX:TieredStopAtLevel=1", "SharkfuzzWarm", "classes", main_class, NULL);
    return true;
}

static bool build_java(program *self, GError **error) {
    g_autofree char *builder = data_path("runners/Build.java");
    g_autofree char *runner = data_path("runners/SharkfuzzWarm.java");
    g_autoptr(command) task = java_command(self);
    command_add(task, "-XX:TieredStopAtLevel=1", builder, "classes", self->file, runner, NULL);
    g_autofree char *main_class = ask_tool(task, error);
    return run_on_jvm(self, main_class);
}

/* Kotlin's library goes among the classes too, since it keeps the state of standard input. */
static bool build_kotlin(program *self, GError **error) {
    g_autofree char *runner = data_path("runners/SharkfuzzWarm.java");
    g_autofree char *manifest =
        g_build_filename(self->folder, "classes/META-INF/MANIFEST.MF", NULL);
    g_autoptr(command) unpack =
        command_of(self, (const char *[]){"jar", "xf", "../solution.jar", NULL});
    g_free(unpack->folder);
    unpack->folder = g_build_filename(self->folder, "classes", NULL);
    g_autofree char *text = NULL;
    if (!require_program("javac", "default-jdk-headless", error) ||
        !run_step(
            self,
            (const char *[]){"kotlinc", self->file, "-include-runtime", "-d", "solution.jar", NULL},
            error) ||
        !run_step(self, (const char *[]){"javac", "-d", "classes", runner, NULL}, error))
        return false;
    g_autofree char *unpacked = run_tool(unpack, error);
    if (!unpacked || !g_file_get_contents(manifest, &text, NULL, error))
        return false;
    g_autofree char *unfolded = replace_all("\\r\\n ", text, "");
    g_autofree char *main_class = first_match("^Main-Class: ([^\\r\\n]+)", unfolded);
    return run_on_jvm(self, main_class) || refuse(error, "it needs exactly one main function");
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
    self->builds->cold = command_of(
        self, (const char *[]){node, "--stack-size=65536", "--trace-sigint", self->file, NULL});
    /* A module is loaded only once in a process. */
    if (!as_script)
        self->builds->warm = command_of(
            self, (const char *[]){node, "--stack-size=65536", runner, self->file, NULL});
    return true;
}

#define NATIVE                                                                                     \
    .allowed = {2, 0.02, 512}, .build = build_native, .native = true, .warm_is_fork = true
#define PYTHON                                                                                     \
    .file = "solution.py", .build = build_python, .stuck_signal = SIGABRT,                         \
    .seed_variable = "PYTHONHASHSEED", .hash_comments = true, .warm_is_fork = true

/* The time limits are the judge's: 2 s, with its usual extra time for slower languages. */
static const language languages[] = {
    {"C", {"c"}, {".c"}, .file = "solution.c", NATIVE},
    {"C++", {"c++", "cpp"}, {".cpp", ".cc", ".cxx", ".c++"}, .file = "solution.cpp", NATIVE},
    {"Python",
     {"python", "py", "python3"},
     {".py"},
     "python3",
     "python3",
     .allowed = {8, 0.06, 1024},
     PYTHON},
    {"PyPy", {"pypy", "pypy3"}, {NULL}, "pypy3", "pypy3", .allowed = {8, 0.15, 1024}, PYTHON},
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
     .allowed = {8, 0.15, 1024},
     .build = build_javascript,
     .stuck_signal = SIGINT},
    {"Rust",
     {"rust", "rs"},
     {".rs"},
     "rustc",
     "rustc",
     "solution.rs",
     {2, 0.02, 512},
     .compile = {"rustc", "--edition=2021", "-O", "-o", "solution.exe", "solution.rs"},
     .run = {"./solution.exe"}},
    {"Go",
     {"go"},
     {".go"},
     "go",
     "golang-go",
     "solution.go",
     {4, 0.03, 1024},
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
