/* The table of languages, and how the simpler ones are built. */
#include "programs/language.h"

static bool build_rust(program *self, GError **error) {
    self->builds->cold = copy_command(self, "./solution.exe");
    return run_tool(
        copy_command(self, "rustc", "--edition=2021", "-O", "-o", "solution.exe", self->file),
        error);
}

static bool build_csharp(program *self, GError **error) {
    self->builds->cold = copy_command(self, "mono", "--debug", "solution.exe");
    return run_tool(copy_command(self, "mcs", "-optimize+", "-debug", "-r:System.Numerics",
                                 "-out:solution.exe", self->file),
                    error);
}

/* Go cannot build without a cache. The user's own spares it compiling its library again. */
static bool build_go(program *self, GError **error) {
    command *task = copy_command(self, "go", "build", "-o", "solution.exe", self->file);
    const char *usual = join_path(g_get_user_cache_dir(), "go-build");
    bool writable =
        g_path_is_absolute(usual) && make_folders(usual, NULL) && access(usual, W_OK) == 0;
    command_set(task, "GOCACHE", writable ? usual : join_path(self->folder, "go"));
    command_set(task, "GOPATH", join_path(self->folder, "go"));
    self->builds->cold = copy_command(self, "./solution.exe");
    return run_tool(task, error);
}

static bool build_python(program *self, GError **error) {
    const char *warm = data_path("runners/warm.py");
    const char *copy = join_path(self->folder, self->file);
    /* This checks the syntax, and looks past a pyenv shim, which is slower than the run itself. */
    const char *python =
        last_line_of(command_new(self->language->tool, warm, "--check", copy), error);
    self->builds->cold = copy_command(self, python, "-X", "faulthandler", copy);
    self->builds->warm = copy_command(self, python, warm, copy);
    return python != NULL;
}

static bool build_javascript(program *self, GError **error) {
    const char *node = require_program("node", "nodejs", NULL) ? "node" : "nodejs";
    g_autoptr(GError) as_script = NULL;
    if (!require_program(node, "nodejs", error))
        return false;
    /* A module is loaded only once in a process, so only a script gets a warm runner. */
    if (run_tool(copy_command(self, node, "--check", self->file), &as_script))
        self->builds->warm = copy_command(self, node, "--stack-size=65536",
                                          data_path("runners/warm.js"), self->file);
    else if (write_file(join_path(self->folder, "solution.mjs"), self->copy.code->str, NULL) &&
             run_tool(copy_command(self, node, "--check", "solution.mjs"), NULL))
        self->file = "solution.mjs";
    else
        return set_error(error, as_script->message);
    self->builds->cold =
        copy_command(self, node, "--stack-size=65536", "--trace-sigint", self->file);
    return true;
}

#define PYTHON build_python, SIGABRT, .hash_comments = true, "PYTHONHASHSEED"

/* The time limits are the judge's: 2 s, with its usual extra time for slower languages. */
static const language languages[] = {
    {"C", "c", "c", NULL, NULL, {2, 0.02, 512}, build_native},
    {"C++", "c++|cpp", "cpp|cc|cxx|c++", NULL, NULL, {2, 0.02, 512}, build_native},
    {"Python", "python|py|python3", "py", "python3", "python3", {8, 0.06, 1024}, PYTHON},
    {"PyPy", "pypy|pypy3", "py", "pypy3", "pypy3", {8, 0.15, 1024}, PYTHON},
    {"Java", "java", "java", "javac", "default-jdk-headless", {5, 0.15, 1536}, build_java, SIGQUIT},
    {"JavaScript",
     "javascript|js|node",
     "cjs|js|mjs",
     NULL,
     NULL,
     {8, 0.15, 1024},
     build_javascript,
     SIGINT},
    {"Rust", "rust|rs", "rs", "rustc", "rustc", {2, 0.02, 512}, build_rust},
    {"Go", "go", "go", "go", "golang-go", {4, 0.03, 1024}, build_go, SIGQUIT},
    {"Kotlin", "kotlin|kt", "kt", "kotlinc", "kotlin", {5, 0.15, 1536}, build_kotlin, SIGQUIT},
    {"C#", "c#|csharp|cs", "cs", "mcs", "mono-mcs", {5, 0.1, 1024}, build_csharp},
};

const language *find_language(const char *name, const char *path, GError **error) {
    GStrv known = NULL;
    for (const language *row = languages; row < languages + G_N_ELEMENTS(languages); row++) {
        for (char **word = split(name ? row->aliases : row->extensions, "|"); *word; word++)
            if (name ? g_ascii_strcasecmp(name, *word) == 0
                     : has_extension(path, formatted(".%s", *word)))
                return row;
        append_word(&known, *split(row->aliases, "|"));
    }
    if (name)
        refuse(error, "--language takes %s; not '%s'", joined(known, ", "), name);
    else
        refuse(error,
               "cannot tell the language of %s: name it with --language (%s)\n"
               "To test any other program, put its command after '--'.",
               path, joined(known, ", "));
    return NULL;
}
