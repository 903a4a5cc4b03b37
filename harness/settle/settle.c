#include "settle/settle.h"

#include "os/console.h"

#include <string.h>

enum { OTHER_SEEDS = 12 };

static GArray *copy_steps(sequence calls) {
    return g_array_append_vals(g_array_new(false, false, sizeof(step)), calls.steps,
                               (guint)calls.count);
}

/* Up to the board that failed. */
static void set_calls(finding *self, sequence calls, const outcome *seen) {
    GArray *steps = copy_steps(calls);
    calls = sequence_in(steps);
    sequence_cut(&calls, seen->boards);
    g_clear_pointer(&self->steps, g_array_unref);
    self->steps = g_array_set_size(steps, (guint)calls.count);
    self->seen = *seen;
}

finding *finding_new(const subject *tested, sequence calls, const outcome *seen) {
    finding *self = g_new0(finding, 1);
    set_calls(self, calls, seen);
    self->original = copy_steps(SINGLE(*finding_board(self)));
    self->is_core = tested->is_core;
    self->allowed = tested->allowed;
    self->build = tested->build;
    self->words_before = g_strdup(tested->words_before);
    self->words_after = g_strdup(tested->words_after);
    return self;
}

void finding_free(finding *self) {
    if (!self)
        return;
    g_array_unref(self->steps);
    g_array_unref(self->original);
    g_free(self->words_before);
    g_free(self->words_after);
    g_free(self->remark);
    g_free(self->path);
    g_free(self);
}

bool adopt_if_failing(subject *tested, finding *found, sequence calls, bool alike) {
    /* A sequence has no limit of its own, and must not hold a report up for long. */
    terms afresh = {.deadline = is_single(calls) ? 0 : now() + 30,
                    .fresh = true,
                    .thorough = true,
                    .seed = found->seen.seed};
    outcome result;
    subject_ask(tested, calls, afresh, &result);
    if (!has_failed(&result) || (alike && !same_bug(&result, &found->seen)))
        return false;
    set_calls(found, calls, &result);
    return true;
}

static bool passes(subject *tested, const finding *found, terms changed) {
    outcome result;
    changed.fresh = true;
    subject_ask(tested, finding_calls(found), changed, &result);
    return result.kind == PASSED;
}

static void find_conditions(subject *tested, finding *found) {
    if (is_runaway(&found->seen) && !tested->is_core)
        return;
    found->needs_leftovers = tested->is_core && passes(tested, found, (terms){.zero_unused = true});
    for (uint32_t seed = 1; tested->takes_seed && seed <= OTHER_SEEDS && !found->needs_seed; seed++)
        found->needs_seed = passes(tested, found, (terms){.seed = seed});
}

/* Returns whether a name was looked for in vain. */
static bool minimize_and_name(subject *tested, finding *found, bool briefly) {
    minimize(tested, found, briefly);
    if (found->certainty != CONFIRMED || interrupted() || !is_single(finding_calls(found)) ||
        found->seen.kind == DEBUG_PRINTS)
        return false;
    name_mistake(tested, found);
    return found->mistake.which == NO_MISTAKE;
}

void settle(subject *tested, finding *found) {
    if (found->seen.kind == STALE_ANSWER) {
        found->certainty = CONFIRMED;
        return;
    }
    confirm(tested, found);
    if (found->certainty == CONFIRMED && found->seen.full_time) {
        g_array_unref(found->original);
        found->original = copy_steps(finding_calls(found));
    }
    /* A named mistake is shrunk in process, which spares a program's dear runs. */
    bool briefly = !tested->is_core && found->seen.kind == WRONG_ANSWER;
    bool unnamed = minimize_and_name(tested, found, briefly);
    if (unnamed && briefly && found->cut_short)
        unnamed = minimize_and_name(tested, found, false);
    if (unnamed) {
        minimize_afresh(tested, found);
        find_hints(tested->seen, found);
    }
    if (found->certainty == CONFIRMED && !interrupted())
        find_conditions(tested, found);
    clear_progress();
}
