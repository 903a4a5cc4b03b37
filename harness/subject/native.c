/* C and C++: finds the flags that the file needs, and leaves its text as it is. */
#include "subject/language.h"

#include "os/console.h"
#include "os/parts.h"
#include "subject/crash.h"
#include "subject/watch.h"

#include <string.h>

/* Sanitizers take about this many times the time and the memory. */
enum { SANITIZER_COST = 3 };

typedef enum { NO_HELP, HEADERS, RENAMING } help;

typedef struct {
    const char *standard;
    help needs;
} dialect;

/* In the order to try them. A .c file that is none of its own is tried as C++. */
static const dialect dialects[] = {
    {"gnu11", NO_HELP},   {"gnu11", HEADERS},   {"gnu11", RENAMING},  {"gnu2x", HEADERS},
    {"gnu++17", NO_HELP}, {"gnu++14", NO_HELP}, {"gnu++20", NO_HELP}, {"gnu++2b", NO_HELP},
    {"gnu++17", HEADERS}, {"gnu++14", HEADERS}, {"gnu++2b", HEADERS}, {"gnu++17", RENAMING},
    {"gnu++14", RENAMING}};
enum { FIRST_CPP = 4 };

static command *compiler_for(const program *self, const dialect *kind, GError **error) {
    bool cpp = kind >= &dialects[FIRST_CPP];
    const char *name = cpp ? "g++" : "gcc";
    if (!require_program(name, name, NULL) && require_program("clang", "clang", NULL))
        name = cpp ? "clang++" : "clang";
    if (!require_program(name, name, error))
        return NULL;
    command *compiler = command_in(self, name);
    command_add_printf(compiler, "-std=%s", kind->standard);
    command_add(compiler, "-DONLINE_JUDGE", "-DBOJ", NULL);
    if (strstr(self->copy->code->str, "scanf_s"))
        command_add(compiler, "-Dscanf_s=scanf", NULL);
    g_autofree char *header = data_path("runners/lenient.h");
    if (kind->needs >= HEADERS)
        command_add(compiler, "-fpermissive", "-include", header, NULL);
    if (kind->needs == RENAMING)
        command_add(compiler, "-DRENAME_CLASHES", NULL);
    return compiler;
}

static const char *language_for(const command *compiler) {
    return strstr(compiler->words->pdata[0], "++") ? "c++" : "c";
}

/* Returns what the compiler printed. A watched build has its object among the flags. */
static char *link_build(program *self, const command *compiler, program_build build,
                        const char *const flags[], GError **error) {
    runnable *made = &self->builds[build];
    g_autofree char *hook = tool_path(build == WATCHED ? "fronts/watched.o" : "fronts/solution.o");
    g_autofree char *binary = g_strdup_printf("%s/solution-%d.exe", self->folder, build);
    g_autoptr(command) task = command_copy(compiler);
    if (build != WATCHED)
        command_add(task, "-x", language_for(compiler), self->file, "-x", "none", NULL);
    command_add_all(task, flags);
    command_add(task, hook, "-lm", "-o", binary, NULL);
    char *printed = run_tool(task, error);
    if (!printed)
        return NULL;
    made->binary = g_steal_pointer(&binary);
    made->cold = command_in(self, made->binary);
    set_sanitizer_options(made->cold, false);
    made->warm = command_copy(made->cold);
    command_set(made->warm, "SHARKFUZZ_WARM", "1");
    return printed;
}

static char *link_sanitized(program *self, const command *compiler, program_build build,
                            GError **error) {
    static const char *const flags[] = {"-O1",
                                        "-g",
                                        "-Wall",
                                        "-fsanitize=address,undefined",
                                        "-fno-sanitize-recover=all",
                                        "-D_GLIBCXX_ASSERTIONS",
                                        NULL};
    allowance usual = self->language->allowed;
    self->builds[build].allowed =
        (allowance){usual.seconds * SANITIZER_COST, usual.shortest_seconds * SANITIZER_COST,
                    usual.memory_mb * SANITIZER_COST};
    return can_sanitize(error) ? link_build(self, compiler, build, flags, error) : NULL;
}

