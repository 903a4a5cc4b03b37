#include "report/report.h"

#include "os/parts.h"

#include <string.h>

enum { MOST_STEPS_SHOWN = 8 };

const char *kind_of(const finding *found) {
    /* For a program, and for a core where that differs. */
    static const char *const names[][2] = {[STALE_ANSWER] = {"stale-answer"},
                                           [DEBUG_PRINTS] = {"debug-prints"},
                                           [TOO_SLOW] = {"too-slow", "hang"},
                                           [OUT_OF_MEMORY] = {"out-of-memory"},
                                           [OUTPUT_FLOOD] = {"output-flood"},
                                           [NO_OUTPUT] = {"no-output"},
                                           [UNREADABLE_OUTPUT] = {"unreadable-output"},
                                           [CRASH] = {"crash"},
                                           [WRONG_ANSWER] = {"wrong-answer", "mismatch"},
                                           [HARNESS_FAULT] = {"harness-fault"}};
    const char *const *name = names[found->seen.kind];
    if (!found->is_core)
        return name[0];
    if (found->certainty == FLAKY || found->certainty == NOT_REPEATED)
        return found->certainty == FLAKY ? "flaky" : "unreproduced";
    return name[1] ? name[1] : name[0];
}

char *finding_name(const finding *found) {
    g_autofree char *boards = name_of(finding_calls(found));
    return g_strconcat(kind_of(found), "-", boards, NULL);
}

static char *core_headline(const finding *found) {
    const outcome *seen = &found->seen;
    switch (seen->kind) {
    case STALE_ANSWER:
        return g_strdup_printf("the .out file says %d, but both solvers give %d", seen->got,
                               seen->expected);
    case TOO_SLOW:
        return g_strdup_printf("the core does not return in %g s", found->allowed.seconds);
    case OUT_OF_MEMORY:
        return g_strdup_printf(is_single(finding_calls(found))
                                   ? "the core takes over %zu MB"
                                   : "the core's memory grows from call to call, to over %zu MB",
                               found->allowed.memory_mb);
    case WRONG_ANSWER:
        return g_strdup("the core and the reference disagree");
    default:
        return g_strdup(seen->signature.error);
    }
}

static char *what_it_gave(const outcome *seen, const allowance *allowed) {
    switch (seen->kind) {
    case WRONG_ANSWER:
        return g_strdup_printf("got %s", seen->printed);
    case CRASH:
        return g_strdup_printf("got %s", seen->signature.error);
    case TOO_SLOW:
        if (!seen->full_time)
            return g_strdup("but it had not finished when the hunt was stopped");
        return seen->stalled ? g_strdup_printf("but it was still asleep or blocked after %g s",
                                               2 * allowed->seconds)
                             : g_strdup_printf("but it was still running after %g s of CPU time",
                                               allowed->seconds);
    case OUT_OF_MEMORY:
        return g_strdup_printf("but it took over %zu MB of memory", allowed->memory_mb);
    case OUTPUT_FLOOD:
        return g_strdup_printf("but it printed over %d MB of output", OUTPUT_LIMIT_MB);
    case NO_OUTPUT:
        return g_strdup("got no output");
    default:
        return g_strdup_printf("got \"%s\", which is not a whole number", seen->printed);
    }
}

static char *program_headline(const finding *found) {
    if (found->seen.kind == DEBUG_PRINTS)
        return g_strdup_printf("the last line, %d, is the right answer, but a judge also reads the "
                               "debug prints above it",
                               found->seen.expected);
    g_autofree char *gave = what_it_gave(&found->seen, &found->allowed);
    return g_strdup_printf("expected %d, %s", found->seen.expected, gave);
}

char *headline_of(const finding *found) {
    if (found->seen.kind == HARNESS_FAULT)
        return g_strdup("the fast player and the reference disagree");
    g_autofree char *line = found->is_core ? core_headline(found) : program_headline(found);
    g_autofree char *whole =
        found->build ? g_strdup_printf("%s, when built with %s", line, found->build) : NULL;
    return printable(whole ? whole : line, -1);
}

static char *command_with(const finding *found, const char *option, const char *path) {
    g_autoptr(GString) line = own_command();
    if (found->needs_seed) {
        g_autofree char *setting = g_strdup_printf("env PYTHONHASHSEED=%u ", found->seen.seed);
        g_string_prepend(line, setting);
    }
    g_string_append_printf(line, " %s%s", found->words_before, option);
    append_path(line, path);
    return g_strjoin(*found->words_after ? " " : "", line->str, found->words_after, NULL);
}

char *command_of(const finding *found, const char *path) {
    return command_with(found, "", path);
}

static void append_commands(GString *out, const finding *found) {
    g_autofree char *again = command_of(found, found->path);
    g_string_append_printf(out, "Reproduce it:\n  %s\n", again);
    if (!found->is_core || found->seen.kind == STALE_ANSWER)
        return;
    g_autofree char *text = text_of(finding_calls(found));
    g_autofree char *piped = command_of(found, "-");
    if (is_single(finding_calls(found))) {
        g_string_append_printf(out, "Or without the file:\n  echo '%s' | %s\n",
                               g_strdelimit(g_strchomp(text), "\n", ' '), piped);
    } else if (found->steps->len <= MOST_STEPS_SHOWN) {
        g_autofree char *escaped = replace_all("\\n", text, "\\n");
        g_string_append_printf(out, "Or without the file:\n  printf '%s' | %s\n", escaped, piped);
    }
    g_autofree char *debugger = command_with(found, " --gdb", found->path);
    g_string_append_printf(out, "Stop at the fault in a debugger:\n  %s\n", debugger);
}

char *report_of(const finding *found) {
    g_autofree char *headline = headline_of(found);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s: %s\n", kind_of(found), headline);
    sequence calls = finding_calls(found);
    const shark_board *original = &last_step(sequence_in(found->original))->board;
    if (found->found_by && shark_board_compare(finding_board(found), original) != 0)
        g_string_append_printf(out, "Found by %s on a board of N=%d, and shrunk.\n",
                               found->found_by, original->side);
    else if (found->found_by)
        g_string_append_printf(out, "Found by %s.\n", found->found_by);

    bool too_long = calls.count > MOST_STEPS_SHOWN;
    g_autofree char *boards = text_of(too_long ? SINGLE(*finding_board(found)) : calls);
    g_string_append_printf(out, "\n%s%s\n", too_long ? "The last board:\n" : "", boards);
    append_details(out, found);
    if (found->path)
        append_commands(out, found);
    return g_string_free(out, false);
}
