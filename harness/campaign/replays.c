/* What a campaign asks of the probes, before its engines and after them. */
#include "campaign/state.h"

#include "corpus/replay.h"
#include "report/report.h"

#include <string.h>

enum { MISSED_LINES_SHOWN = 12 };

typedef struct {
    campaign *owner;
    subject *tested;
    finding *in_trace_only;
} replaying;

static void publish(campaign *self, finding *found, const char *found_by) {
    GError *problem = NULL;
    found->found_by = found_by;
    workspace_publish(self->space, found, &problem);
    campaign_fail(self, problem);
}

static bool take_failure(sequence calls, const outcome *seen, const board_file *file,
                         void *context) {
    replaying *self = context;
    if (seen->kind == STALE_ANSWER) {
        /* That is a fault of the file, and a fresh copy of its board would not show it. */
        finding *found = finding_new(self->tested, calls, seen);
        found->certainty = CONFIRMED;
        found->path = g_strdup(file->path);
        publish(self->owner, found, "the corpus replay");
    } else if (shows_in_total(seen)) {
        campaign_report(self->owner, self->tested, calls, seen, "the corpus replay");
    } else if (!self->in_trace_only) {
        /* A wrong total makes a better report than a wrong trace, so the replay looks on. */
        self->in_trace_only = finding_new(self->tested, calls, seen);
    }
    return !campaign_is_over(self->owner);
}

static void replay(campaign *self, subject *tested, const GPtrArray *files, GPtrArray *passed) {
    replaying state = {self, tested, NULL};
    GError *problem = NULL;
    replay_quickly(tested, files, passed, take_failure, &state, &problem);
    g_autoptr(finding) left = state.in_trace_only;
    if (left && !campaign_is_over(self))
        campaign_report(self, tested, finding_calls(left), &left->seen, "the corpus replay");
    campaign_fail(self, problem);
}

static bool is_reported(const campaign *self, const finding *found) {
    for (guint i = 0; i < self->space->findings->len; i++)
        if (shark_board_compare(finding_board(self->space->findings->pdata[i]),
                                finding_board(found)) == 0)
            return true;
    return false;
}

/* Reports again each shrunk finding that still fails, and adds the other boards to the seeds. */
static void replay_findings(campaign *self, GPtrArray *seeds) {
    g_autofree char *folder = workspace_path(self->space, "findings");
    g_autoptr(GPtrArray) earlier = boards_new();
    if (self->problem || !exists(folder) || !boards_load(earlier, folder, &self->problem))
        return;
    for (guint i = 0; i < earlier->len && !interrupted(); i++) {
        const board_file *file = earlier->pdata[i];
        outcome result = {0};
        if (!strstr(base_name(file->path), ".orig") && !strstr(base_name(file->path), ".twin-"))
            subject_ask(self->probe, file->calls, (terms){.thorough = true}, &result);
        g_autoptr(finding) found = finding_new(self->probe, file->calls, &result);
        if (!has_failed(&result)) {
            boards_add(seeds, file->calls, file->path);
        } else if (!is_reported(self, found)) {
            confirm(self->probe, found);
            if (found->certainty == CONFIRMED && is_single(finding_calls(found)))
                name_mistake(self->probe, found);
            publish(self, g_steal_pointer(&found), "an earlier run");
        }
    }
}

/* Of equal boards: each that has an answer of its own to check, and the one most like a seed. */
static GPtrArray *without_repeats(campaign *self, GPtrArray *seeds) {
    GPtrArray *distinct = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < seeds->len; i++) {
        board_file *file = seeds->pdata[i];
        bool is_new = g_hash_table_add(names, name_of(file->calls));
        self->replayed += is_new;
        if (is_new || file->answer != NO_ANSWER)
            g_ptr_array_add(distinct, file);
    }
    boards_sort(distinct);
    return distinct;
}

void campaign_replay(campaign *self, GPtrArray *seeds) {
    replay_findings(self, seeds);
    if (campaign_is_over(self) ||
        (is_folder(self->records_folder) &&
         !boards_load(seeds, self->records_folder, &self->problem)) ||
        !boards_load(seeds, self->kept_folder, &self->problem))
        return;
    g_autoptr(GPtrArray) distinct = without_repeats(self, seeds);
    replay(self, self->probe, distinct, self->passed);
    if (campaign_is_over(self))
        self->replayed = MIN(self->replayed, self->passed->len + 1);
    for (guint i = 0; i < self->passed->len; i++) {
        const board_file *file = self->passed->pdata[i];
        campaign_keep(self, file->calls);
        if (campaign_is_over(self))
            records_try(&self->space->best, board_in(file));
    }
}

