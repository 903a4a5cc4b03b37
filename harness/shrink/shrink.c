/* This has the list of passes, and those that work on a whole sequence. */
#include "shrink/shrink.h"

/* Boards are shrunk one by one, which is only worth it in a sequence that someone would read. */
enum { MOST_STEPS_TO_SIMPLIFY = 8 };

/* Where only the number of calls matters, one board will do for all of them. */
static void repeat_one_board(shrinker *self) {
    step last = *self->best->last;
    last.times = (uint32_t)(2 * sequence_length(*self->best));
    step tiny = {last.times, last.style, {SHARK_MIN_SIDE, {SHARK_MARK}}};
    if (self->best->count > 1 && !try_sequence(self, sequence_of(&tiny)))
        try_sequence(self, sequence_of(&last));
}

static void drop_steps(shrinker *self) {
    for (size_t count = (self->best->count + 1) / 2; count >= 1; count /= 2)
        for (size_t first = 0; first + count < self->best->count && !self->stopped;)
            first += try_replacing(self, first, count, NULL) ? 0 : count;
}

/* Where the boards must keep their difference in size, none of them can shrink alone. */
static void narrow_all(shrinker *self) {
    g_auto(sequence) candidate = {0};
    FOR_EACH_STEP (at, *self->best) {
        if (at->board.side == SHARK_MIN_SIDE || is_single(*self->best))
            return;
        sequence_append(&candidate,
                        &(step){at->times, at->style, scale_board(&at->board, at->board.side - 1)});
    }
    try_sequence(self, candidate);
}

/* Tries a single call, and then bisects. */
static void lower_repeats(shrinker *self) {
    for (uint32_t least = 1; least < step_number(self, self->current).times && !self->stopped;) {
        step fewer = step_number(self, self->current);
        fewer.times = least == 1 ? 1 : least + (fewer.times - least) / 2;
        if (!try_replacing(self, self->current, 1, &fewer))
            least = fewer.times + 1;
    }
}

/* The cheapest and most fruitful come first. Progress in any pass starts the list again. */
static const struct {
    shrink_pass *run;
    bool on_each_step;
} passes[] = {{repeat_one_board},    {drop_steps},          {narrow_all},
              {lower_species, true}, {pack_fish, true},     {drop_rows_and_columns, true},
              {lower_fish, true},    {move_fish, true},     {shuffle_fish, true},
              {lower_repeats, true}, {try_new_boards, true}};

void shrink(sequence *calls, shrink_options how) {
    shrinker self = {calls, how};
    size_t pass = how.new_boards > 0 ? G_N_ELEMENTS(passes) - 1 : 0;
    while (pass < G_N_ELEMENTS(passes) && !self.stopped) {
        size_t steps = calls->count <= MOST_STEPS_TO_SIMPLIFY ? calls->count : 0;
        self.improved = false;
        for (size_t left = passes[pass].on_each_step ? steps : 1; left > 0; left--) {
            self.current = MIN(left, calls->count) - 1;
            self.board = step_number(&self, self.current).board;
            passes[pass].run(&self);
        }
        pass = self.improved ? 0 : pass + 1;
    }
}

shark_board shrink_board(const shark_board *board, shrink_options how) {
    g_auto(sequence) calls = {0};
    sequence_set(&calls, SINGLE(*board));
    shrink(&calls, how);
    return calls.first->board;
}
