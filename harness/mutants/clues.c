/* Finds what sets the leg to the first wrong meal apart from legs that go right: the code that runs
 * in it, and the last writes to what that code reads. */
#include "mutants/trial.h"

enum { MOST_FAILING_GAMES = 20 };

/* A crash or an overrun is better evidence than any spectrum, which goes up to 1. */
static const double direct_suspicion = 1.8;

static subject *build_recorder(const trial *self, const mutant *change) {
    const char *flags = with_store_hooks(self, " -fsanitize-coverage=trace-loads -w -O0 -g");
    subject *probe = probe_for(self, open_mutant(self, change, flags, NULL), BUILD_CLANG, NULL);
    if (probe) {
        as_probe(probe)->block->flow.is_wanted = true;
        as_probe(probe)->block->most_stores = MOST_STORES;
    }
    return probe;
}

/* Returns the FILE:LINE of each slot that has run, in the copy that was built. */
static GStrv find_places(const trial *self, subject *probe) {
    const char *tool = llvm_tool(self->plan->tested->clang, "llvm-symbolizer", NULL);
    GString *words = new_string("--output-style=GNU --functions=none --no-inlines");
    for (int slot = 0; slot < FLOW_SLOTS; slot++)
        if (as_probe(probe)->block->flow.legs_with[slot] > 0)
            append(words, " %d", slot * FLOW_SLOT_BYTES);
    command *ask = command_new(tool, "--obj", *as_probe(probe)->program->words);
    command_add_all(ask, (const char **)split(words->str, " "));
    return split(tool ? run_tool(ask, NULL) : NULL, "\n");
}

static suspect *line_at(const trial *self, const char *place) {
    const char *colon = strrchr(place, ':');
    const char *path = colon ? absolute_path(formatted("%.*s", (int)(colon - place), place)) : "";
    FOR_EACH (const source_file, file, colon ? self->files : NULL)
        if (g_str_has_suffix(path, absolute_path(file->path)))
            return line_of(self, file, (int)strtol(colon + 1, NULL, 10));
    return NULL;
}

static void add_clue(suspect *line, double suspicion, const char *remark) {
    if (line && suspicion > line->suspicion) {
        line->suspicion = suspicion;
        line->remark = remark;
    }
}

/* The suspicion is Ochiai's measure, with the two kinds of leg given equal weight. */
static void weigh_flow(const trial *self, subject *probe) {
    const data_flow *flow = &as_probe(probe)->block->flow;
    guint *wrong = NEW(guint, FLOW_SLOTS);
    guint games = 0;
    for (guint i = 0; i < MIN(self->failing->len, MOST_FAILING_GAMES); i++) {
        step game = {1, WITH_TRACE, *board_in(self->failing->pdata[i])};
        bool fails = count_passes(self, probe, sequence_of(&game)) == 0;
        for (int slot = 0; fails && slot < FLOW_SLOTS; slot++)
            wrong[slot] += flow->last_leg[slot] == flow->legs;
        games += fails;
    }
    count_passes(self, probe, in_a_row(self->passing, G_MAXUINT, WITH_TRACE));
    char **place = find_places(self, probe);
    for (int slot = 0; *place && games > 0 && flow->legs > games && slot < FLOW_SLOTS; slot++) {
        if (flow->legs_with[slot] == 0)
            continue;
        double among_wrong = (double)wrong[slot] / games;
        double among_right = (double)(flow->legs_with[slot] - wrong[slot]) / (flow->legs - games);
        add_clue(
            line_at(self, *place++), among_wrong / sqrt(among_wrong + among_right),
            formatted("it runs, or what it wrote is read, just before %.0f%% of the first wrong "
                      "meals, and %.1f%% of the right ones",
                      100 * among_wrong, 100 * among_right));
    }
}

void gather_clues(const trial *self, const finding *found) {
    subject *probe = build_recorder(self, &(mutant){0});
    if (probe)
        weigh_flow(self, probe);
    const signature *crash = &found->failure.signature;
    add_clue(line_at(self, crash->place), direct_suspicion,
             formatted("it crashes here: %s", crash->error));
    if (found->overrun)
        add_clue(line_at(self, found->overrun_place), direct_suspicion, found->overrun);
}

void find_stopped_lines(const trial *self, mutant *change) {
    LOCAL_ARENA;
    subject *probe = build_recorder(self, change);
    if (!probe || count_passes(self, probe, in_a_row(self->failing, G_MAXUINT, WITH_TRACE)) == 0)
        return;
    GPtrArray *running = new_list();
    for (char **place = find_places(self, probe); *place; place++)
        g_ptr_array_add(running, line_at(self, *place));
    FOR_EACH (suspect, line, running->len > 0 ? self->lines : NULL)
        if (line->suspicion > 0 && line->suspicion <= 1 && line->number != change->line &&
            !g_ptr_array_find(running, line, NULL))
            g_ptr_array_add(change->stopped, line);
}
