/* What a clean run does not cover: lines that no kept board runs, and state that threads would
 * share. */
#include "campaign/state.h"

#include "cores/line_coverage.h"
#include "cores/shared_state.h"
#include "report/summary.h"

enum { MISSED_LINES_SHOWN = 12, NAMES_SHOWN = 8 };

/* A board that has passed on the other builds may yet fail here, by chance or at -O0. */
static void take_failure(subject *profiler, const board_file *file, const outcome *failure,
                         void *context) {
    campaign *self = context;
    if (self->space->findings->len == 0)
        take_sighting(self, (sighting){self->probe, profiler, "the coverage run"}, file->calls,
                      failure);
}

static bool measure_lines(campaign *self, line_coverage *out, GError **error) {
    g_autoptr(GPtrArray) failing = boards_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    g_ptr_array_extend(files, self->passed, NULL, NULL);
    for (guint i = 0; i < self->space->findings->len; i++) {
        const finding *found = self->space->findings->pdata[i];
        board_file *file = boards_add(failing, found->calls, "");
        file->hangs = is_runaway(&found->failure);
        g_ptr_array_add(files, file);
    }
    g_autoptr(scratch_folder) folder = scratch_new(error);
    return folder &&
           profile_core(self->tested, files, folder, (profile_watcher){take_failure, self},
                        error) &&
           read_line_coverage(self->tested, folder, out, error);
}

void report_line_coverage(campaign *self) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(GPtrArray) missed = g_ptr_array_new_with_free_func(g_free);
    line_coverage run = {0, missed};
    g_autofree char *tool = llvm_tool(core_clang(self->tested), "llvm-cov", &problem);
    if (!tool || !core_has_build(self->tested, BUILD_COVERAGE)) {
        note_limitation("line coverage was not measured: %s",
                        problem ? problem->message : "it needs clang");
        return;
    }
    if (!measure_lines(self, &run, &problem)) {
        campaign_fail(self, g_steal_pointer(&problem));
        return;
    }
    json_t *places = json_array();
    GString *lines = self->space->remarks;
    g_string_append_printf(lines, "%-10s %u of %u lines ran on the boards that were kept\n",
                           "Coverage", run.lines - missed->len, run.lines);
    for (guint i = 0; i < missed->len; i++) {
        json_array_append_new(places, json_text(missed->pdata[i]));
        if (i < MISSED_LINES_SHOWN)
            g_string_append_printf(lines, "%-10s %s\n", i ? "" : "Missed",
                                   (char *)missed->pdata[i]);
    }
    if (missed->len > MISSED_LINES_SHOWN)
        g_string_append_printf(lines, "%-10s and %u more, in summary.json\n", "",
                               missed->len - MISSED_LINES_SHOWN);
    json_object_set_new(self->space->extra, "coverage",
                        json_pack("{si si so}", "lines", (int)run.lines, "lines_run",
                                  (int)(run.lines - missed->len), "missed", places));
}

void report_shared_state(campaign *self) {
    g_autoptr(GError) problem = NULL;
    g_auto(GStrv) names = core_shared_state(self->tested, &problem);
    if (!names) {
        note_limitation("the core's globals were not listed: %s", problem->message);
        return;
    }
    json_object_set_new(self->space->extra, "shared_state", json_texts(names));
    guint count = g_strv_length(names);
    if (count == 0)
        return;
    GString *lines = self->space->remarks;
    g_string_append_printf(lines, "%-10s", "Globals");
    for (guint i = 0; i < MIN(count, NAMES_SHOWN); i++)
        g_string_append_printf(lines, "%s %s", i ? "," : "", names[i]);
    if (count > NAMES_SHOWN)
        g_string_append_printf(lines, " and %u more", count - NAMES_SHOWN);
    g_string_append_printf(lines,
                           "\n%-10s Two threads that call the core at once would share these, and "
                           "a campaign calls it from one.\n",
                           "");
}
