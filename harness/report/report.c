#include "report/report.h"

enum { MOST_STEPS_SHOWN = 8 };

const char *kind_of(const finding *found) {
    const subject_kind *kind = found->tested.kind;
    const char *const names[] = {
        [STALE_ANSWER] = "stale-answer",           [DEBUG_PRINTS] = "debug-prints",
        [TOO_SLOW] = kind->too_slow_name,          [OUT_OF_MEMORY] = "out-of-memory",
        [OUTPUT_FLOOD] = "output-flood",           [NO_OUTPUT] = "no-output",
        [UNREADABLE_OUTPUT] = "unreadable-output", [CRASH] = "crash",
        [WRONG_ANSWER] = kind->wrong_answer_name,  [HARNESS_FAULT] = "harness-fault"};
    if (found->certainty == FLAKY && (kind->keeps_state || !found->always_fails))
        return "flaky";
    return found->certainty == NOT_REPEATED ? "unreproduced" : names[found->failure.kind];
}

char *finding_name(const finding *found) {
    return formatted("%s-%s", kind_of(found), name_of(found->calls));
}

char *headline_of(const finding *found) {
    if (found->failure.signature.how == REFERENCE_DIFFERS)
        return "the reference disagrees with two solvers that agree";
    if (found->failure.kind == HARNESS_FAULT)
        return "sharkfuzz's own two solvers disagree";
    const subject *tested = &found->tested;
    const char *line =
        tested->kind->headline(&found->failure, &tested->limits, is_single(found->calls));
    const char *build = builds[tested->build].title;
    return printable(build ? formatted("%s, when built with %s", line, build) : line);
}

static char *command_with(const finding *found, const char *verb, const char *option,
                          const char *path) {
    const char *setting =
        found->needs_seed ? formatted("env PYTHONHASHSEED=%u ", found->failure.seed) : "";
    return formatted("%s%s %s%s%s %s%s", setting, own_command(), verb, found->tested.words_before,
                     option, shell_path(path), found->tested.words_after);
}

char *command_of(const finding *found, const char *path) {
    return command_with(found, found->tested.kind->verb, "", path);
}

static void append_commands(GString *out, const finding *found) {
    outcome_kind kind = found->failure.kind;
    g_string_append_printf(out, "Reproduce it:\n  %s\n", command_of(found, found->path));
    if (!found->tested.kind->has_debugger || kind == STALE_ANSWER)
        return;
    if (is_single(found->calls))
        g_string_append_printf(out, "Or without the file:\n  echo '%s' | %s\n",
                               board_on_one_line(finding_board(found)), command_of(found, "-"));
    else if (found->calls.count <= MOST_STEPS_SHOWN)
        g_string_append_printf(out, "Or without the file:\n  printf '%s' | %s\n",
                               replace_all("\\n", text_of(found->calls), "\\n"),
                               command_of(found, "-"));
    g_string_append_printf(out, "Stop at the fault in a debugger:\n  %s\n",
                           command_with(found, "repro", " --gdb", found->path));
    if ((kind == WRONG_ANSWER || kind == TOO_SLOW) && found->certainty == CONFIRMED)
        g_string_append_printf(out, "List the lines that may be wrong:\n  %s\n",
                               command_with(found, "locate", "", found->path));
}

char *report_of(const finding *found) {
    GString *out = new_string(formatted("%s: %s\n", kind_of(found), headline_of(found)));
    const shark_board *original = &found->original.last->board;
    if (found->found_by && !is_same_board(finding_board(found), original))
        g_string_append_printf(out, "Found by %s on a board of N=%d, and shrunk.\n",
                               found->found_by, original->side);
    else if (found->found_by)
        g_string_append_printf(out, "Found by %s.\n", found->found_by);
    if (found->calls.count > MOST_STEPS_SHOWN)
        g_string_append_printf(out, "\nThe last board:\n%s\n",
                               text_of(SINGLE(*finding_board(found))));
    else
        g_string_append_printf(out, "\n%s\n", text_of(found->calls));
    g_string_append_printf(out, "%s%s", details_of(found), found->origin ? found->origin : "");
    if (found->path)
        append_commands(out, found);
    return out->str;
}

/* Escapes these characters as a workflow command needs, so nothing can end it or start another. */
static char *escape_for_actions(const char *text, const char *characters) {
    GString *escaped = new_string(NULL);
    for (; *text; text++)
        g_string_append_printf(escaped, strchr(characters, *text) ? "%%%02X" : "%c", *text);
    return escaped->str;
}

/* GitHub wants the path from the top of the checkout, wherever the command ran. */
static const char *path_in_checkout(const char *path) {
    const char *checkout = g_getenv("GITHUB_WORKSPACE");
    const char *top = formatted("%s/", absolute_path(checkout ? checkout : "."));
    path = absolute_path(path);
    return g_str_has_prefix(path, top) ? path + strlen(top) : relative_path(path);
}

void print_report(const finding *found) {
    print_line(stdout, g_strchomp(report_of(found)));
    const char *place = found->failure.signature.place;
    const char *file = first_match("\\A(.*):", place);
    if (!file || g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") != 0)
        return;
    char *message = formatted("%s, on this board:\n%s", headline_of(found),
                              text_of(SINGLE(*finding_board(found))));
    say("::error file=%s,line=%s,title=sharkfuzz %s::%s",
        escape_for_actions(path_in_checkout(file), "%\r\n:,"), place + strlen(file) + 1,
        kind_of(found), escape_for_actions(g_strchomp(message), "%\r\n"));
}
