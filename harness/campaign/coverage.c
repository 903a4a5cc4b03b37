/* Reports what a clean run does not cover: lines that no kept board runs, and state that threads
 * would share. */
#include "campaign/state.h"

enum { MISSED_LINES_SHOWN = 12, NAMES_SHOWN = 8 };

/* A board that has passed on the other builds may yet fail here, by chance or at -O0. A hang has
 * had its verdict, so it is waited for only until its lines have run. */
static void profile_boards(campaign *self, subject *profiler) {
    replay progress = {profiler, self->passed};
    for (finding *seen; (seen = next_failure(&progress, first_problem(self)));) {
        if (self->space->findings->len == 0)
            record_failure(self, seen, "the coverage run", self->probe,
                           (triage_options){.other_build = profiler});
        else
            finding_free(seen);
    }
    FOR_EACH (const finding, found, self->space->findings) {
        double seconds = is_runaway(&found->failure) ? subject_short_limit(profiler) : 0;
        subject_run(profiler, found->calls, (run_options){seconds});
    }
}

void report_line_coverage(campaign *self) {
    g_autoptr(GError) missing = NULL;
    if (!core_has_build(self->tested, BUILD_COVERAGE) ||
        !llvm_tool(self->tested->clang, "llvm-cov", &missing)) {
        note_limitation(formatted("line coverage was not measured: %s",
                                  missing ? missing->message : "it needs clang"));
        return;
    }
    const char *folder = scratch_folder(&self->problem);
    subject *profiler = folder ? core_profiler(self->tested, folder, &self->problem) : NULL;
    if (profiler)
        profile_boards(self, profiler);
    GPtrArray *missed = new_list();
    int lines =
        self->problem ? -1 : read_line_coverage(self->tested, folder, missed, &self->problem);
    if (lines < 0)
        return;

    int lines_run = lines - (int)missed->len;
    remark(self->space, "Coverage   %d of %d lines ran on the boards that were kept\n", lines_run,
           lines);
    for (guint i = 0; i < MIN(missed->len, MISSED_LINES_SHOWN); i++)
        remark(self->space, "%-10s %s\n", i ? "" : "Missed", (char *)missed->pdata[i]);
    if (missed->len > MISSED_LINES_SHOWN)
        remark(self->space, "%-10s and %u more, in summary.json\n", "",
               missed->len - MISSED_LINES_SHOWN);
    add_keys(self->space, "{s{si si so}}", "coverage", "lines", lines, "lines_run", lines_run,
             "missed", json_texts(missed));
}

void report_shared_state(campaign *self) {
    g_autoptr(GError) problem = NULL;
    const GPtrArray *names = core_shared_state(self->tested, &problem);
    if (!names) {
        note_limitation(formatted("the core's globals were not listed: %s", problem->message));
        return;
    }
    add_keys(self->space, "{so}", "shared_state", json_texts(names));
    for (guint i = 0; i < MIN(names->len, NAMES_SHOWN); i++)
        remark(self->space, "%s %s", i ? "," : "Globals   ", (char *)names->pdata[i]);
    if (names->len > NAMES_SHOWN)
        remark(self->space, " and %u more", names->len - NAMES_SHOWN);
    if (names->len > 0)
        remark(self->space,
               "\n%-10s Two threads that call the core at once would share these, and a campaign "
               "calls it from one.\n",
               "");
}
