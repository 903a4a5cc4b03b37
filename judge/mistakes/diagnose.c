#include "mistakes/mistakes.h"

enum { TELLING_BOARDS = 260, EXPOSING_BOARDS = 40, LEAST_EXPOSING = 10, MOST_HANGS = 24 };
enum { MOST_SLOW_REPLIES = 8 };
enum { EDITS_TO_EXPOSE = 2000, TRIES_TO_TELL = 3000, TRIES_FOR_SMALLER = 6000 };

typedef struct {
    variant suspects[MOST_VARIANTS];
    size_t count;
    respondent program;
    int hangs, slow_replies;
    rng random;
    shark_board corridor;
} diagnosis;

/* Mistakes with a number are listed in its order, so this halves the range each time. */
static variant leader(const diagnosis *self) {
    return self->suspects[self->count / 2];
}

/* A variant that may run out of time or room explains the right total or none, and no wrong one. */
static bool fits(variant wrong, const shark_board *board, int total) {
    int predicted = variant_solve(wrong, board, NULL);
    if (predicted != MAY_END)
        return predicted == total;
    return total < 0 ? total != NO_REPLY : total == fast_solve(board, NULL);
}

static void sift(diagnosis *self, const shark_board *board, int total) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++)
        if (fits(self->suspects[i], board, total))
            self->suspects[kept++] = self->suspects[i];
    self->count = kept;
}

/* Asks about a board. Returns whether the leader answers so too. */
static bool question(diagnosis *self, const shark_board *board, bool sift_all) {
    int predicted = variant_solve(leader(self), board, NULL);
    if (predicted == MAY_END || (predicted == NEVER_ENDS && self->hangs >= MOST_HANGS))
        return true;
    if (predicted == NEVER_ENDS)
        self->hangs++;
    int given = self->program.ask(board, predicted == NEVER_ENDS, self->program.context);
    /* A program may be slow on the largest boards besides, which says nothing of its mistake. */
    if (given == NEVER_ENDS && predicted != NEVER_ENDS && self->slow_replies++ < MOST_SLOW_REPLIES)
        return true;
    if (given != predicted || sift_all)
        sift(self, board, given);
    return given == predicted;
}

/* Every kind of board that some mistake needs, mostly small ones. */
static shark_board telling_board(diagnosis *self, int number) {
    rng *random = &self->random;
    shark_board board = self->corridor;
    if (number == TELLING_BOARDS - 1) {
        for (int cell = 0; cell < SHARK_MAX_CELLS; cell++)
            board.cells[cell] = board.cells[cell] == SHARK_MARK ? SHARK_MARK : 1;
    } else if (number % 64 == 63) {
        place_at_both_ends(&board, random);
    } else if (number % 16 == 15) {
        board = corridor_with_leg(&self->corridor, number);
    } else if (number % 16 == 14) {
        generate_maze(&board, rng_between(random, 12, SHARK_MAX_SIDE), random);
    } else if (number % 4 == 1) {
        generate_any(&board, rng_between(random, 3, 12), random);
    } else {
        generate_mix(&board, rng_between(random, 3, 9), random);
    }
    return board;
}

static bool is_wrong_on(variant wrong, const shark_board *board) {
    int total = variant_solve(wrong, board, NULL);
    return total != MAY_END && total != fast_solve(board, NULL);
}

/* A near match proves nothing, so this asks where the leader is wrong, around `failing`. */
static bool leader_is_exposed(diagnosis *self, const shark_board *failing) {
    variant wrong = leader(self);
    for (int i = 0; i < 2 && wrong.which == SMALL_INFINITY; i++) {
        shark_board boundary = corridor_with_leg(&self->corridor, wrong.form - i);
        if (!question(self, &boundary, false))
            return false;
    }
    /* Only the largest boards make sure that a queue of copies overflows. */
    shark_board last =
        wrong.which == MARKS_ON_POP ? scale_board(failing, SHARK_MAX_SIDE) : *failing;
    int exposed = 0;
    for (int edits = 0; edits < EDITS_TO_EXPOSE && exposed < EXPOSING_BOARDS; edits++) {
        shark_board board = last;
        if (rng_one_in(&self->random, 4))
            edit_resize(&board, &self->random);
        small_edit(&board, &self->random);
        if (!is_wrong_on(wrong, &board))
            continue;
        if (!question(self, &board, false))
            return false;
        last = board;
        exposed++;
    }
    if (exposed < LEAST_EXPOSING)
        self->count = 0;
    return self->count > 0;
}

