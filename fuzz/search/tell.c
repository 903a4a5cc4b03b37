/* This is the half of the search that learns from a run. */
#include "search/search.h"

static const site *site_of_climb(search self) {
    return &self.readings->sites[site_of_goal(self.memory->climb.goal)];
}

static double value_of_climb(search self, int meals) {
    return read_site(site_of_climb(self), number_of_goal(self.memory->climb.goal), meals);
}

bool search_sets_record(search self, const proposal *input, int meals) {
    const search_memory *memory = self.memory;
    if (input->enabled_sites == NO_SITE || !self.readings)
        return input->is_record;
    if (memory->schedule.current == RARE_WALK)
        return self.readings->new_count > 0;
    return value_of_climb(self, meals) > climb_to_beat(&memory->climb, &memory->goals.best);
}

/* Returns whether the board set a record. */
static bool offer_records(search self, const proposal *input, int meals) {
    search_memory *memory = self.memory;
    records *best = &memory->goals.best;
    uint64_t offers_before = best->offers;
    bool improved = records_offer_board(best, &input->board);
    number_source source = {meals, !input->without_trace,
                            input->from == AT_RANDOM || input->from == AS_RANDOM_MAZE,
                            input->from == AT_RANDOM};
    if (self.readings)
        improved |= records_offer_numbers(best, &input->board, self.readings, source);
    /* The next climb goes on from where this one ended, across a plateau. */
    const climb *last = &memory->climb;
    if (is_same_board(&input->board, &last->best.board) && has_record(best, last->goal) &&
        last->best.value == best->at[last->goal].value)
        best->boards[last->goal] = input->board;
    if (improved && review_records(&memory->goals, offers_before, self.shared))
        memory->new_finds += input->from != FROM_ENGINE;
    return improved;
}

static void learn_from_climb(search self, const proposal *input, int meals) {
    goal_table *goals = &self.memory->goals;
    climb *climbing = &self.memory->climb;
    int goal = climbing->goal;
    double value = value_of_climb(self, meals);
    /* A record that its own board does not repeat came of earlier calls, so any board might set
     * it. */
    if (!climbing->has_run && value < goals->best.at[goal].value &&
        is_same_board(&input->board, &goals->best.boards[goal]))
        goals->best.at[goal].ties++;
    position reached = {input->board, value, value - climbing->cost_of_meal * meals};
    climb_on_number(climbing, &goals->efforts[goal], &reached, site_of_climb(self));
}

void search_tell(search self, const proposal *input, measurement result) {
    search_memory *memory = self.memory;
    const shark_board *board = &input->board;
    bool has_sites = self.readings && input->enabled_sites != NO_SITE;
    bool has_new_entry =
        has_sites && walks_learn(&memory->walks, self.readings, input, &memory->random);
    memory->new_finds += has_new_entry && input->from != FROM_ENGINE;
    bool is_new = has_new_entry || result.has_new_coverage;

    if (is_full_check(input))
        is_new |= offer_records(self, input, result.meals);
    else if (has_sites && memory->schedule.current == RARE_WALK)
        walk_move(&memory->walks, self.readings, board, result.meals, &memory->random);
    else if (has_sites)
        learn_from_climb(self, input, result.meals);

    /* What the engine keeps is a parent here too, and is to run on every build. */
    bool takes_new_branch = has_new_entry && input->enabled_sites == BRANCH_SITES;
    if (!is_full_check(input) && (result.has_new_coverage || takes_new_branch)) {
        memory->has_unchecked_find = true;
        memory->last_find = *board;
    }
    if ((is_full_check(input) && is_new) || is_same_board(board, &memory->last_find))
        memory->pool[memory->pooled++ % POOL_BOARDS] = *board;
    if (in_deterministic_stage(memory))
        return;

    /* AFL++ runs its own stages whenever it likes, and they are not part of the turn. */
    strategy maker = input->from == FROM_ENGINE ? BYTE_MUTATIONS : memory->schedule.current;
    memory->run_seconds = result.seconds;
    schedule_charge(&memory->schedule, maker, result.seconds);
    if (is_new)
        schedule_reward(&memory->schedule, maker);
}
