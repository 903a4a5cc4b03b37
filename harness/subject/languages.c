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

bool build_as_listed(program *self, GError **error) {
    g_autoptr(command) task = command_of(self, self->language->compile);
    g_autofree char *printed = run_tool(task, error);
    self->builds->cold = command_of(self, self->language->run);
    return printed;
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

static bool build_java(program *self, GError **error) {
    g_autofree char *builder = data_path("runners/Build.java");
    g_autofree char *runner = data_path("runners/SharkfuzzWarm.java");
    g_autoptr(command) java = command_of(
        self, (const char *[]){JAVA, "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", NULL});
    g_autoptr(command) task = command_copy(java);
    command_add(task, "-XX:TieredStopAtLevel=1", builder, "classes", self->file, runner, NULL);
    g_autofree char *main_class = ask_tool(task, error);
    if (!main_class)
        return false;
    command_add(java, "-cp", "classes", NULL);
    command_add(self->builds->cold = command_copy(java), main_class, NULL);
    /* The optimizing compiler is wasted on classes that live for one board. */
    command_add(self->builds->warm = command_copy(java), "-XX:TieredStopAtLevel=1", "SharkfuzzWarm",
                "classes", main_class, NULL);
    return true;
}

static bool passes_node_check(program *self, const char *node, GError **error) {
    g_autoptr(command) check =
        command_of(self, (const char *[]){node, "--check", self->file, NULL});
    g_autofree char *copy = g_build_filename(self->folder, self->file, NULL);
    g_autofree char *printed =
        write_file(copy, self->copy->code->str, error) ? run_tool(check, error) : NULL;
    return printed;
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
    self->builds->cold =
        command_of(self, (const char *[]){node, "--stack-size=65536", self->file, NULL});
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
     .build = build_javascript},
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
