/* Writes summary.md, which is also a job's page under GitHub Actions. A reviewer reads it from the
 * top, so it has the verdict, then what to do, then the reports, and the figures last. */
#include "report/report.h"

const char *const result_names[] = {[EXIT_CLEAN] = "clean",
                                    [EXIT_FINDING] = "finding",
                                    [EXIT_UNTESTED] = "error",
                                    [EXIT_INTERRUPTED] = "interrupted"};

static char *on_one_line(const char *text) {
    return g_strdelimit(printable(text), "\n\t", ' ');
}

static char *as_text(const char *words) {
    return replace_all("(?=[][\\\\`*_<>&|~$])", on_one_line(words), "\\");
}

/* No run of backticks in the text is as long as those around it. */
static char *as_code(const char *text) {
    const char *fence = "`";
    while (strstr(text, fence))
        fence = formatted("`%s", fence);
    const char *gap = fence[1] ? " " : "";
    return formatted("%s%s%s%s%s", fence, gap, on_one_line(text), gap, fence);
}

/* An indented block has no closing mark, so nothing in it can break out. */
static void append_block(GString *out, const char *lines) {
    const char *block = replace_all("\\n", g_strchomp(printable(lines)), "\n    ");
    if (*block)
        append(out, "\n    %s\n", block);
}

static char *describe_finding(const workspace *self, const finding *first) {
    const char *place = first->failure.signature.place;
    const char *lead = first->overrun ? formatted(" At %s, %s.", as_code(first->overrun_place),
                                                  as_text(first->overrun))
                                      : "";
    const char *fetch = formatted("unpack this job's artifact into %s, and ", as_code(self->out));
    return formatted("**%s:** %s%s.%s\n\n**Next:** %sreproduce it with %s. Then fix it.",
                     kind_of(first), as_text(headline_of(first)),
                     *place ? formatted(", at %s", as_code(place)) : "", lead,
                     is_under_actions() ? fetch : "", as_code(command_of(first, first->path)));
}

static const char *verdict_of(const workspace *self, exit_status status) {
    if (self->findings->len > 0)
        return describe_finding(self, self->findings->pdata[0]);
    if (status == EXIT_CLEAN)
        return self->advice->len > 0 ? "No findings."
                                     : "No findings.\n\n**Next:** nothing needs fixing.";
    if (status == EXIT_FINDING)
        return "A board fails.\n\n**Next:** read what the run says of it, below.";
    return "This run proves nothing.\n\n**Next:** remove what stopped it, and run it again.";
}

char *summary_markdown(const workspace *self, exit_status status, const char *problem) {
    GString *out = new_string(formatted("## sharkfuzz %s: %s\n\n%s\n", self->plan->command,
                                        result_names[status], verdict_of(self, status)));
    append_block(out, problem ? problem : "");
    FOR_EACH (const char, advice, self->advice) {
        GStrv parts = split(advice, "\n  ");
        append(out, "\n**Next:** %s %s\n", as_text(parts[0]), parts[1] ? as_code(parts[1]) : "");
    }
    FOR_EACH (const finding, found, self->findings) {
        append(out, "\n### %s\n", as_text(finding_name(found)));
        append_block(out, report_of(found));
    }
    append(out, "\n### The run\n\n%s executions in %.0f s, from seed %" G_GUINT64_FORMAT ".\n",
           grouped(self->executions), now() - self->started, self->plan->seed);
    append_block(out, self->remarks->str);
    if (limitations()->len > 0)
        g_string_append(out, "\nThis run was weaker than usual:\n");
    FOR_EACH (const char, reason, limitations())
        append_block(out, reason);
    return out->str;
}
