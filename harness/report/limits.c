/* Reads the sites whose limit the user chose: those of arrays, rings and narrow types. */
#include "report/report.h"

/* On a board that only just fails, the cause is only just past its limit. A number that is this
 * many times as large is taken to be cut short by design, as a hash is. */
static const double times_by_design = 2;

/* Sites make a core slow, and a long sequence must not hold its report up. */
static const double most_seconds = 5;

bool name_limit(const site_readings *readings, int index, limit_reach *out) {
    char *place = formatted("%.*s", LONGEST_LABEL - 1, readings->labels[index]);
    char *tab = strrchr(place, '\t');
    if (!tab)
        return false;
    *tab = '\0';
    out->place = place;
    out->what = tab + 1;
    out->only_points = readings->sites[index].only_points;
    return out->limit > 0;
}

json_int_t as_shown(const limit_reach *self, double value) {
    bool is_the_end = value == self->limit && self->only_points;
    return (json_int_t)value + (strchr(self->what, '[') && !is_the_end);
}

bool is_past_limit(const limit_reach *self) {
    return as_shown(self, self->value) > as_shown(self, self->limit - 1);
}

char *reach_of(const limit_reach *self) {
    return formatted("%s of %s", grouped((guint64)as_shown(self, self->value)),
                     grouped((guint64)as_shown(self, self->limit - 1)));
}

/* One overrun may cause others, such as a wild index, so the lead is the least. */
static limit_reach least_overrun(const site_readings *readings) {
    limit_reach lead = {.value = times_by_design, .limit = 1};
    for (int index = 0; index < sites_read(readings); index++) {
        const site *at = &readings->sites[index];
        limit_reach next = {.value = fmax(read_site(at, 0, 0), 0), .limit = at->limit};
        if (name_limit(readings, index, &next) && is_past_limit(&next) &&
            next.value / next.limit < lead.value / lead.limit)
            lead = next;
    }
    return lead;
}

void find_overrun(finding *found, core *tested) {
    LOCAL_ARENA;
    bool has_sites =
        is_subjects_fault(&found->failure) && core_has_build(tested, BUILD_INSTRUMENTED);
    subject *probe = has_sites ? core_subject(tested, BUILD_INSTRUMENTED, NULL) : NULL;
    if (!probe)
        return;
    /* The sites are those of the last call, so one that has no trace would hide one that has. */
    step traced = {1, WITH_TRACE, *finding_board(found)};
    bool is_traced = is_single(found->calls) && found->failure.signature.how != UNTRACED_DIFFERS;
    run_options options = {probe->limits.seconds, now() + most_seconds};
    outcome result = subject_run(probe, is_traced ? sequence_of(&traced) : found->calls, options);
    limit_reach lead = least_overrun(&as_probe(probe)->block->readings);
    if (lead.place && result.kind >= PASSED && result.boards == sequence_length(found->calls)) {
        found->overrun_place = g_intern_string(lead.place);
        found->overrun = interned("%s went past its limit on this board: it reached %s", lead.what,
                                  reach_of(&lead));
    }
}
