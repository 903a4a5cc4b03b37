/* Builds C and C++. It finds the flags that the file needs, and leaves its text as it is. */
#include "programs/language.h"

/* Sanitizers take about this many times the time and the memory. */
static const unsigned sanitizer_cost = 3;

/* The whole C++ library is the last help, since its names clash with globals such as `map`. */
typedef enum { NO_HEADERS, C_HEADERS, ALL_HEADERS } headers;

typedef struct {
    const char *standard;
    headers added;
    bool renames;
} dialect;

/* They are tried in this order. A .c file that builds as no C is tried as C++. */
static const dialect dialects[] = {{"gnu11"},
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
                                   {"gnu++14", ALL_HEADERS, .renames = true}};
enum { FIRST_CPP = 4 };

/* The judge's compiler was gcc. */
static const char *judges_compiler(bool cpp) {
    bool has_gcc = require_program(cpp ? "g++" : "gcc", "gcc", NULL);
    return !has_gcc && require_program("clang", "clang", NULL) ? "clang" : "gcc";
}

/* A C++ header that is read after the renaming would undo it, so the file's own are read first. */
static void include_own_headers(command *flags, const char *code) {
    for (char **line = split(code, "\n"); *line; line++) {
        const char *header = first_match("^\\s*#\\s*include\\s*<(\\w[\\w./+]*)>", *line);
        if (header)
            command_add(flags, "-include", header);
    }
}

static void add_help(command *flags, const dialect *kind, const char *code) {
    if (kind->renames && kind->added == C_HEADERS && kind >= &dialects[FIRST_CPP])
        include_own_headers(flags, code);
    if (kind->added != NO_HEADERS)
        command_add(flags, "-fpermissive", "-include", data_path("runners/lenient.h"));
    if (kind->added == ALL_HEADERS && matches("\\bstd\\b", code))
        command_add(flags, "-DNAMES_STD");
    if (kind->renames)
        command_add(flags, "-DRENAME_CLASHES");
}

static compiler *compiler_for(const program *self, build_kind build, GError **error) {
    const dialect *kind = &dialects[self->dialect];
    const char *code = self->copy.code->str;
    bool cpp = self->dialect >= FIRST_CPP;
    const char *name = build == BUILD_INSTRUMENTED ? "clang" : judges_compiler(cpp);
    if (builds[build].sanitized && !can_sanitize(name, error))
        return NULL;
    compiler *tool = compiler_new(name, build, cpp, error);
    if (!tool)
        return NULL;
    command *flags =
        command_add(beside_copy(self, tool->flags), formatted("-std=%s", kind->standard));
    /* The judge's char was signed, as it is not on arm64. */
    command_add(flags, "-Wall", "-DONLINE_JUDGE", "-DBOJ", "-fsigned-char");
    command_add(flags, builds[build].sanitized ? "-D_GLIBCXX_ASSERTIONS" : "-g0");
    if (strstr(code, "scanf_s"))
        command_add(flags, "-Dscanf_s=scanf");
    add_help(flags, kind, code);
    return tool;
}

/* A static program starts twice as fast, where the libraries for it are installed. */
static bool link_solution(const compiler *tool, const char *object, const char *binary,
                          GError **error) {
    bool instrumented = tool->build == BUILD_INSTRUMENTED;
    const char *driver = driver_path(instrumented ? "instrumented-solution" : "solution");
    const char *inputs[] = {"-static", object, driver, instrumented ? "-Wl,--wrap=main" : NULL,
                            NULL};
    return (!builds[tool->build].sanitized && link_program(tool, inputs, binary, NULL)) ||
           link_program(tool, inputs + 1, binary, error);
}

/* Returns the compiler's warnings. */
static char *make_build(program *self, program_build which, GError **error) {
    build_kind build = BUILD_GCC;
    if (which == INSTRUMENTED)
        build = BUILD_INSTRUMENTED;
    else if (which == SANITIZED || self->choice.sanitize)
        build = BUILD_ADDRESS;
    const char *object = formatted("%s/solution-%d.o", self->folder, which);
    const char *binary = with_extension(object, ".exe");
    const compiler *tool = compiler_for(self, build, error);
    char *warnings = compile(tool, self->file, object, error);
    if (!warnings || !link_solution(tool, object, binary, error))
        return NULL;

    runnable *made = &self->builds[which];
    run_limits usual = self->language->limits;
    if (which == INSTRUMENTED)
        made->limits = self->builds[AS_JUDGED].limits;
    else if (builds[build].sanitized)
        made->limits =
            (run_limits){usual.seconds * sanitizer_cost, usual.shortest_seconds * sanitizer_cost,
                         usual.memory_mb * sanitizer_cost};
    made->binary = binary;
    made->cold = copy_command(self, binary);
    set_sanitizer_options(made->cold, made->limits.memory_mb, false);
    made->warm = command_copy(made->cold);
    command_set(made->warm, "SHARKFUZZ_WARM", "1");
    return warnings;
}

static void warn_of_help(const program *self, const dialect *first, const dialect *used) {
    if (strstr(self->copy.code->str, "scanf_s"))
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
    for (char **line = split(rename_copy(self, printed), "\n"); *line; line++)
        if (matches("warning: .*\\[-W((maybe-|sometimes-)?uninitialized|return-type)\\]", *line))
            note("%s", *line);
}

bool build_native(program *self, GError **error) {
    int first = has_extension(self->file, ".c") ? 0 : FIRST_CPP;
    g_autoptr(GError) as_written = NULL;
    for (int row = first; row < (int)G_N_ELEMENTS(dialects) && !interrupted(); row++) {
        self->dialect = row;
        const char *warnings = make_build(self, AS_JUDGED, row == first ? &as_written : NULL);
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
    return make_build(self, build, &problem) ||
           set_error(error, rename_copy(self, problem->message));
}
