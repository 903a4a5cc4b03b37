#include "hunt/languages.h"

#include "parts.h"
#include "sanitizers.h"
#include "system/status.h"

#include <string.h>

/* Sanitizers take about this many times the time and the memory. */
enum { SANITIZER_COST = 3 };

static const char *require(const char *program, const char *alternative, const char *package) {
    if (is_on_path(program))
        return program;
    if (!alternative || !is_on_path(alternative))
        die("%s is not on the PATH: install the package %s", program, package);
    return alternative;
}

static text write_copy(const subject *self, const char *name) {
    text path = text_of("%s/%s", scratch_folder(), name);
    write_file(path.s, self->copy.code.bytes, self->copy.code.size);
    return path;
}

static command build_command(void) {
    command step = {.folder = scratch_folder()};
    words_add(&step.environment, text_of("TMPDIR=%s", scratch_folder()).s);
    return step;
}

/* The build steps print what they found last, after any notices of their own. */
static const char *last_line(text *output) {
    size_t length = strlen(output->s);
    if (length > 0 && output->s[length - 1] == '\n')
        output->s[length - 1] = '\0';
    const char *newline = strrchr(output->s, '\n');
    return newline ? newline + 1 : output->s;
}

typedef struct {
    const char *compiler, *file;
    const char *standards[4];
} dialect;

static bool compile(const subject *self, const dialect *kind, const char *standard, bool sanitize,
                    text *message) {
    write_copy(self, kind->file);
    /* A static program starts twice as fast, where the libraries for it are installed. */
    for (int dynamic = sanitize; dynamic <= 1; dynamic++) {
        command step = build_command();
        WORDS_ADD(&step.arguments, kind->compiler, text_of("-std=%s", standard).s, "-w",
                  "-DONLINE_JUDGE", "-DBOJ", kind->file, "-o", "solution.exe", "-lm");
        if (sanitize)
            WORDS_ADD(&step.arguments, "-O1", "-g", "-fsanitize=address,undefined",
                      "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS");
        else
            WORDS_ADD(&step.arguments, "-O2", dynamic ? NULL : "-static");
        if (strstr(self->copy.code.bytes, "scanf_s"))
            words_add(&step.arguments, "-Dscanf_s=scanf");
        if (child_run(&step, message))
            return true;
        if (!strstr(message->s, "cannot find -l"))
            break;
    }
    return false;
}

static bool build_native(subject *self, const dialect *kind, bool sanitize, text *message) {
    words_add(&self->cold.arguments, text_of("%s/solution.exe", scratch_folder()).s);
    if (sanitize) {
        set_sanitizer_options(&self->cold, true, false);
        self->allowed.seconds *= SANITIZER_COST;
        self->allowed.shortest_seconds *= SANITIZER_COST * SANITIZER_COST;
        self->allowed.memory_mb *= SANITIZER_COST;
    }
    if (strstr(self->copy.code.bytes, "scanf_s"))
        note("warning: scanf_s is read as scanf here; a judge that uses GCC has no scanf_s");
    if (compile(self, kind, kind->standards[0], sanitize, message))
        return true;

    /* The first message is the one about the file as it was written. */
    text later;
    bool clash =
        strstr(message->s, "different kind of") || strstr(message->s, "multiple definition");
    bool renamed = clash && source_rename_clashes(&self->copy);
    for (int i = !renamed; kind->standards[i]; i++) {
        if (!compile(self, kind, kind->standards[i], sanitize, &later))
            continue;
        if (renamed)
            note("warning: a global such as `time` clashes with the C library, so it was renamed "
                 "in a copy; a judge that uses GCC would refuse the file");
        if (i > 0)
            note("warning: this builds with -std=%s but not -std=%s; choose that version at the "
                 "judge",
                 kind->standards[i], kind->standards[0]);
        return true;
    }
    return false;
}

