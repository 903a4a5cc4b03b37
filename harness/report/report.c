#include "report/report.h"

#include "os/console.h"
#include "os/parts.h"
#include "report/details.h"

#include <string.h>

enum { MOST_STEPS_SHOWN = 8 };

const char *kind_of(const finding *found) {
    static const char *const names[] = {[STALE_ANSWER] = "stale-answer",
                                        [DEBUG_PRINTS] = "debug-prints",
                                        [OUT_OF_MEMORY] = "out-of-memory",
                                        [OUTPUT_FLOOD] = "output-flood",
                                        [NO_OUTPUT] = "no-output",
                                        [UNREADABLE_OUTPUT] = "unreadable-output",
                                        [CRASH] = "crash",
                                        [HARNESS_FAULT] = "harness-fault"};
    const subject_kind *kind = found->kind;
    if (found->certainty == FLAKY && (kind->keeps_state || !found->always_fails))
        return "flaky";
    if (found->certainty == NOT_REPEATED)
        return "unreproduced";
    if (found->failure.kind == WRONG_ANSWER)
        return kind->wrong_answer_name;
    return found->failure.kind == TOO_SLOW ? kind->too_slow_name : names[found->failure.kind];
}

char *finding_name(const finding *found) {
    g_autofree char *boards = name_of(found->calls);
    return g_strconcat(kind_of(found), "-", boards, NULL);
}

char *headline_of(const finding *found) {
    if (found->failure.kind == HARNESS_FAULT)
        return g_strdup(found->failure.signature.how == REFERENCE_DIFFERS
                            ? "the reference disagrees with two solvers that agree"
                            : "sharkfuzz's own two solvers disagree");
    g_autofree char *line =
        found->kind->headline(&found->failure, &found->limits, is_single(found->calls));
    if (!found->build_title)
        return printable(line, -1);
    g_autofree char *whole = g_strdup_printf("%s, when built with %s", line, found->build_title);
    return printable(whole, -1);
}

static char *command_with(const finding *found, const char *verb, const char *option,
                          const char *path) {
    g_autoptr(GString) line = own_command();
    if (found->needs_seed) {
        g_autofree char *setting = g_strdup_printf("env PYTHONHASHSEED=%u ", found->failure.seed);
        g_string_prepend(line, setting);
    }
    g_string_append_printf(line, " %s%s%s", verb, found->words_before, option);
    append_path(line, path);
    return g_strjoin(*found->words_after ? " " : "", line->str, found->words_after, NULL);
}

char *command_of(const finding *found, const char *path) {
    return command_with(found, found->kind->verb, "", path);
}

static void append_commands(GString *out, const finding *found) {
    g_autofree char *again = command_of(found, found->path);
    g_string_append_printf(out, "Reproduce it:\n  %s\n", again);
    if (!found->kind->has_debugger || found->failure.kind == STALE_ANSWER)
        return;
    g_autofree char *text = text_of(found->calls);
    g_autofree char *piped = command_of(found, "-");
    if (is_single(found->calls)) {
        g_string_append_printf(out, "Or without the file:\n  echo '%s' | %s\n",
                               g_strdelimit(g_strchomp(text), "\n", ' '), piped);
    } else if (found->calls.count <= MOST_STEPS_SHOWN) {
        g_autofree char *escaped = replace_all("\\n", text, "\\n");
        g_string_append_printf(out, "Or without the file:\n  printf '%s' | %s\n", escaped, piped);
    }
    g_autofree char *debugger = command_with(found, "repro", " --gdb", found->path);
    g_string_append_printf(out, "Stop at the fault in a debugger:\n  %s\n", debugger);
    g_autofree char *locator = command_with(found, "locate", "", found->path);
    bool has_no_line = found->failure.kind == WRONG_ANSWER || found->failure.kind == TOO_SLOW;
    if (has_no_line && found->certainty == CONFIRMED)
        g_string_append_printf(out, "List the lines that may be wrong:\n  %s\n", locator);
}

char *report_of(const finding *found) {
    g_autofree char *headline = headline_of(found);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "%s: %s\n", kind_of(found), headline);
    sequence calls = found->calls;
    const shark_board *original = &found->original.last->board;
    if (found->found_by && shark_board_compare(finding_board(found), original) != 0)
        g_string_append_printf(out, "Found by %s on a board of N=%d, and shrunk.\n",
                               found->found_by, original->side);
    else if (found->found_by)
        g_string_append_printf(out, "Found by %s.\n", found->found_by);

    bool too_long = calls.count > MOST_STEPS_SHOWN;
    g_autofree char *boards = text_of(too_long ? SINGLE(*finding_board(found)) : calls);
    g_string_append_printf(out, "\n%s%s\n", too_long ? "The last board:\n" : "", boards);
    append_details(out, found);
    g_string_append(out, found->origin ? found->origin : "");
    if (found->path)
        append_commands(out, found);
    return g_string_free(out, false);
}

/* As the runner reads a command: nothing in the text can end it or start another. */
static char *escape_for_actions(const char *text, bool is_property) {
    GString *escaped = g_string_new(NULL);
    for (; *text; text++) {
        if (strchr(is_property ? "%\r\n:," : "%\r\n", *text))
            g_string_append_printf(escaped, "%%%02X", *text);
        else
            g_string_append_c(escaped, *text);
    }
    return g_string_free(escaped, false);
}

/* GitHub wants the path from the top of the checkout, wherever the command ran. */
static char *path_in_checkout(const char *path) {
    const char *checkout = g_getenv("GITHUB_WORKSPACE");
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *top = g_canonicalize_filename(checkout ? checkout : ".", NULL);
    if (g_str_has_prefix(whole, top) && whole[strlen(top)] == '/')
        return g_strdup(whole + strlen(top) + 1);
    return relative_path(whole);
}

void annotate(const finding *found) {
    const char *place = found->failure.signature.place;
    const char *colon = strrchr(place, ':');
    if (!colon || g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") != 0)
        return;
    g_autofree char *source = g_strndup(place, (gsize)(colon - place));
    g_autofree char *path = path_in_checkout(source);
    g_autofree char *headline = headline_of(found);
    g_autofree char *board = text_of(SINGLE(*finding_board(found)));
    g_autofree char *message =
        g_strdup_printf("%s, on this board:\n%s", headline, g_strchomp(board));
    g_autofree char *file = escape_for_actions(path, true);
    g_autofree char *text = escape_for_actions(message, false);
    say("::error file=%s,line=%s,title=sharkfuzz %s::%s", file, colon + 1, kind_of(found), text);
}
