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
    if (found->is_carried_over)
        return with_extension(base_name(found->path), "");
    return formatted("%s-%s", kind_of(found), name_of(found->calls));
}

char *headline_of(const finding *found) {
    if (found->is_carried_over)
        return "the core passes now, but has not changed since it failed as this finding's .txt "
               "says";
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
    append(out, "Reproduce it:\n  %s\n", command_of(found, found->path));
    if (!found->tested.kind->has_debugger || kind == STALE_ANSWER)
        return;
    if (is_single(found->calls))
        append(out, "Or without the file:\n  echo '%s' | %s\n",
               board_on_one_line(finding_board(found)), command_of(found, "-"));
    else if (found->calls.count <= MOST_STEPS_SHOWN)
        append(out, "Or without the file:\n  printf '%s' | %s\n",
               replace_all("\\n", text_of(found->calls), "\\n"), command_of(found, "-"));
    append(out, "Stop at the fault in a debugger:\n  %s\n",
           command_with(found, "repro", " --gdb", found->path));
    if ((kind == WRONG_ANSWER || kind == TOO_SLOW) && found->certainty == CONFIRMED)
        append(out, "List the lines that may be wrong:\n  %s\n",
               command_with(found, "locate", "", found->path));
}

char *report_of(const finding *found) {
    GString *out = new_string(formatted("%s: %s\n", kind_of(found), headline_of(found)));
    if (found->overrun)
        append(out, "At %s, %s.\n", found->overrun_place, found->overrun);
    const shark_board *original = &found->original.last->board;
    if (found->found_by && !is_same_board(finding_board(found), original))
        append(out, "Found by %s on a board of N=%d, and shrunk.\n", found->found_by,
               original->side);
    else if (found->found_by)
        append(out, "Found by %s.\n", found->found_by);
    if (found->calls.count > MOST_STEPS_SHOWN)
        append(out, "\nThe last board:\n%s\n", text_of(SINGLE(*finding_board(found))));
    else
        append(out, "\n%s\n", text_of(found->calls));
    append(out, "%s%s", details_of(found), found->origin ? found->origin : "");
    if (found->path)
        append_commands(out, found);
    return out->str;
}