static bool leader_fits(diagnosis *self, const known_answer known[], size_t count) {
    for (const known_answer *said = known; said < known + count; said++) {
        if (said->total != NEVER_ENDS && !fits(leader(self), &said->board, said->total)) {
            sift(self, &said->board, said->total);
            return false;
        }
    }
    return true;
}

static bool leader_is_unsure(const diagnosis *self, const shark_board *board) {
    return variant_solve(leader(self), board, NULL) == MAY_END;
}

/* Asks about a board on which the first and the last suspect differ, if they have different names.
 * Returns whether there was one. If not, they are one mistake under two descriptions. */
static bool tell_names_apart(diagnosis *self) {
    variant first = self->suspects[0];
    variant last = self->suspects[self->count - 1];
    for (int tries = 0; first.which != last.which && tries < TRIES_TO_TELL; tries++) {
        shark_board board;
        board_maker *make = tries % 4 ? generate_mix : generate_maze;
        make(&board, rng_between(&self->random, 4, tries % 16 ? 8 : 16), &self->random);
        int one = variant_solve(first, &board, NULL);
        int other = variant_solve(last, &board, NULL);
        if (one != other && one != MAY_END && other != MAY_END && !leader_is_unsure(self, &board)) {
            self->hangs = 0;
            question(self, &board, true);
            return true;
        }
    }
    if (first.which == last.which)
        return false;
    self->count--;
    return true;
}

/* Each check that the leader fails drops it, and so makes another the leader. */
static bool leader_stands(diagnosis *self, const known_answer known[], size_t count) {
    if (tell_names_apart(self))
        return false;
    return leader_is_exposed(self, &known->board) && leader_fits(self, known, count);
}

variant diagnose(const known_answer known[], size_t count, respondent program) {
    diagnosis self = {.program = program};
    self.count = list_variants(self.suspects);
    sift(&self, &known->board, known->total);
    while (self.count > 0 && !leader_fits(&self, known, count))
        continue;
    if (self.count > 0)
        self.corridor = long_corridor(&self.random);
    for (int number = 0; number < TELLING_BOARDS && self.count > 0; number++) {
        shark_board board = telling_board(&self, number);
        question(&self, &board, true);
    }
    while (self.count > 0)
        if (leader_stands(&self, known, count))
            return leader(&self);
    return (variant){NO_MISTAKE};
}

static shrink_reply variant_is_wrong(sequence *candidate, void *context) {
    return is_wrong_on(*(variant *)context, &candidate->last->board) ? SHRINK_ACCEPT
                                                                     : SHRINK_REJECT;
}

shark_board shrink_for_variant(variant wrong, const shark_board *board) {
    measure lead = MEASURE_COUNT;
    if (wrong.which == SMALL_INFINITY)
        lead = MEASURE_LEG;
    else if (wrong.which == TIME_LIMIT)
        lead = MEASURE_TOTAL;
    else if (mistake_infos[wrong.which].broken == RULE_TIE)
        lead = MEASURE_TIED;
    shark_board small = shrink_board(board, (shrink_options){variant_is_wrong, &wrong});
    int new_boards = lead < MEASURE_COUNT ? TRIES_FOR_SMALLER / 4 : TRIES_FOR_SMALLER;
    return shrink_board(&small, (shrink_options){variant_is_wrong, &wrong, new_boards, lead});
}
