#include "subject/subject.h"

#include <sys/wait.h>

enum { EXCERPT_LINES = 14, MOST_REPORT_LINES = 300, LONGEST_LINE = 200, SIGNATURE_FRAMES = 3 };

/* Virtual machines reserve several times the memory that they use. */
enum { RESERVED_FOR_EACH_BYTE = 8 };

/* The kernel checks a limit on CPU time now and then, and we look at the time less often still. */
static const double cpu_limit_slack_seconds = 0.5;

/* Returns what other than the subject may have ended the run; or NULL. */
static const char *find_excuse(const child *ended, size_t memory_mb) {
    int signal = WIFSIGNALED(ended->end.status) ? WTERMSIG(ended->end.status) : 0;
    rlim_t room = MIN(limit_of(RLIMIT_AS).rlim_cur, limit_of(RLIMIT_DATA).rlim_cur);
    bool is_out_of_time =
        (double)limit_of(RLIMIT_CPU).rlim_cur <= ended->end.cpu_seconds + cpu_limit_slack_seconds;
    if (room < (rlim_t)RESERVED_FOR_EACH_BYTE * memory_mb * MEBIBYTE)
        return "ulimit -v or -d leaves it less memory than it is allowed";
    if (signal == SIGXFSZ || signal == SIGXCPU || (signal == SIGKILL && is_out_of_time))
        return "ulimit -f or -t ended it";
    if (strstr(ended->errors.tail->str, "LeakSanitizer has encountered a fatal error"))
        return "LeakSanitizer cannot work here; it needs ptrace";
    return NULL;
}

/* Returns "FUNCTION at FILE:LINE:COLUMN" for each inlined call; or "" without the symbolizer. */
static const char *symbolize(crash_reader *self, const char *address) {
    if (!g_hash_table_contains(self->frames, address)) {
        const char *tool = llvm_tool(self->clang, "llvm-symbolizer", NULL);
        char *named =
            tool ? run_tool(command_new(tool, "--pretty-print", "--obj", self->binary, address),
                            NULL)
                 : NULL;
        const char *here = as_pattern(arena_text(g_get_current_dir()));
        const char *folder = formatted("(?<= at )(/proc/self/cwd|%s)/(\\./)*", here);
        named = replace_all(folder, named ? g_strchomp(named) : "", "");
        g_hash_table_insert(self->frames, (char *)g_intern_string(address),
                            (char *)g_intern_string(named));
    }
    return g_hash_table_lookup(self->frames, address);
}

static void add_line(GString *lines, const char *line) {
    append(lines, "  %s%s\n", printable(formatted("%.*s", LONGEST_LINE, line)),
           strlen(line) > LONGEST_LINE ? "..." : "");
}

char *last_lines(const GString *text, int count) {
    size_t shown = MIN(text->len, (size_t)count * 4096);
    GStrv all = split(g_strchomp(printable(text->str + text->len - shown)), "\n");
    GString *lines = new_string(NULL);
    for (int i = MAX((int)g_strv_length(all) - count, 0); all[i]; i++)
        add_line(lines, all[i]);
    return lines->str;
}

/* These are the top frames in the subject's own source. */
typedef struct {
    GStrv functions, places;
} own_frames;

/* How deep a recursion goes varies with the board, so a function counts once. */
static void add_own_frame(own_frames *top, const char *call) {
    const char *function = first_match("\\A(.*?) at ", call);
    const char *place = first_match(" at (?!/usr/(?:include|lib|bin)/)(.+:[1-9]\\d*):\\d+$", call);
    if (!place || (top->functions && (g_strv_length(top->functions) == SIGNATURE_FRAMES ||
                                      g_strv_contains((const char **)top->functions, function))))
        return;
    append_word(&top->functions, function);
    append_word(&top->places, place);
}

/* Returns false past the subject's last frame. */
static bool add_frame(crash_reader *self, GString *lines, const char *line, own_frames *top) {
    const char *address = first_match("^ +#\\d+ 0x\\w+ +\\(.*\\+(0x\\w+)\\)", line);
    const char *named =
        address && self->binary && strstr(line, self->binary) ? symbolize(self, address) : "";
    if (!*named && !matches("DEADLYSIGNAL|^=+$|: ABRT on |/libc\\.so", line))
        add_line(lines, line);
    for (char **call = split(named, "\n"); *call; call++) {
        const char *shown = replace_all("^ \\(inlined by\\) | at \\S*:0:0$", *call, "");
        append(lines, "    in %.400s\n", printable(shown));
        add_own_frame(top, shown);
    }
    return !matches("(^|\\) )(main|shark_solve) at ", named);
}