static char *link_as_judged(program *self, const command *compiler, GError **error) {
    if (self->choice->sanitize)
        return link_sanitized(self, compiler, AS_JUDGED, error);
    /* A static program starts twice as fast, where the libraries for it are installed. */
    g_autoptr(GError) problem = NULL;
    char *printed = link_build(self, compiler, AS_JUDGED,
                               (const char *[]){"-O2", "-Wall", "-static", NULL}, &problem);
    if (!printed && strstr(problem->message, "cannot find -l"))
        return link_build(self, compiler, AS_JUDGED, (const char *[]){"-O2", "-Wall", NULL}, error);
    if (!printed)
        g_propagate_error(error, g_steal_pointer(&problem));
    return printed;
}

static void warn_of_help(const program *self, const dialect *first, const dialect *used) {
    if (strstr(self->copy->code->str, "scanf_s"))
        note("warning: scanf_s is read as scanf here; a judge that uses GCC has no scanf_s");
    if (first < &dialects[FIRST_CPP] && used >= &dialects[FIRST_CPP]) {
        note("warning: this is C++ in a file named as C, so it was built as C++");
        first = &dialects[FIRST_CPP];
    }
    if (used->needs == HEADERS)
        note("warning: this builds only with -fpermissive and the standard headers included for "
             "it; another compiler may refuse it");
    if (used->needs == RENAMING)
        note("warning: a global such as `time` clashes with the C library, so it was renamed in a "
             "copy; a judge that uses GCC would refuse the file");
    if (strcmp(used->standard, first->standard) != 0)
        note("warning: this builds with -std=%s but not -std=%s; choose that version at the judge",
             used->standard, first->standard);
}

/* Of all that -Wall says, these are the ones that make a program wrong. */
static void show_warnings(const program *self, const char *printed) {
    g_autofree char *renamed = rename_copy(self, printed);
    g_auto(GStrv) lines = g_strsplit(renamed, "\n", -1);
    for (char **line = lines; *line; line++)
        if (g_regex_match_simple(
                "warning: .*\\[-W((maybe-|sometimes-)?uninitialized|return-type)\\]", *line,
                G_REGEX_RAW, 0))
            note("%s", *line);
}

bool build_native(program *self, GError **error) {
    const dialect *first = &dialects[has_extension(self->file, ".c") ? 0 : FIRST_CPP];
    g_autoptr(GError) as_written = NULL;
    for (const dialect *kind = first; kind < dialects + G_N_ELEMENTS(dialects); kind++) {
        GError **problem = kind == first ? &as_written : NULL;
        g_autoptr(command) compiler = compiler_for(self, kind, problem);
        g_autofree char *printed = compiler ? link_as_judged(self, compiler, problem) : NULL;
        if (printed) {
            warn_of_help(self, first, kind);
            show_warnings(self, printed);
            self->compiler = g_steal_pointer(&compiler);
            return true;
        }
    }
    return refuse(error, "%s", as_written->message);
}

static char *link_watched(program *self, GError **error) {
    const char *spoken = language_for(self->compiler);
    if (!require_program("clang", "clang", error))
        return NULL;
    g_autoptr(command) clang = command_copy(self->compiler);
    g_free(clang->words->pdata[0]);
    clang->words->pdata[0] = g_strconcat("clang", spoken + 1, NULL);
    command_add(clang, "-O2", "-w", "-Qunused-arguments", NULL);
    g_autofree char *object = g_build_filename(self->folder, "watched.o", NULL);
    g_autofree char *printed = compile_watched(clang, spoken, self->file, object, error);
    self->builds[WATCHED].allowed = self->builds[AS_JUDGED].allowed;
    const char *const flags[] = {object, "-static", "-Wl,--wrap=main", NULL};
    return printed ? link_build(self, clang, WATCHED, flags, error) : NULL;
}

bool build_native_again(program *self, program_build build, GError **error) {
    g_autofree char *printed = build == WATCHED
                                   ? link_watched(self, error)
                                   : link_sanitized(self, self->compiler, build, error);
    return printed;
}
