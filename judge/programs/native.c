/* C and C++: finds the flags that the file needs, and leaves its text as it is. */
#include "programs/language.h"

#include "build/sanitizers.h"
#include "os/console.h"
#include "os/parts.h"

#include <string.h>

/* Sanitizers take about this many times the time and the memory. */
enum { SANITIZER_COST = 3 };

/* The whole C++ library is the last help, since its names clash with globals such as `map`. */
typedef enum { NO_HEADERS, C_HEADERS, ALL_HEADERS } headers;

typedef struct {
    const char *standard;
    headers added;
    bool renames;
} dialect;

/* In the order to try them. A .c file that is none of its own is tried as C++. */
static const dialect dialects[] = {
    {"gnu11"},
    {"gnu11", C_HEADERS},
    {"gnu11", C_HEADERS, .renames = true},
    {"gnu2x", C_HEADERS},
    {"gnu++17"},
    {"gnu++14"},
    {"gnu++20"},
    {"gnu++2b"},
    {"gnu++17", C_HEADERS},
    {"gnu++14", C_HEADERS},
    {"gnu++17", C_HEADERS, .renames = true},
    {"gnu++14", C_HEADERS, .renames = true},
    {"gnu++17", ALL_HEADERS},
    {"gnu++14", ALL_HEADERS},
    {"gnu++2b", ALL_HEADERS},
    {"gnu++17", ALL_HEADERS, .renames = true},
    {"gnu++14", ALL_HEADERS, .renames = true},
};
enum { FIRST_CPP = 4 };

/* The judge's compiler was gcc. */
static const char *judges_compiler(bool cpp) {
    bool has_gcc = require_program(cpp ? "g++" : "gcc", "gcc", NULL);
    return !has_gcc && require_program("clang", "clang", NULL) ? "clang" : "gcc";
}

/* A C++ header that is read after the renaming would undo it, so the file's own are read first. */
static void include_own_headers(command *flags, const char *code) {
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *header = first_match("^\\s*#\\s*include\\s*<(\\w[\\w./+]*)>", *line);
        if (header)
            command_add(flags, "-include", header, NULL);
    }
}

static void add_help(command *flags, const dialect *kind, const char *code) {
    if (kind->renames && kind->added == C_HEADERS && kind >= &dialects[FIRST_CPP])
        include_own_headers(flags, code);
    g_autofree char *header = data_path("runners/lenient.h");
    if (kind->added != NO_HEADERS)
        command_add(flags, "-fpermissive", "-include", header, NULL);
    if (kind->added == ALL_HEADERS && matches("\\bstd\\b", code))
        command_add(flags, "-DNAMES_STD", NULL);
    if (kind->renames)
        command_add(flags, "-DRENAME_CLASHES", NULL);
}

static compiler *compiler_for(const program *self, build_kind build, GError **error) {
    const dialect *kind = &dialects[self->dialect];
    const char *code = self->copy->code->str;
    bool cpp = self->dialect >= FIRST_CPP;
    const char *name = build == BUILD_INSTRUMENTED ? NULL : judges_compiler(cpp);
    if (builds[build].sanitized && !can_sanitize(name, error))
        return NULL;
    compiler *tool = compiler_new(name, build, cpp, error);
    if (!tool)
        return NULL;
    command *flags = tool->flags;
    run_beside_copy(self, flags);
    command_add_printf(flags, "-std=%s", kind->standard);
    /* The judge's char was signed, as it is not on arm64. */
    command_add(flags, "-Wall", "-DONLINE_JUDGE", "-DBOJ", "-fsigned-char", NULL);
    if (builds[build].sanitized)
        command_add(flags, "-D_GLIBCXX_ASSERTIONS", NULL);
    else
        command_add(flags, "-g0", NULL);
    if (strstr(code, "scanf_s"))
        command_add(flags, "-Dscanf_s=scanf", NULL);
    add_help(flags, kind, code);
    return tool;
}