/* Takes a sanitizer's or a runtime's report from its start, and anything else from its end. */
static char *excerpt(crash_reader *self, const GString *errors, own_frames *top) {
    const char *report = first_match("^(?:\\S*probe-\\w+: )?((?:.*(?:runtime error: |: Assertion "
                                     ".* failed|==ERROR: |==WARNING: )"
                                     "|Exception in thread |panic: |thread '.*panicked|Unhandled "
                                     "Exception:|Fatal Python error)(?s:.*))",
                                     errors->str);
    if (!report)
        return last_lines(errors, EXCERPT_LINES);
    GString *lines = new_string(NULL);
    GStrv all = split(report, "\n");
    bool in_stack = false;
    for (int i = 0; all[i] && (i < EXCERPT_LINES || (in_stack && i < MOST_REPORT_LINES)); i++) {
        in_stack |= g_str_has_prefix(all[i], "    #");
        if (*all[i] ? !add_frame(self, i < EXCERPT_LINES ? lines : new_string(NULL), all[i], top)
                    : in_stack)
            break;
    }
    if (!top->places)
        append_word(&top->places, first_match("^(?!/usr/)(.+:\\d+):\\d+: runtime error: ", report));
    return lines->str;
}

/* Python lists the innermost call last, and everything else lists it first. */
static const char *place_in_source(const char *source, const char *stack) {
    const char *skipped = strstr(stack, "most recent call last") ? "(?s)\\A.*" : "";
    const char *line =
        source ? first_match(formatted("%s\\b%s(?:\", line |:)(\\d+)", skipped, as_pattern(source)),
                             stack)
               : NULL;
    return line ? formatted("%s:%s", source, line) : "";
}

static guint64 address_after(const char *words, const char *errors) {
    const char *digits = first_match(formatted("Sanitizer: SEGV .*\\b%s 0x(\\w+)", words), errors);
    return digits ? g_ascii_strtoull(digits, NULL, 16) : 0;
}

static const char *name_error(const char *errors, int status) {
    /* An error that has no name here is named by its pattern's first group. */
    static const struct {
        const char *pattern, *name;
    } known[] = {
        {"(ERROR: LeakSanitizer)", "memory-leak"},
        {"(: Assertion .* failed)", "assertion-failure"},
        {"index (\\d+) out of bounds for type 'shark_meal ?\\[\\1\\]'", TRACE_OVERRUN},
        {"^SUMMARY: [A-Za-z]+Sanitizer: (?!ABRT)([A-Za-z][A-Za-z-]+)"},
        {"^Exception in thread \"[^\"]*\" ([\\w.$]+)"},
        {"^([A-Za-z_.]*(Error|Exception))(:|$| \\[)"},
    };
    /* A sanitizer knows an overflow only near the stack pointer, but a large frame faults
     * anywhere. */
    guint64 address = address_after("address", errors);
    if (address > address_after("sp", errors) && address < address_after("bp", errors))
        return STACK_OVERFLOW;
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (matches(known[i].pattern, errors))
            return known[i].name ? known[i].name : first_match(known[i].pattern, errors);
    return describe_status(status);
}

void read_crash(crash_reader *self, const child *ended, size_t memory_mb, outcome *result) {
    LOCAL_ARENA;
    const char *errors = ended->errors.tail->str;
    own_frames top = {0};
    const char *shown = excerpt(self, ended->errors.tail, &top);
    bool has_frames = top.places && *top.places;
    const char *place = has_frames ? *top.places : place_in_source(self->source, errors);
    if (result->kind == TOO_SLOW) {
        /* A JVM prints its stacks to standard output. */
        place = *place ? place : place_in_source(self->source, ended->output.tail->str);
        g_strlcpy(result->stuck_at, place, sizeof result->stuck_at);
        return;
    }

    const char *name = name_error(errors, ended->end.status);
    const char *excuse = find_excuse(ended, memory_mb);
    signature *bug = &result->signature;
    g_strlcpy(result->errors,
              excuse ? formatted("a run ended with %s, but %s", name, excuse) : shown,
              sizeof result->errors);
    if (excuse ||
        matches("^(allocation-size-too-big|out-of-memory|(.*OutOf)?MemoryError)$", name)) {
        result->kind = excuse ? UNRUNNABLE : OUT_OF_MEMORY;
        return;
    }
    g_strlcpy(bug->error, name, sizeof bug->error);
    /* Where a stack runs out varies with the board. */
    if (matches("(?i)stack-?overflow|Recursion|RangeError", name))
        return;
    g_strlcpy(bug->place, place, sizeof bug->place);
    g_strlcpy(bug->callers, has_frames ? joined(top.places + 1, " ") : "", sizeof bug->callers);
}
