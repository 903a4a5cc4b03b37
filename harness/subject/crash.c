#include "subject/crash.h"

#include "build/compile.h"
#include "os/machine.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>

enum { EXCERPT_LINES = 14, MOST_REPORT_LINES = 300, LONGEST_LINE = 200, SIGNATURE_FRAMES = 3 };

/* Virtual machines reserve several times the memory that they use. */
enum { RESERVED_FOR_EACH_BYTE = 8 };

/* What other than the subject may have ended the run; or NULL. */
static const char *find_excuse(const ending *end, size_t memory_mb, const char *errors) {
    int signal = WIFSIGNALED(end->status) ? WTERMSIG(end->status) : 0;
    rlim_t room = (rlim_t)RESERVED_FOR_EACH_BYTE * memory_mb * MEBIBYTE;
    if (is_limited(RLIMIT_AS, room) || is_limited(RLIMIT_DATA, room))
        return "ulimit -v or -d leaves it less memory than it is allowed";
    if (signal == SIGXFSZ || signal == SIGXCPU ||
        (signal == SIGKILL && has_reached_cpu_limit(end->cpu_seconds)))
        return "ulimit -f or -t ended it";
    if (strstr(errors, "LeakSanitizer has encountered a fatal error"))
        return "LeakSanitizer cannot work here; it needs ptrace";
    return NULL;
}

void crash_reader_clear(crash_reader *self) {
    g_clear_pointer(&self->frames, g_hash_table_unref);
}

/* "FUNCTION at FILE:LINE:COLUMN", a line for each inlined call; or "" without the symbolizer. */
static const char *name_address(crash_reader *self, const char *address) {
    if (!self->frames)
        self->frames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!g_hash_table_contains(self->frames, address)) {
        g_autofree char *tool = llvm_tool(self->clang, "llvm-symbolizer", NULL);
        g_autoptr(command) namer =
            tool ? command_new(tool, "--pretty-print", "--obj", self->binary, address, NULL) : NULL;
        g_autofree char *named = namer ? run_tool(namer, NULL) : NULL;
        g_autofree char *here = g_get_current_dir();
        g_autofree char *escaped = g_regex_escape_string(here, -1);
        g_autofree char *folder = g_strdup_printf("(?<= at )(/proc/self/cwd|%s)/(\\./)*", escaped);
        g_hash_table_insert(self->frames, g_strdup(address),
                            replace_all(folder, named ? g_strchomp(named) : "", ""));
    }
    return g_hash_table_lookup(self->frames, address);
}

static void add_line(GString *lines, const char *line) {
    g_autofree char *safe = printable(line, (gssize)MIN(strlen(line), LONGEST_LINE));
    g_string_append_printf(lines, "  %s%s\n", safe, strlen(line) > LONGEST_LINE ? "..." : "");
}

/* The top frames in the subject's own source. */
typedef struct {
    GStrv functions, places;
} own_frames;

