#include "hunt/hunt.h"

#include "shrink.h"
#include "system/status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { REPEATS = 3, MOST_CROPS = 8 };

typedef struct {
    hunt *owner;
    double limit, deadline;
    bool out_of_time;
} shrinking;

static shrink_reply fails_alike(const shark_board *candidate, void *context) {
    shrinking *self = context;
    self->out_of_time = now() > self->deadline;
    if (self->out_of_time || interrupted())
        return SHRINK_STOP;
    if (progress_is_due())
        show_progress(text_of("shrinking, at N=%d", candidate->side).s);
    attempt result;
    hunt_try(self->owner, candidate, self->limit, &result);
    return same_failure(&result, &self->owner->failure) ? SHRINK_ACCEPT : SHRINK_REJECT;
}

/* Shrinks under the short limit, and then has a fresh process confirm under the full one. */
static bool shrink_and_confirm(hunt *self, shark_board board) {
    const attempt *failure = &self->failure;
    bool slow = failure->said == TOO_SLOW;
    double start_up = self->subject.allowed.shortest_seconds;
    double seconds = is_runaway(failure->said) ? fmin(fmax(2, 50 * start_up), 6)
                                               : fmin(fmax(4, 200 * start_up), 15);
    shrinking state = {self, hunt_short_limit(self, board.side), now() + seconds, false};
    if (!slow)
        state.limit =
            fmin(fmax(state.limit, 3 * failure->run.cpu_seconds), self->subject.allowed.seconds);
    shrink_board(&board, fails_alike, &state);

    clear_progress();

    attempt fresh;
    hunt_try_fresh(self, &board, self->subject.allowed.seconds, &fresh);
    if (!same_failure(&fresh, failure))
        return false;
    self->failure = fresh;
    if (state.out_of_time)
        text_add(&self->caveat, "Shrinking ran out of time, so a simpler board may fail too.\n");
    return true;
}

/* A program that is slow but not endless has no cheap test: each board costs the whole limit. So
 * the board is confirmed once, side by side with ever smaller corners of it. */
static bool confirm_with_crops(hunt *self) {
    const shark_board *board = &self->failure.board;
    size_t count = 0;
    attempt *tries = resize_array(NULL, MOST_CROPS, sizeof *tries);
    for (int side = board->side;
         side >= SHARK_MIN_SIDE && count < self->worker_count && count < MOST_CROPS; side--)
        tries[count++].board = crop_board(board, side);
    hunt_try_fresh_together(self, tries, count);
    bool confirmed = false;
    for (size_t i = 0; i < count; i++) {
        if (tries[i].said == TOO_SLOW) {
            self->failure = tries[i];
            confirmed = true;
        }
    }
    free(tries);
    if (confirmed)
        text_add(&self->caveat, "Smaller boards do finish, so it may be slow and not endless.\n");
    return confirmed;
}

static bool settle_slowness(hunt *self) {
    shark_board simplest = self->failure.board;
    for (size_t list = 0; list < COUNT_OF(self->postponed); list++)
        for (size_t i = 0; i < self->postponed[list].count; i++)
            if (shark_board_compare(&self->postponed[list].items[i].board, &simplest) < 0)
                simplest = self->postponed[list].items[i].board;
    if (shrink_and_confirm(self, simplest) || confirm_with_crops(self) || interrupted())
        return true;
    self->steady = false;
    text_add(&self->caveat, "It finished in time when run again, so it is near the limit or not "
                            "deterministic.\n");
    return !self->warm;
}

/* How many of REPEATS runs repeat the failure, down to the answer. */
static int count_repeats(hunt *self,
                         void (*try_board)(hunt *, const shark_board *, double, attempt *)) {
    int repeats = 0;
    for (int i = 0; i < REPEATS; i++) {
        attempt again;
        try_board(self, &self->failure.board, self->subject.allowed.seconds, &again);
        repeats += same_failure(&again, &self->failure) &&
                   (again.said != WRONG_ANSWER || strcmp(again.got, self->failure.got) == 0);
    }
    return repeats;
}

bool hunt_settle(hunt *self) {
    self->original = self->failure.board;
    self->caveat.s[0] = '\0';
    self->steady = true;
    note("%s on a board of N=%d; confirming and shrinking it", verdict_name(self->failure.said),
         self->failure.board.side);
    if (self->failure.said == TOO_SLOW)
        return settle_slowness(self);

    int repeats = count_repeats(self, hunt_try_fresh);
    if (interrupted())
        return true;
    if (repeats == 0 && self->warm && count_repeats(self, hunt_try) == REPEATS)
        return false;
    if (repeats < REPEATS) {
        self->steady = false;
        text_add(
            &self->caveat,
            "The program is not deterministic: %d of %d more runs on this board did the same,\n"
            "so the board was not shrunk. Look for uninitialized values, clocks and randomness.\n",
            repeats, REPEATS);
        return true;
    }
    if (shrink_and_confirm(self, self->failure.board) || interrupted())
        return true;
    if (self->warm) {
        hunt_set_warm(self, false);
        if (shrink_and_confirm(self, self->failure.board))
            return true;
    }
    text_add(&self->caveat, "A smaller board failed once and then did not: the program may not be "
                            "deterministic.\n");
    return true;
}
