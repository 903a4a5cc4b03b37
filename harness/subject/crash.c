#include "subject/crash.h"

#include "target/guard.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { EXCERPT_LINES = 14, LONGEST_LINE = 200 };

void set_sanitizer_options(command *program, bool find_leaks) {
    /* The default quarantine would grow a long campaign's memory by 256 MB. */
    g_autofree char *options = g_strdup_printf(
        "abort_on_error=1:symbolize=0:halt_on_error=1:exit_code=86:allocator_may_return_null=0:"
        "handle_abort=1:handle_sigill=1:print_stacktrace=1:report_error_type=1:disable_coredump=0:"
        "detect_stack_use_after_return=1:quarantine_size_mb=8:max_allocation_size_mb=%d:detect_"
        "leaks=%d",
        CORE_MEMORY_MB, find_leaks);
    command_set(program, "ASAN_OPTIONS", options);
    command_set(program, "UBSAN_OPTIONS", options);
    command_set(program, "MSAN_OPTIONS", options);
    command_set(program, "LSAN_OPTIONS", "symbolize=0");
}

static bool is_limited(unsigned resource, rlim_t needed) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur < needed;
}

bool can_sanitize(GError **error) {
    return !(is_limited(RLIMIT_AS, RLIM_INFINITY) || is_limited(RLIMIT_DATA, RLIM_INFINITY)) ||
           refuse(error, "sanitizers reserve terabytes of address space, and cannot start under "
                         "ulimit -v or -d");
}

/* Virtual machines reserve several times the memory that they use. */
static const char *find_excuse(int status, size_t memory_mb, const char *errors) {
    int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    rlim_t room = (rlim_t)8 * memory_mb * MEBIBYTE;
    if (is_limited(RLIMIT_AS, room) || is_limited(RLIMIT_DATA, room))
        return "ulimit -v or -d leaves it less memory than it is allowed";
    if (signal == SIGXFSZ || signal == SIGXCPU ||
        (signal == SIGKILL && is_limited(RLIMIT_CPU, RLIM_INFINITY)))
        return "ulimit -f or -t ended it";
    return strstr(errors, "LeakSanitizer has encountered a fatal error")
               ? "LeakSanitizer cannot work here; it needs ptrace"
               : NULL;
}

void crash_reader_clear(crash_reader *self) {
    g_clear_pointer(&self->frames, g_hash_table_unref);
}

/* "FUNCTION at FILE:LINE:COLUMN", a line for each inlined call; or "" without the symbolizer. */
static const char *name_address(crash_reader *self, const char *address) {
    if (!self->frames)
        self->frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!g_hash_table_contains(self->frames, address)) {
        g_autoptr(command) namer =
            command_new("llvm-symbolizer", "--pretty-print", "--obj", self->binary, address, NULL);
        char *named = run_tool(namer, NULL);
        g_hash_table_insert(self->frames, g_strdup(address),
                            named ? g_strchomp(named) : g_strdup(""));
    }
    return g_hash_table_lookup(self->frames, address);
}

static void add_line(GString *lines, const char *line) {
    g_autofree char *safe = printable(line, (gssize)MIN(strlen(line), LONGEST_LINE));
    g_string_append_printf(lines, "  %s%s\n", safe, strlen(line) > LONGEST_LINE ? "..." : "");
}

/* Sets `place` at the first frame in the subject's own source. Returns false past its last one. */
static bool add_frame(crash_reader *self, GString *lines, const char *line, char **place) {
    g_autofree char *address = first_match("^ +#\\d+ 0x\\w+ +\\(.*\\+(0x\\w+)\\)", line);
    const char *named =
        address && self->binary && strstr(line, self->binary) ? name_address(self, address) : "";
    if (!*named) {
        if (!g_regex_match_simple("DEADLYSIGNAL|^=+$|: ABRT on |/libc\\.so", line, G_REGEX_RAW, 0))
            add_line(lines, line);
        return true;
    }
    g_auto(GStrv) calls = g_strsplit(named, "\n", -1);
    for (char **call = calls; *call; call++) {
        g_autofree char *shown = replace_all("^ \\(inlined by\\) | at \\S*:0:0$", *call, "");
        g_autofree char *safe = printable(shown, -1);
        g_string_append_printf(lines, "    in %.400s\n", safe);
        if (!*place)
            *place = first_match(" at (?!/usr/(?:include|lib|bin)/)(.+:[1-9]\\d*):\\d+$", *call);
    }
    return !g_regex_match_simple("(^|\\) )(main|shark_solve) at ", named, G_REGEX_MULTILINE, 0);
}

