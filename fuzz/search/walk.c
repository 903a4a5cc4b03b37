#include "search/search.h"

enum {
    EDITS_AN_ENTRY = 32, /* This many are made in a row, before another entry is chosen. */
    SHIFT_ODDS = 8,      /* A shifted board reads the next entries by row or column. */
    YOUNG_EDITS = 10000, /* A branch is young until it has had this many. */
    TRIES_TO_REPLACE = 8
};

/* An entry is rare if under this part of all full checks read it. Below the second part, one is as
 * rare as another. */
static const double rare_share = 0.05, rarest_share = 0.002;

/* A site's weight falls to a quarter after this many edits that give it no new entry. */
static const double patience_edits = 2000;

static const table_entry *entry_of(const walks *self, const site_readings *readings, int index) {
    return &readings->entries[self->boards[index].slot];
}

/* A large table must not push out the few entries of another site. So when all places are taken,
 * one of the same site gives way if it can. */
static int place_for(walks *self, const site_readings *readings, int site_index, rng *random) {
    if (self->count < ENTRY_BOARDS)
        return self->count++;
    int place = rng_below(random, ENTRY_BOARDS);
    for (int tries = 0;
         tries < TRIES_TO_REPLACE && entry_of(self, readings, place)->site != site_index; tries++)
        place = rng_below(random, ENTRY_BOARDS);
    return place;
}

bool walks_learn(walks *self, const site_readings *readings, const proposal *input, rng *random) {
    for (unsigned i = 0; i < readings->new_count && i < MOST_NEW_ENTRIES; i++) {
        unsigned slot = readings->new_entries[i] % ENTRY_SLOTS;
        int site_index = readings->entries[slot].site % MOST_SITES;
        self->boards[place_for(self, readings, site_index, random)] =
            (entry_board){slot, input->board, input->without_trace};
        self->stalled_edits[site_index] = 0;
    }
    return readings->new_count > 0;
}

/* The site is chosen first, or a large table would starve a small machine. */
static int choose_site(const walks *self, const site_readings *readings, rng *random) {
    float rarity[MOST_SITES];
    memset(rarity, 0, (size_t)sites_read(readings) * sizeof rarity[0]);
    for (int i = 0; i < self->count; i++) {
        const table_entry *entry = entry_of(self, readings, i);
        double share = entry->full_checks / (readings->full_checks + 1.0);
        float *most = &rarity[entry->site % MOST_SITES];
        if (share < rare_share)
            *most = fmaxf(*most, (float)(1 / (share + rarest_share)));
    }

    weighted_choice choice = choice_start();
    for (int index = 0; index < sites_read(readings); index++) {
        double promise = rarity[index] / (patience_edits + self->stalled_edits[index]);
        if (promise > 0 && !readings->reads_scratch[index])
            choice_offer(&choice, index, promise * promise, random);
    }
    return choice.chosen;
}

static bool choose_entry(walks *self, const site_readings *readings, rng *random) {
    weighted_choice choice = choice_start();
    for (int i = 0; i < self->count; i++) {
        const table_entry *entry = entry_of(self, readings, i);
        double runs = 1.0 + entry->runs;
        if (entry->site == self->site)
            choice_offer(&choice, i, 1 / (runs * runs), random);
    }
    self->edits_left = EDITS_AN_ENTRY;
    if (choice.chosen >= 0)
        self->walking = choice.chosen;
    return choice.chosen >= 0;
}

bool walk_start(walks *self, const site_readings *readings, rng *random) {
    self->site = choose_site(self, readings, random);
    if (!choose_entry(self, readings, random))
        return false;
    /* A run with one site is quicker, but it would not show a new branch behind this one. */
    bool is_young = self->stalled_edits[self->site] < YOUNG_EDITS;
    bool is_branch = readings->sites[self->site].kind == SITE_COUNT;
    self->enabled_sites = is_branch && is_young ? BRANCH_SITES : self->site;
    return true;
}

proposal walk_propose(walks *self, const site_readings *readings, rng *random) {
    if (self->edits_left-- == 0)
        choose_entry(self, readings, random);
    self->stalled_edits[self->site]++;
    shark_board board = self->boards[self->walking].board;
    board_move *move = rng_one_in(random, 2) ? small_edit : mutate_board;
    (rng_one_in(random, SHIFT_ODDS) ? edit_shift : move)(&board, random);
    return (proposal){board, DERIVED, self->enabled_sites,
                      self->boards[self->walking].without_trace};
}

/* The walk drifts to short games, which are quick to run, and in which an edit is likelier to
 * change just what follows the entry. */
void walk_move(walks *self, const site_readings *readings, const shark_board *board, int meals,
               rng *random) {
    shark_board *current = &self->boards[self->walking].board;
    if (entry_of(self, readings, self->walking)->last_run == readings->run &&
        rng_fraction(random) < exp(count_meals(current) - meals))
        *current = *board;
}
