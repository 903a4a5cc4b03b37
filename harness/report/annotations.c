/* Prints a finding. Under GitHub Actions, that also puts it on the lines of the source where a
 * reviewer should look. */
#include "report/report.h"

/* Escapes these characters as a workflow command needs, so nothing can end it or start another. */
static char *escape_for_actions(const char *text, const char *characters) {
    GString *escaped = new_string(NULL);
    for (; *text; text++)
        append(escaped, strchr(characters, *text) ? "%%%02X" : "%c", *text);
    return escaped->str;
}

/* GitHub wants the path from the top of the checkout, wherever the command ran. */
static const char *path_in_checkout(const char *path) {
    const char *checkout = g_getenv("GITHUB_WORKSPACE");
    const char *top = formatted("%s/", absolute_path(checkout ? checkout : "."));
    path = absolute_path(path);
    return g_str_has_prefix(path, top) ? path + strlen(top) : relative_path(path);
}

static void annotate_line(const finding *found, const char *place, const char *lead) {
    const char *file = first_match("\\A(.*):", place ? place : "");
    if (!file || !is_under_actions())
        return;
    char *message = formatted("%s%s, on this board:\n%s", lead, headline_of(found),
                              text_of(SINGLE(*finding_board(found))));
    say("::error file=%s,line=%s,title=sharkfuzz %s::%s",
        escape_for_actions(path_in_checkout(file), "%\r\n:,"), place + strlen(file) + 1,
        kind_of(found), escape_for_actions(g_strchomp(message), "%\r\n"));
}

void print_report(const finding *found) {
    print_line(stdout, g_strchomp(report_of(found)));
    const outcome *failure = &found->failure;
    const char *place = *failure->signature.place ? failure->signature.place : failure->stuck_at;
    if (found->overrun)
        annotate_line(found, found->overrun_place, formatted("%s.\n", found->overrun));
    if (*place)
        annotate_line(found, place, "");
    else if (!found->overrun && is_subjects_fault(failure))
        annotate_line(found, found->tested.entry_place, "");
}
