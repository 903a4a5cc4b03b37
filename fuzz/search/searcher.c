#include "search/searcher.h"

double searcher_time(const searcher *self) {
    return self->clock ? self->clock() : (double)self->boards * seconds_a_board;
}

/* When all places are taken, the commoner of two entries gives way. */
static void keep_for_entry(searcher *self, const shark_board *board) {
    search_state *state = self->state;
    int place = state->entry_board_count;
    if (place < ENTRY_BOARDS) {
        state->entry_board_count++;
    } else {
        const table_entry *entries = self->readings->entries;
        int one = rng_below(&state->random, ENTRY_BOARDS);
        int other = rng_below(&state->random, ENTRY_BOARDS);
        bool one_is_commoner = entries[state->entry_boards[one].slot].runs >
                               entries[state->entry_boards[other].slot].runs;
        place = one_is_commoner ? one : other;
    }
    state->entry_boards[place] = (entry_board){self->readings->new_entry, *board};
}

static int run_as_set(searcher *self, const shark_board *board, origin from) {
    site_readings *readings = self->readings;
    self->boards++;
    self->imported += from == IMPORTED;
    if (!self->run || self->stopped)
        return 0;
    int meals = self->run(board, self->context);
    if (meals == STOP_SEARCHING) {
        self->stopped = true;
        return 0;
    }
    if (!readings)
        return meals;
    if (readings->focus == EVERY_SITE)
        records_offer_numbers(&self->state->best, board, readings, meals, from == UNRELATED);
    int slot = readings->new_entry;
    if (slot >= 0 && slot < ENTRY_SLOTS && is_on(USE_TABLES)) {
        keep_for_entry(self, board);
        self->state->seconds_without_entry = 0;
        if (from != IMPORTED) {
            self->state->discoveries++;
            finds_post(self->finds, board, self->id);
        }
    }
    return meals;
}

int searcher_run(searcher *self, const shark_board *board, int focus, origin from) {
    rng *random = &self->state->random;
    if (self->readings) {
        bool in_passing = rng_one_in(random, EVERY_SITE_ODDS);
        self->readings->focus = in_passing || from == UNRELATED ? EVERY_SITE : focus;
        self->readings->without_trace = in_passing && rng_one_in(random, WITHOUT_TRACE_ODDS);
    }
    return run_as_set(self, board, from);
}

int searcher_run_for(searcher *self, const shark_board *board, int goal, int focus) {
    bool in_passing = rng_one_in(&self->state->random, EVERY_SITE_ODDS_IN_A_CLIMB);
    self->readings->focus = in_passing ? EVERY_SITE : focus;
    self->readings->without_trace = !self->state->best.at[goal].traced;
    return run_as_set(self, board, DERIVED);
}
