/* Turns a failure, wherever a campaign saw it, into a saved finding. None is ever dropped, but for
 * a second case of a bug that has a finding already. */
#include "campaign/state.h"

/* This bounds what a shallow bug leaves in a long run. */
enum { MOST_DUPLICATES = 20 };

static const double memory_sanitizer_seconds = 30;

/* One bug fails on many boards, so a run reports each once. Such a board may yet show another bug,
 * so it is kept for the next run here to replay. */
static bool keep_as_duplicate(const campaign *self, const finding *found) {
    const finding *first = find_same_bug(self->space->findings, found);
    if (!first)
        return false;
    const char *text = text_of(SINGLE(*finding_board(found)));
    const char *path = formatted("%s/findings/%s.duplicate-%u", self->space->out,
                                 finding_name(first), g_str_hash(text) % MOST_DUPLICATES);
    if (!is_taken(path))
        write_file(path, text, NULL);
    return true;
}

/* Unset memory holds one thing in an engine's old process, and another in a fresh one. */
static finding *try_memory_sanitizer(const campaign *self, sequence calls) {
    subject *probe = self->tested->memory ? NULL : core_subject(self->tested, BUILD_MEMORY, NULL);
    run_options options = {.deadline = now() + memory_sanitizer_seconds};
    outcome result = probe ? subject_run(probe, calls, options) : (outcome){UNRUNNABLE};
    return result.kind == CRASH ? triage(probe, calls, &result, (triage_options){0}) : NULL;
}

void record_failure(campaign *self, finding *seen, const char *found_by, subject *tested,
                    triage_options options) {
    LOCAL_ARENA;
    g_autoptr(finding) as_seen = seen;
    double found_after = now() - self->started;
    /* An earlier finding is reported again, and each file with a wrong answer has a report. */
    bool may_be_duplicate = !options.already_shrunk && !as_seen->path;
    if (may_be_duplicate && keep_as_duplicate(self, as_seen))
        return;
    bool is_likely_known = self->space->findings->len > 0 && as_seen->failure.kind == CRASH;
    if (may_be_duplicate && !is_likely_known)
        note("%s on a board of N=%d (%s); confirming and shrinking it", kind_of(as_seen),
             finding_board(as_seen)->side, found_by);

    options.known = may_be_duplicate ? self->space->findings : NULL;
    g_autoptr(finding) triaged = triage(tested, as_seen->calls, &as_seen->failure, options);
    g_autoptr(finding) found =
        triaged->certainty == NOT_REPEATED ? try_memory_sanitizer(self, as_seen->calls) : NULL;
    if (!found)
        found = g_steal_pointer(&triaged);
    if (may_be_duplicate && keep_as_duplicate(self, found))
        return;
    found->found_by = found_by;
    found->found_after = found_after;
    found->path = as_seen->path;
    find_overrun(found, self->tested);
    weigh_stored_answers(found, self->files);
    workspace_save_finding(self->space, g_steal_pointer(&found), first_problem(self));
}