static void own_frames_clear(own_frames *self) {
    g_strfreev(self->functions);
    g_strfreev(self->places);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(own_frames, own_frames_clear)

/* How deep a recursion goes varies with the board, so a function counts once. */
static void take_frame(own_frames *top, const char *call) {
    g_autofree char *function = first_match("\\A(.*?) at ", call);
    g_autofree char *place =
        first_match(" at (?!/usr/(?:include|lib|bin)/)(.+:[1-9]\\d*):\\d+$", call);
    if (!place || (top->functions && (g_strv_length(top->functions) == SIGNATURE_FRAMES ||
                                      g_strv_contains((const char **)top->functions, function))))
        return;
    append_to_list(&top->functions, function);
    append_to_list(&top->places, place);
}

/* Returns false past the subject's last frame. */
static bool add_frame(crash_reader *self, GString *lines, const char *line, own_frames *top) {
    g_autofree char *address = first_match("^ +#\\d+ 0x\\w+ +\\(.*\\+(0x\\w+)\\)", line);
    const char *named =
        address && self->binary && strstr(line, self->binary) ? name_address(self, address) : "";
    if (!*named) {
        if (!matches("DEADLYSIGNAL|^=+$|: ABRT on |/libc\\.so", line))
            add_line(lines, line);
        return true;
    }
    g_auto(GStrv) calls = g_strsplit(named, "\n", -1);
    for (char **call = calls; *call; call++) {
        g_autofree char *shown = replace_all("^ \\(inlined by\\) | at \\S*:0:0$", *call, "");
        g_autofree char *safe = printable(shown, -1);
        g_string_append_printf(lines, "    in %.400s\n", safe);
        take_frame(top, shown);
    }
    return !matches("(^|\\) )(main|shark_solve) at ", named);
}

/* A sanitizer's or a runtime's report from its start, and anything else from its end. */
static void excerpt(crash_reader *self, const GString *errors, own_frames *top, outcome *result) {
    g_autofree char *report = first_match(
        "^(?:\\S*probe-\\w+: )?((?:.*(?:runtime error: |: Assertion .* failed|==ERROR: |==WARNING: "
        ")|Exception in thread "
        "|panic: |thread '.*panicked|Unhandled Exception:|Fatal Python error)(?s:.*))",
        errors->str);
    if (!report) {
        copy_last_lines(result->errors, sizeof result->errors, errors, EXCERPT_LINES);
        return;
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(GString) unshown = g_string_new(NULL);
    g_auto(GStrv) all = g_strsplit(report, "\n", MOST_REPORT_LINES + 1);
    bool in_stack = false;
    for (int i = 0; all[i] && (i < EXCERPT_LINES || (in_stack && i < MOST_REPORT_LINES)); i++) {
        in_stack |= g_str_has_prefix(all[i], "    #");
        if (*all[i] ? !add_frame(self, i < EXCERPT_LINES ? lines : unshown, all[i], top) : in_stack)
            break;
    }
    g_strlcpy(result->errors, lines->str, sizeof result->errors);
    g_autofree char *place = first_match("^(?!/usr/)(.+:\\d+):\\d+: runtime error: ", report);
    if (!top->places && place)
        append_to_list(&top->places, place);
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

static guint64 address_after(const char *words, const char *errors) {
    g_autofree char *pattern = g_strdup_printf("Sanitizer: SEGV .*\\b%s 0x(\\w+)", words);
    g_autofree char *digits = first_match(pattern, errors);
    return digits ? g_ascii_strtoull(digits, NULL, 16) : 0;
}

/* A sanitizer knows an overflow only near the stack pointer, and a large frame may fault anywhere.
 */
static bool faults_in_its_own_frame(const char *errors) {
    guint64 address = address_after("address", errors);
    return address > address_after("sp", errors) && address < address_after("bp", errors);
}

static char *name_error(const char *errors, int status) {
    static const char *const known[][2] = {
        {"ERROR: LeakSanitizer", "memory-leak"},
        {": Assertion .* failed", "assertion-failure"},
        {"index 399 out of bounds for type 'shark_meal ?\\[399\\]'", TRACE_OVERRUN},
    };
    static const char *const spelled_out[] = {
        "^SUMMARY: [A-Za-z]+Sanitizer: (?!ABRT)([A-Za-z][A-Za-z-]+)",
        "^Exception in thread \"[^\"]*\" ([\\w.$]+)",
        "^([A-Za-z_.]*(Error|Exception))(:|$| \\[)",
    };
    if (faults_in_its_own_frame(errors))
        return g_strdup(STACK_OVERFLOW);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (matches(known[i][0], errors))
            return g_strdup(known[i][1]);
    for (size_t i = 0; i < G_N_ELEMENTS(spelled_out); i++) {
        char *name = first_match(spelled_out[i], errors);
        if (name)
            return name;
    }
    return describe_status(status);
}

static void read_crash(const run_result *run, size_t memory_mb, GStrv places, outcome *result) {
    const char *errors = run->errors->tail->str;
    g_autofree char *name = name_error(errors, run->end.status);
    const char *excuse = find_excuse(&run->end, memory_mb, errors);
    if (excuse) {
        result->kind = UNRUNNABLE;
        g_snprintf(result->errors, sizeof result->errors, "a run ended with %s, but %s", name,
                   excuse);
    } else if (matches("^(allocation-size-too-big|out-of-memory|MemoryError|.*OutOfMemoryError)$",
                       name)) {
        result->kind = OUT_OF_MEMORY;
    } else {
        signature *bug = &result->signature;
        g_strlcpy(bug->error, name, sizeof bug->error);
        /* Where a stack runs out varies with the board. */
        if (!places || matches("(?i)stack-?overflow|Recursion|RangeError", name))
            return;
        g_autofree char *callers = g_strjoinv(" ", places + 1);
        g_strlcpy(bug->place, places[0], sizeof bug->place);
        g_strlcpy(bug->callers, callers, sizeof bug->callers);
    }
}

/* For a language whose stacks name the source. */
static void take_place_in(const crash_reader *self, const GString *printed, own_frames *top) {
    g_autofree char *place =
        self->source && !top->places ? place_in_source(self->source, printed->str) : NULL;
    if (place)
        append_to_list(&top->places, place);
}

void read_ending(crash_reader *self, const run_result *run, size_t memory_mb, outcome *result) {
    static const outcome_kind kinds[] = {[WITHIN_LIMITS] = PASSED,
                                         [OVER_TIME] = TOO_SLOW,
                                         [STALLED] = TOO_SLOW,
                                         [OVER_MEMORY] = OUT_OF_MEMORY,
                                         [OVER_OUTPUT] = OUTPUT_FLOOD};
    result->kind = !run->exceeded && run->end.status != 0 ? CRASH : kinds[run->exceeded];
    result->stalled = run->exceeded == STALLED;
    result->flooded_errors = run->errors->size > run->output->size;
    result->cpu_seconds = run->end.cpu_seconds;
    result->memory_bytes = run->end.memory_bytes;
    if (result->kind != CRASH && (result->kind != TOO_SLOW || !result->full_time))
        return;

    g_auto(own_frames) top = {0};
    excerpt(self, run->errors->tail, &top, result);
    take_place_in(self, run->errors->tail, &top);
    if (result->kind == CRASH) {
        read_crash(run, memory_mb, top.places, result);
        return;
    }
    /* A JVM prints its stacks to standard output. */
    take_place_in(self, run->output->tail, &top);
    g_strlcpy(result->stuck_at, top.places ? top.places[0] : "", sizeof result->stuck_at);
    result->errors[0] = '\0';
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
