#include "search/search.h"

enum {
    EDITS_AN_ENTRY = 16, /* This many are made in a row, before another entry is chosen. */
    SHIFT_ODDS = 8       /* A shifted board reads the next entries by row or column. */
};

/* An entry is rare if it is read in under this part of the runs that read the commonest. */
static const double rare_entry_share = 0.05;

/* Walks keep their share while they go on giving new entries: until the time since the last is over
 * the first figure and half of all their time. They then get the second part of it. */
static const double patience_seconds = 0.2, exhausted_share = 0.06;

double tables_spend(table_walk *self, double seconds) {
    self->seconds += seconds;
    self->seconds_without_entry += seconds;
    return self->seconds_without_entry > patience_seconds + self->seconds / 2 ? exhausted_share : 1;
}

static const table_entry *entry_of(const table_walk *self, const site_readings *readings,
                                   int index) {
    return &readings->entries[self->boards[index].slot];
}

/* When all places are taken, the commoner of two entries gives way. */
bool tables_learn(table_walk *self, const site_readings *readings, const shark_board *board,
                  rng *random) {
    if (readings->new_entry < 0 || readings->new_entry >= ENTRY_SLOTS)
        return false;
    int place = self->count;
    if (place < ENTRY_BOARDS) {
        self->count++;
    } else {
        int one = rng_below(random, ENTRY_BOARDS);
        int other = rng_below(random, ENTRY_BOARDS);
        bool is_commoner =
            entry_of(self, readings, one)->runs > entry_of(self, readings, other)->runs;
        place = is_commoner ? one : other;
    }
    self->boards[place] = (entry_board){readings->new_entry, *board};
    self->seconds_without_entry = 0;
    return true;
}

/* Loads get even shares, or a large table would starve a small machine. But a load with no rare
 * entry left gets less, since most are of small tables that any board reads whole. */
static int choose_load(const table_walk *self, const site_readings *readings, rng *random) {
    uint32_t fewest_runs[MOST_SITES] = {0};
    double most_runs = 0;
    for (int i = 0; i < self->count; i++) {
        const table_entry *entry = entry_of(self, readings, i);
        uint32_t *fewest = &fewest_runs[entry->site % MOST_SITES];
        if (*fewest == 0 || entry->runs < *fewest)
            *fewest = entry->runs;
        most_runs = entry->runs > most_runs ? entry->runs : most_runs;
    }

    weighted_choice choice = choice_start();
    for (int load = 0; load < sites_read(readings); load++) {
        if (fewest_runs[load] == 0 || readings->reads_scratch[load])
            continue;
        double runs = fewest_runs[load] + rare_entry_share * most_runs;
        choice_offer(&choice, load, 1 / (runs * runs), random);
    }
    return choice.chosen;
}

bool tables_choose(table_walk *self, const site_readings *readings, rng *random) {
    int load = choose_load(self, readings, random);
    weighted_choice choice = choice_start();
    for (int i = 0; i < self->count; i++) {
        const table_entry *entry = entry_of(self, readings, i);
        double runs = 1.0 + entry->runs;
        if (entry->site == load)
            choice_offer(&choice, i, 1 / (runs * runs), random);
    }
    self->edits_left = EDITS_AN_ENTRY;
    if (choice.chosen >= 0)
        self->walking = choice.chosen;
    return choice.chosen >= 0;
}

shark_board tables_propose(table_walk *self, const site_readings *readings, rng *random) {
    if (self->edits_left-- == 0)
        tables_choose(self, readings, random);
    shark_board board = self->boards[self->walking].board;
    if (rng_one_in(random, SHIFT_ODDS))
        edit_shift(&board, random);
    else
        small_edit(&board, random);
    return board;
}

/* The walk drifts to short games, which are quick to run, and in which an edit is likelier to
 * change just what follows the entry. */
void tables_move(table_walk *self, const site_readings *readings, const shark_board *board,
                 int meals, rng *random) {
    shark_board *current = &self->boards[self->walking].board;
    if (entry_of(self, readings, self->walking)->last_run == readings->run &&
        rng_fraction(random) < exp(count_meals(current) - meals))
        *current = *board;
}