static bool build_c(subject *self, bool sanitize, text *message) {
    dialect c = {require("gcc", "clang", "gcc"), "solution.c", {"gnu11"}};
    return build_native(self, &c, sanitize, message);
}

static bool build_cpp(subject *self, bool sanitize, text *message) {
    dialect cpp = {
        require("g++", "clang++", "g++"), "solution.cpp", {"gnu++17", "gnu++14", "gnu++20"}};
    return build_native(self, &cpp, sanitize, message);
}

static bool build_python(subject *self, bool sanitize, text *message) {
    (void)sanitize;
    text copy = write_copy(self, "solution.py");
    text runner = find_data("runners/warm.py");
    /* This checks the syntax, and looks past a pyenv shim, which is slower than the run itself. */
    command step = {0};
    WORDS_ADD(&step.arguments, require("python3", NULL, "python3"), runner.s, "--check", copy.s);
    if (!child_run(&step, message))
        return false;
    const char *python = last_line(message);
    WORDS_ADD(&self->cold.arguments, python, copy.s);
    WORDS_ADD(&self->warm.arguments, python, runner.s, copy.s);
    return true;
}

static void add_java_words(command *run) {
    WORDS_ADD(&run->arguments, "java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss64m", "-Xmx1g",
              "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1");
    /* A class with a Korean name is a file with one. */
    words_add(&run->environment, "LC_ALL=C.UTF-8");
}

static bool build_java(subject *self, bool sanitize, text *message) {
    (void)sanitize;
    require("javac", NULL, "default-jdk-headless");
    require("java", NULL, "default-jdk-headless");
    write_copy(self, "solution.java");
    command step = build_command();
    add_java_words(&step);
    WORDS_ADD(&step.arguments, "-XX:TieredStopAtLevel=1", find_data("runners/Build.java").s,
              "classes", "solution.java", find_data("runners/SharkfuzzWarm.java").s);
    if (!child_run(&step, message))
        return false;
    const char *main_class = last_line(message);
    add_java_words(&self->cold);
    WORDS_ADD(&self->cold.arguments, "-cp", "classes", main_class);
    add_java_words(&self->warm);
    /* The optimizing compiler is wasted on classes that live for one board. */
    WORDS_ADD(&self->warm.arguments, "-XX:TieredStopAtLevel=1", "-cp", "classes", "SharkfuzzWarm",
              "classes", main_class);
    return true;
}

static bool build_javascript(subject *self, bool sanitize, text *message) {
    (void)sanitize;
    const char *node = require("node", "nodejs", "nodejs");
    static const char *const names[] = {"solution.cjs", "solution.mjs"};
    text later;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        text copy = write_copy(self, names[i]);
        command step = build_command();
        WORDS_ADD(&step.arguments, node, "--check", names[i]);
        if (child_run(&step, i == 0 ? message : &later)) {
            WORDS_ADD(&self->cold.arguments, node, copy.s);
            return true;
        }
    }
    return false;
}

/* The time limits are the judge's: 2 s, with its usual extra time for slower languages. */
static const language languages[] = {
    {"C", {".c"}, build_c, {2, 0.02, 512}, .can_sanitize = true},
    {"C++", {".cpp", ".cc", ".cxx", ".c++"}, build_cpp, {2, 0.02, 512}, .can_sanitize = true},
    {"Python", {".py"}, build_python, {8, 0.06, 1024}, .hash_comments = true},
    {"Java", {".java"}, build_java, {5, 0.15, 1536}, .can_sanitize = false},
    {"JavaScript",
     {".js", ".cjs", ".mjs"},
     build_javascript,
     {8, 0.15, 1024},
     .can_sanitize = false},
};

const allowance unknown_language_allowance = {2, 0.02, 1024};

const language *language_of(const char *path) {
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        for (const char *const *extension = languages[i].extensions; *extension; extension++)
            if (has_extension(path, *extension))
                return &languages[i];
    return NULL;
}
