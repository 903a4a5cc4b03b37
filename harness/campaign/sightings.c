/* From a failure, wherever a campaign saw it, to a finding. None is ever dropped, but for a second
 * case of a bug that has a finding already. */
#include "campaign/state.h"

#include "corpus/replay.h"
#include "report/report.h"
#include "triage/triage.h"

/* The slots bound what a shallow bug leaves in a long run. */
enum { MOST_DUPLICATES = 20 };

static const double memory_sanitizer_seconds = 30;

/* One bug fails on many boards, so a run reports each once. Such a board may yet show another bug,
 * so it is kept for the next run here to replay. */
static bool keep_as_duplicate(const campaign *self, const finding *found) {
    const finding *first = find_same_bug(self->space->findings, found);
    if (!first)
        return false;
    g_autofree char *name = finding_name(first);
    g_autofree char *text = text_of(SINGLE(*finding_board(found)));
    g_autofree char *path = g_strdup_printf("%s/findings/%s.duplicate-%u", self->space->out, name,
                                            g_str_hash(text) % MOST_DUPLICATES);
    if (!is_taken(path))
        write_file(path, text, NULL);
    return true;
}

/* Unset memory holds one thing in an engine's old process, and another in a fresh one. */
static finding *try_memory_sanitizer(const campaign *self, sequence calls) {
    if (usual_build(self->tested) == BUILD_MEMORY)
        return NULL;
    g_autoptr(subject) probe = core_subject(self->tested, BUILD_MEMORY, NULL);
    outcome result = {.kind = UNRUNNABLE};
    if (probe)
        subject_run(probe, calls, (run_options){.deadline = now() + memory_sanitizer_seconds},
                    &result);
    return result.kind == CRASH ? triage(probe, calls, &result, (triage_options){0}) : NULL;
}

static finding *look_into(campaign *self, sighting where, sequence calls, const outcome *failure) {
    triage_options options = {.already_shrunk = where.already_shrunk,
                              .other_build = where.other_build,
                              .known = where.already_shrunk ? NULL : self->space->findings};
    g_autoptr(finding) found = triage(where.tested, calls, failure, options);
    finding *explained =
        found->certainty == NOT_REPEATED ? try_memory_sanitizer(self, calls) : NULL;
    return explained ? explained : g_steal_pointer(&found);
}

void take_sighting(campaign *self, sighting where, sequence calls, const outcome *failure) {
    double found_after = now() - self->started;
    bool may_be_duplicate = !where.already_shrunk && !where.path;
    g_autoptr(finding) as_seen = finding_new(where.tested, calls, failure);
    if (may_be_duplicate && keep_as_duplicate(self, as_seen))
        return;
    bool is_likely_known = self->space->findings->len > 0 && failure->kind == CRASH;
    if (may_be_duplicate && !is_likely_known)
        note("%s on a board of N=%d (%s); confirming and shrinking it", kind_of(as_seen),
             finding_board(as_seen)->side, where.found_by);
    g_autoptr(finding) found = look_into(self, where, as_seen->calls, failure);
    if (may_be_duplicate && keep_as_duplicate(self, found))
        return;
    found->found_by = where.found_by;
    found->found_after = found_after;
    found->path = g_strdup(where.path);
    weigh_stored_answers(found, self->files);
    workspace_describe_core(self->space, self->tested);
    GError *problem = NULL;
    workspace_publish(self->space, g_steal_pointer(&found), &problem);
    campaign_fail(self, problem);
}
