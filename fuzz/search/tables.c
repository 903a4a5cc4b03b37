#include "search/tables.h"

#include "search/anneal.h"
#include "search/mutator.h"

/* A walk among the boards that read one entry. It drifts to short games, which are quick to run,
 * and in which an edit is likelier to change just what follows the entry. */
typedef struct {
    searcher *owner;
    const table_entry *entry;
    shark_board current, proposed;
    int meals, proposed_meals;
} walk;

static double propose(void *state, rng *random) {
    walk *self = state;
    self->proposed = self->current;
    small_edit(&self->proposed, random);
    self->proposed_meals = searcher_run(self->owner, &self->proposed, TABLE_SITES, DERIVED);
    if (self->entry->last_run != self->owner->readings->run)
        return NO_MOVE;
    return self->meals - self->proposed_meals;
}

static void accept(void *state) {
    walk *self = state;
    self->current = self->proposed;
    self->meals = self->proposed_meals;
}

static double temperature(void *state, long proposals) {
    const walk *self = state;
    return self->owner->stopped ? FROZEN : cooling(1, 1, proposals, EDITS_AN_ENTRY);
}

static int choose_entry_board(const searcher *self) {
    search_state *state = self->state;
    weighted_choice choice = choice_start();
    for (int i = 0; i < state->entry_board_count; i++) {
        const table_entry *entry = &self->readings->entries[state->entry_boards[i].slot];
        double runs = 1.0 + entry->runs;
        if (!self->readings->reads_scratch[entry->site % MOST_SITES])
            choice_offer(&choice, i, 1 / (runs * runs), &state->random);
    }
    return choice.chosen;
}

void explore_tables(searcher *self, double seconds) {
    double end = searcher_time(self) + seconds;
    self->state->seconds_without_entry += seconds;
    while (searcher_time(self) < end && !self->stopped) {
        int chosen = choose_entry_board(self);
        if (chosen < 0)
            return;
        entry_board *parent = &self->state->entry_boards[chosen];
        int slot = parent->slot;
        walk state = {self, &self->readings->entries[slot], parent->board};
        state.meals = size_of_game(&state.current).meals;
        anneal((annealing){propose, accept, temperature}, &state, &self->state->random);
        /* A new entry may have taken its place meanwhile. */
        if (parent->slot == slot)
            parent->board = state.current;
    }
}