/* A sanitizer's or a runtime's report from its start, and anything else from its end. */
static char *excerpt(crash_reader *self, const GString *errors, outcome *result) {
    g_autofree char *report = first_match(
        "^(?:\\S*probe-\\w+: )?((?:.*(?:runtime error: |: Assertion .* failed|==ERROR: |==WARNING: "
        ")|Exception in thread "
        "|panic: |thread '.*panicked|Unhandled Exception:|Fatal Python error)(?s:.*))",
        errors->str);
    if (!report) {
        copy_last_lines(result->errors, sizeof result->errors, errors, EXCERPT_LINES);
        return NULL;
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    g_auto(GStrv) all = g_strsplit(report, "\n", EXCERPT_LINES + 1);
    char *place = NULL;
    bool in_stack = false;
    for (int i = 0; i < EXCERPT_LINES && all[i] && (*all[i] || !in_stack); i++) {
        in_stack |= g_str_has_prefix(all[i], "    #");
        if (*all[i] && !add_frame(self, lines, all[i], &place))
            break;
    }
    g_strlcpy(result->errors, lines->str, sizeof result->errors);
    return place ? place : first_match("^(?!/usr/)(.+:\\d+):\\d+: runtime error: ", report);
}

/* Python lists the innermost call last, and everything else lists it first. */
static char *place_in_source(const char *source, const char *stack) {
    g_autofree char *name = g_regex_escape_string(source, -1);
    g_autofree char *pattern =
        g_strdup_printf("%s\\b%s(?:\", line |:)(\\d+)",
                        strstr(stack, "most recent call last") ? "(?s)\\A.*" : "", name);
    g_autofree char *line = first_match(pattern, stack);
    return line ? g_strdup_printf("%s:%s", source, line) : NULL;
}

static char *name_error(const char *errors, int status) {
    static const char *const patterns[] = {
        "^SUMMARY: [A-Za-z]+Sanitizer: ([A-Za-z][A-Za-z-]+)",
        "^Exception in thread \"[^\"]*\" ([\\w.$]+)",
        "^([A-Za-z_.]*(Error|Exception))(:|$| \\[)",
    };
    char *name = g_strdup(strstr(errors, "ERROR: LeakSanitizer") ? "memory-leak"
                          : g_regex_match_simple(": Assertion .* failed", errors, G_REGEX_RAW, 0)
                              ? "assertion-failure"
                              : NULL);
    for (size_t i = 0; !name && i < G_N_ELEMENTS(patterns); i++)
        name = first_match(patterns[i], errors);
    if (name && strcmp(name, "ABRT") != 0)
        return name;
    g_free(name);
    return describe_status(status);
}

void read_ending(crash_reader *self, const run_result *run, size_t memory_mb, outcome *result) {
    static const outcome_kind kinds[] = {[WITHIN_LIMITS] = PASSED,
                                         [OVER_TIME] = TOO_SLOW,
                                         [STALLED] = TOO_SLOW,
                                         [OVER_MEMORY] = OUT_OF_MEMORY,
                                         [OVER_OUTPUT] = OUTPUT_FLOOD};
    result->kind = !run->broke && run->end.status != 0 ? CRASH : kinds[run->broke];
    result->stalled = run->broke == STALLED;
    result->cpu_seconds = run->end.cpu_seconds;
    result->memory_bytes = run->end.memory_bytes;
    if (result->kind != CRASH && (result->kind != TOO_SLOW || !result->full_time))
        return;

    const GString *errors = run->errors->tail;
    g_autofree char *place = excerpt(self, errors, result);
    if (!place && self->source)
        place = place_in_source(self->source, errors->str);
    if (result->kind == TOO_SLOW) {
        /* A JVM prints its stacks to standard output. */
        if (!place && self->source)
            place = place_in_source(self->source, run->output->tail->str);
        g_strlcpy(result->stuck_at, place ? place : "", sizeof result->stuck_at);
        result->errors[0] = '\0';
        return;
    }
    g_autofree char *name = name_error(errors->str, run->end.status);
    const char *excuse = find_excuse(run->end.status, memory_mb, errors->str);
    if (excuse) {
        result->kind = UNRUNNABLE;
        g_snprintf(result->errors, sizeof result->errors, "a run ended with %s, but %s", name,
                   excuse);
    } else if (strcmp(name, "allocation-size-too-big") == 0 || strcmp(name, "out-of-memory") == 0) {
        result->kind = OUT_OF_MEMORY;
    } else {
        /* Where a stack runs out varies with the board. */
        bool overflow =
            g_regex_match_simple("stack-?overflow|Recursion|RangeError", name, G_REGEX_CASELESS, 0);
        g_strlcpy(result->signature.error, name, sizeof result->signature.error);
        g_strlcpy(result->signature.place, place && !overflow ? place : "",
                  sizeof result->signature.place);
    }
}

void copy_last_lines(char *to, size_t room, const GString *text, int count) {
    size_t shown = MIN(text->len, (size_t)count * 4096);
    g_autofree char *end = printable(text->str + text->len - shown, (gssize)shown);
    g_auto(GStrv) all = g_strsplit(g_strchomp(end), "\n", -1);
    g_autoptr(GString) lines = g_string_new(NULL);
    for (int i = MAX((int)g_strv_length(all) - count, 0); all[i]; i++)
        add_line(lines, all[i]);
    g_strlcpy(to, lines->str, room);
}