/* A stamp that marks cells as seen goes wrong when it comes round to a mark that a larger board
 * left. The first board marks every cell. The last meets a new cell at each of its 399 searches,
 * which is the slack for a stamp that counts searches; one that counts calls has none. */
void campaign_wrap_counters(campaign *self) {
    enum { SLACK = 100 };
    step open = {{SHARK_MAX_SIDE, {SHARK_MARK, [SHARK_MAX_CELLS - 1] = 1}}, true, 1};
    step crowded = {{SHARK_MAX_SIDE, {[SHARK_MAX_CELLS - 1] = SHARK_MARK}}, true, 1};
    memset(crowded.board.cells, 1, SHARK_MAX_CELLS - 1);
    const shark_board no_meal = {SHARK_MIN_SIDE, {SHARK_MARK}};
    const shark_board one_meal = {SHARK_MIN_SIDE, {SHARK_MARK, 1}};
    for (uint32_t period = 1U << 8; period <= 1U << 16; period <<= 8) {
        const step between[] = {{no_meal, true, period - 1},
                                {no_meal, true, period - 2},
                                {one_meal, true, period - SLACK},
                                {one_meal, true, (period - SLACK) / 2}};
        for (size_t i = 0; i < G_N_ELEMENTS(between) && !campaign_is_over(self); i++) {
            sequence calls = {(step[]){open, between[i], crowded}, 3};
            outcome result;
            subject_ask(self->probe, calls, (terms){0}, &result);
            self->screened += result.boards;
            if (has_verdict(&result, &self->problem) && has_failed(&result))
                campaign_report(self, self->probe, calls, &result, "the counter-wrapping run");
        }
    }
}

void campaign_replay_shipping(campaign *self) {
    if (!self->builds)
        self->builds = core_subjects(self->tested, &self->problem);
    const GPtrArray *builds = self->builds;
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    while (self->shipped < self->passed->len)
        g_ptr_array_add(boards, self->passed->pdata[self->shipped++]);
    json_t *tested = json_array();
    for (guint i = 1; builds && i < builds->len && !campaign_is_over(self); i++) {
        subject *shipping = builds->pdata[i];
        replay(self, shipping, boards, NULL);
        json_array_append_new(tested, json_string(shipping->build));
    }
    json_object_set_new(self->space->extra, "shipping_builds", tested);
}

static bool look_on(sequence calls, const outcome *seen, const board_file *file, void *context) {
    (void)calls, (void)file, (void)context;
    return !is_runaway(seen);
}

void campaign_measure_lines(campaign *self) {
    g_autoptr(GError) problem = NULL;
    g_autoptr(GPtrArray) missed = g_ptr_array_new_with_free_func(g_free);
    line_coverage run = {0, missed};
    g_autoptr(scratch_folder) folder = self->passed->len ? scratch_new(&problem) : NULL;
    g_autoptr(subject) profiler = folder ? core_profiler(self->tested, folder, &problem) : NULL;
    if (!profiler || !replay_quickly(profiler, self->passed, NULL, look_on, NULL, &problem) ||
        !core_lines_run(self->tested, folder, &run, &problem)) {
        if (problem && !interrupted())
            note("warning: line coverage was not measured: %s", problem->message);
        return;
    }
    json_t *places = json_array();
    GString *lines = self->space->remarks;
    g_string_append_printf(lines, "%-10s %u of %u lines ran\n", "Coverage", run.lines - missed->len,
                           run.lines);
    for (guint i = 0; i < missed->len; i++) {
        json_array_append_new(places, json_text(missed->pdata[i]));
        if (i < MISSED_LINES_SHOWN)
            g_string_append_printf(lines, "%-10s %s\n", i ? "" : "Never ran",
                                   (char *)missed->pdata[i]);
    }
    if (missed->len > MISSED_LINES_SHOWN)
        g_string_append_printf(lines, "%-10s and %u more, in summary.json\n", "",
                               missed->len - MISSED_LINES_SHOWN);
    json_object_set_new(self->space->extra, "coverage",
                        json_pack("{si si so}", "lines", (int)run.lines, "lines_run",
                                  (int)(run.lines - missed->len), "missed", places));
}
