/* Java and Kotlin. runners/Build.java compiles what is Java, and finds the main class. */
#include "programs/language.h"

#include "os/console.h"
#include "os/parts.h"

#include <string.h>

/* Syntax that solutions use, and the first Kotlin to have it. */
static const struct {
    const char *pattern, *name;
    double minor_version;
} newer_kotlin[] = {{"\\.\\.<", "`..<`", 8},
                    {"\\breadln(OrNull)?\\(", "`readln`", 6},
                    {"\\b(sumOf|m(in|ax)OrNull|m(in|ax)(By|With|Of)OrNull|removeFirstOrNull)\\b",
                     "one of the newer collection functions", 4}};

static command *java_command(const program *self) {
    return command_beside_copy(
        self, (const char *[]){"java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss512m", "-Xmx1g",
                               "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", NULL});
}

/* Compiles the runners, and `source` unless it is NULL, into the folder `classes`. */
static char *find_main_class(const program *self, const char *file, GError **error) {
    g_autofree char *builder = data_path("runners/Build.java");
    g_autofree char *launcher = data_path("runners/SharkfuzzMain.java");
    g_autofree char *warm = data_path("runners/SharkfuzzWarm.java");
    g_autoptr(command) task = java_command(self);
    command_add(task, "-XX:TieredStopAtLevel=1", builder, "classes", launcher, warm, file, NULL);
    return last_line_of(task, error);
}

/* `launcher` is the class that calls the main class, or NULL to leave that to java. */
static void run_on_jvm(program *self, const char *launcher, const char *main_class) {
    command *cold = java_command(self);
    command_add(cold, "-cp", "classes", launcher, NULL);
    command_add(cold, main_class, NULL);
    self->builds->cold = cold;
    if (strstr(self->copy->code->str, "addShutdownHook")) {
        note_limitation("a shutdown hook runs only as a JVM ends, so each board gets a JVM of its "
                        "own, and far fewer are tried");
        return;
    }
    /* The optimizing compiler is wasted on classes that live for one board. */
    self->builds->warm = java_command(self);
    command_add(self->builds->warm, "-cp", "classes", "-XX:TieredStopAtLevel=1", "SharkfuzzWarm",
                "classes", main_class, NULL);
}

bool build_java(program *self, GError **error) {
    g_autofree char *main_class = find_main_class(self, self->file, error);
    if (!main_class)
        return false;
    run_on_jvm(self, NULL, main_class);
    return true;
}

static void blame_old_compiler(const program *self, GError **error) {
    g_autoptr(command) ask =
        command_beside_copy(self, (const char *[]){"kotlinc", "-version", NULL});
    for (size_t i = 0; i < G_N_ELEMENTS(newer_kotlin); i++) {
        if (!matches(newer_kotlin[i].pattern, self->copy->code->str))
            continue;
        g_autofree char *printed = run_tool(ask, NULL);
        g_autofree char *minor = printed ? first_match("kotlinc-jvm 1\\.(\\d+)", printed) : NULL;
        if (minor && g_ascii_strtod(minor, NULL) < newer_kotlin[i].minor_version)
            g_prefix_error(error,
                           "The compiler is the cause, not your solution: it is too old. The file "
                           "uses %s, which needs\nKotlin 1.%g, and this kotlinc is 1.%s. Put a "
                           "newer one on the PATH.\n\n",
                           newer_kotlin[i].name, newer_kotlin[i].minor_version, minor);
        return;
    }
}

/* Kotlin's library goes among the classes too, since it keeps the state of standard input. */
bool build_kotlin(program *self, GError **error) {
    g_autoptr(command) compile =
        command_beside_copy(self, (const char *[]){"kotlinc", self->file, "-include-runtime", "-d",
                                                   "solution.jar", NULL});
    g_autoptr(command) unpack =
        command_beside_copy(self, (const char *[]){"jar", "xf", "../solution.jar", NULL});
    g_free(unpack->folder);
    unpack->folder = g_build_filename(self->folder, "classes", NULL);
    if (!require_program("javac", "default-jdk-headless", error))
        return false;
    if (!run_quietly(compile, error)) {
        blame_old_compiler(self, error);
        return false;
    }
    if (!make_folders(unpack->folder, error) || !run_quietly(unpack, error))
        return false;
    g_autofree char *main_class = find_main_class(self, NULL, error);
    if (!main_class)
        return false;
    run_on_jvm(self, "SharkfuzzMain", main_class);
    return true;
}
