#include "search/tables.h"

#include "game/player.h"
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
    if (rng_one_in(random, SHIFT_ODDS))
        edit_shift(&self->proposed, random);
    else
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

static const table_entry *entry_of(const searcher *self, int index) {
    return &self->readings->entries[self->state->entry_boards[index].slot];
}

/* Loads get even shares, or a large table would starve a small machine. But a load with no rare
 * entry left gets less, since most are of small tables that any board reads whole. */
static int choose_load(const searcher *self) {
    uint32_t fewest_runs[MOST_SITES] = {0};
    double most_runs = 0;
    for (int i = 0; i < self->state->entry_board_count; i++) {
        const table_entry *entry = entry_of(self, i);
        uint32_t *fewest = &fewest_runs[entry->site % MOST_SITES];
        if (*fewest == 0 || entry->runs < *fewest)
            *fewest = entry->runs;
        most_runs = fmax(most_runs, entry->runs);
    }

    weighted_choice choice = choice_start();
    for (int load = 0; load < MOST_SITES; load++) {
        if (fewest_runs[load] == 0 || self->readings->reads_scratch[load])
            continue;
        double runs = fewest_runs[load] + rare_entry_share * most_runs;
        choice_offer(&choice, load, 1 / (runs * runs), &self->state->random);
    }
    return choice.chosen;
}

/* Returns -1 if the code under test has no table. */
static int choose_entry_board(const searcher *self) {
    int load = choose_load(self);
    weighted_choice choice = choice_start();
    for (int i = 0; i < self->state->entry_board_count; i++) {
        const table_entry *entry = entry_of(self, i);
        double runs = 1.0 + entry->runs;
        if (entry->site == load)
            choice_offer(&choice, i, 1 / (runs * runs), &self->state->random);
    }
    return choice.chosen;
}

void explore_tables(searcher *self, double seconds) {
    double end = searcher_time(self) + seconds;
    while (searcher_time(self) < end && !self->stopped) {
        int chosen = choose_entry_board(self);
        if (chosen < 0) {
            self->state->seconds_without_entry += seconds;
            return;
        }
        double start = searcher_time(self);
        entry_board *parent = &self->state->entry_boards[chosen];
        int slot = parent->slot;
        walk state = {self, &self->readings->entries[slot], parent->board};
        state.meals = count_meals(&state.current);
        anneal((annealing){propose, accept, temperature}, &state, &self->state->random);
        self->state->seconds_without_entry += searcher_time(self) - start;
        /* A new entry may have taken its place meanwhile. */
        if (parent->slot == slot)
            parent->board = state.current;
    }
}