/* A static program starts twice as fast, where the libraries for it are installed. */
static bool link_solution(const compiler *tool, const char *object, const char *binary,
                          GError **error) {
    bool instrumented = tool->build == BUILD_INSTRUMENTED;
    g_autofree char *driver = driver_path(instrumented ? "instrumented-solution" : "solution");
    const char *inputs[] = {"-static", object, driver, instrumented ? "-Wl,--wrap=main" : NULL,
                            NULL};
    if (!builds[tool->build].sanitized && link_program(tool, inputs, binary, NULL))
        return true;
    return link_program(tool, inputs + 1, binary, error);
}

/* Returns the compiler's warnings. */
static char *make_build(program *self, program_build which, GError **error) {
    build_kind build = BUILD_GCC;
    if (which == INSTRUMENTED)
        build = BUILD_INSTRUMENTED;
    else if (which == SANITIZED || self->choice->sanitize)
        build = BUILD_ADDRESS;
    g_autofree char *object = g_strdup_printf("%s/solution-%d.o", self->folder, which);
    g_autofree char *binary = with_extension(object, ".exe");
    g_autoptr(compiler) tool = compiler_for(self, build, error);
    g_autofree char *warnings = tool ? compile(tool, self->file, object, error) : NULL;
    if (!warnings || !link_solution(tool, object, binary, error))
        return NULL;

    runnable *made = &self->builds[which];
    run_limits usual = self->language->limits;
    if (which == INSTRUMENTED)
        made->limits = self->builds[AS_JUDGED].limits;
    else if (builds[build].sanitized)
        made->limits =
            (run_limits){usual.seconds * SANITIZER_COST, usual.shortest_seconds * SANITIZER_COST,
                         usual.memory_mb * SANITIZER_COST};
    made->binary = g_steal_pointer(&binary);
    made->cold = command_beside_copy(self, (const char *[]){made->binary, NULL});
    set_sanitizer_options(made->cold, made->limits.memory_mb, false);
    made->warm = command_copy(made->cold);
    command_set(made->warm, "SHARKFUZZ_WARM", "1");
    return g_steal_pointer(&warnings);
}

static void warn_of_help(const program *self, const dialect *first, const dialect *used) {
    if (strstr(self->copy->code->str, "scanf_s"))
        note("warning: scanf_s is read as scanf here; a judge that uses GCC has no scanf_s");
    if (first < &dialects[FIRST_CPP] && used >= &dialects[FIRST_CPP]) {
        note("warning: this is C++ in a file named as C, so it was built as C++");
        first = &dialects[FIRST_CPP];
    }
    if (used->added != NO_HEADERS && !used->renames)
        note("warning: this builds only with -fpermissive and the standard headers included for "
             "it; another compiler may refuse it");
    if (used->renames)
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
        if (matches("warning: .*\\[-W((maybe-|sometimes-)?uninitialized|return-type)\\]", *line))
            note("%s", *line);
}

bool build_native(program *self, GError **error) {
    int first = has_extension(self->file, ".c") ? 0 : FIRST_CPP;
    g_autoptr(GError) as_written = NULL;
    for (int row = first; row < (int)G_N_ELEMENTS(dialects) && !interrupted(); row++) {
        self->dialect = row;
        g_autofree char *warnings = make_build(self, AS_JUDGED, row == first ? &as_written : NULL);
        if (warnings) {
            warn_of_help(self, &dialects[first], &dialects[row]);
            show_warnings(self, warnings);
            return true;
        }
    }
    return refuse(error, "%s", as_written ? as_written->message : "interrupted");
}

bool build_native_again(program *self, program_build build, GError **error) {
    g_autoptr(GError) problem = NULL;
    g_autofree char *warnings = make_build(self, build, &problem);
    if (warnings)
        return true;
    g_autofree char *message = rename_copy(self, problem->message);
    return refuse(error, "%s", message);
}
