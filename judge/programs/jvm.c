/* Builds Java and Kotlin. runners/Build.java compiles what is Java, and finds the main class. */
#include "programs/language.h"

/* Solutions use this syntax, and each row has the first Kotlin to have it. */
static const struct {
    const char *pattern, *name;
    double minor_version;
} newer_kotlin[] = {{"\\.\\.<", "`..<`", 8},
                    {"\\breadln(OrNull)?\\(", "`readln`", 6},
                    {"\\b(sumOf|m(in|ax)OrNull|m(in|ax)(By|With|Of)OrNull|removeFirstOrNull)\\b",
                     "one of the newer collection functions", 4}};

#define java_command(self, ...)                                                                    \
    copy_command(self, "java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xss512m", "-Xmx1g",       \
                 "-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1", "-DBOJ=1", __VA_ARGS__)

/* The optimizing compiler is wasted on classes that live for one board, or for one build. */
#define QUICK_START "-XX:TieredStopAtLevel=1"

/* Compiles the runners, and `file` unless it is NULL, into the folder `classes`. `launcher` is the
 * class that calls the main class, or NULL to leave that to java. */
static bool build_for_jvm(program *self, const char *file, const char *launcher, GError **error) {
    const char *main_class =
        last_line_of(java_command(self, QUICK_START, data_path("runners/Build.java"), "classes",
                                  data_path("runners/SharkfuzzMain.java"),
                                  data_path("runners/SharkfuzzWarm.java"), file),
                     error);
    self->builds->cold = command_add(java_command(self, "-cp", "classes", launcher), main_class);
    if (!strstr(self->copy.code->str, "addShutdownHook"))
        self->builds->warm = java_command(self, "-cp", "classes", QUICK_START, "SharkfuzzWarm",
                                          "classes", main_class);
    else if (main_class)
        note_limitation("a shutdown hook runs only as a JVM ends, so each board gets a JVM of its "
                        "own, and far fewer are tried");
    return main_class != NULL;
}

bool build_java(program *self, GError **error) {
    return build_for_jvm(self, self->file, NULL, error);
}

static bool blame_old_compiler(const program *self, GError **error) {
    size_t row = 0;
    while (row < G_N_ELEMENTS(newer_kotlin) &&
           !matches(newer_kotlin[row].pattern, self->copy.code->str))
        row++;
    const char *printed = row < G_N_ELEMENTS(newer_kotlin)
                              ? run_tool(copy_command(self, "kotlinc", "-version"), NULL)
                              : NULL;
    const char *minor = printed ? first_match("kotlinc-jvm 1\\.(\\d+)", printed) : NULL;
    if (minor && g_ascii_strtod(minor, NULL) < newer_kotlin[row].minor_version)
        g_prefix_error(error,
                       "The compiler is the cause, not your solution: it is too old. The file "
                       "uses %s, which needs\nKotlin 1.%g, and this kotlinc is 1.%s. Put a "
                       "newer one on the PATH.\n\n",
                       newer_kotlin[row].name, newer_kotlin[row].minor_version, minor);
    return false;
}

/* Kotlin's library goes among the classes too, since it keeps the state of standard input. */
bool build_kotlin(program *self, GError **error) {
    command *unpack = copy_command(self, "jar", "xf", "../solution.jar");
    unpack->folder = join_path(self->folder, "classes");
    if (!require_program("javac", "default-jdk-headless", error))
        return false;
    if (!run_tool(
            copy_command(self, "kotlinc", self->file, "-include-runtime", "-d", "solution.jar"),
            error))
        return blame_old_compiler(self, error);
    return make_folders(unpack->folder, error) && run_tool(unpack, error) &&
           build_for_jvm(self, NULL, "SharkfuzzMain", error);
}
