/* From a failure, wherever a campaign saw it, to a finding. */
#include "campaign/state.h"

#include "report/report.h"
#include "triage/triage.h"

/* The slots bound what a shallow bug leaves in a long run. */
enum { MOST_TWINS = 20 };

static const double memory_sanitizer_seconds = 30;

/* One bug fails on many boards, so a run reports each once. Such a twin may yet be another bug, so
 * it is kept for the next run here to replay. */
static bool keep_as_twin(const campaign *self, const finding *found) {
    const finding *twin = find_same_bug(self->space->findings, &found->failure);
    if (!twin)
        return false;
    g_autofree char *name = finding_name(twin);
    g_autofree char *board = name_of(SINGLE(*finding_board(found)));
    g_autofree char *text = text_of(SINGLE(*finding_board(found)));
    g_autofree char *path = g_strdup_printf("%s/findings/%s.twin-%u", self->plan->out, name,
                                            g_str_hash(board) % MOST_TWINS);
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
    return has_failed(&result) ? triage(probe, calls, &result, (triage_options){0}) : NULL;
}

/* Returns NULL if it was a false alarm. */
static finding *look_into(campaign *self, sighting where, sequence calls, const outcome *failure) {
    triage_options options = {.already_shrunk = where.already_shrunk,
                              .other_build = where.other_build,
                              .known = where.already_shrunk ? NULL : self->space->findings};
    g_autoptr(finding) found = triage(where.tested, calls, failure, options);
    bool stands = found->certainty == CONFIRMED || found->certainty == FLAKY;
    if (is_suspicion(failure) && !stands) {
        if (!interrupted())
            note("That was no hang: the core works longer on some of its first calls.");
        self->patient = true;
        return NULL;
    }
    finding *explained =
        found->certainty == NOT_REPEATED ? try_memory_sanitizer(self, calls) : NULL;
    return explained ? explained : g_steal_pointer(&found);
}

void report_failure(campaign *self, sighting where, sequence calls, const outcome *failure) {
    double found_after = now() - self->started;
    bool may_be_twin = !where.already_shrunk && !where.path;
    g_autoptr(finding) as_seen = finding_new(where.tested, calls, failure);
    if (may_be_twin && keep_as_twin(self, as_seen))
        return;
    if (may_be_twin)
        note("%s on a board of N=%d (%s); confirming and shrinking it",
             is_suspicion(failure) ? "a slow call" : kind_of(as_seen), finding_board(as_seen)->side,
             where.found_by);
    g_autoptr(finding) found = look_into(self, where, as_seen->calls, failure);
    if (!found || (may_be_twin && keep_as_twin(self, found)))
        return;
    found->found_by = where.found_by;
    found->found_after = found_after;
    found->path = g_strdup(where.path);
    if (found->failure.compared && self->memory && found->certainty == CONFIRMED) {
        campaign_memory *shared = self->memory->bytes;
        shared->known_differences |= 1U << found->failure.signature.how;
    }
    GError *problem = NULL;
    workspace_publish(self->space, g_steal_pointer(&found), &problem);
    campaign_fail(self, problem);
}
