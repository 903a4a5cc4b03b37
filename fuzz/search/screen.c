#include "search/search.h"

/* A shorter game is not screened, since it is about as quick to run. */
enum { FEWEST_MEALS = 20 };

/* An effect that is useful this often is always run, and any other in proportion. */
static const double ample_worth = 0.2;

/* Any edit is run with this chance, so that the worth of its effect can still be learned. */
static const double least_chance = 0.02;

/* Each run of an effect counts for this much less than the next, since a climb changes the odds. */
static const double fading = 0.995;

/* An effect's worth is taken to be the first figure, as firmly as if so many runs had shown it. */
static const double assumed_worth = 0.1, assumed_runs = 5;

void screen_set_board(screen *self, const shark_board *board) {
    shark_trace game;
    fast_solve(board, &game);
    self->meals = game.count;
    memset(self->leg_to, 0, sizeof self->leg_to);
    for (int i = 0; i < game.count; i++)
        self->leg_to[game.meals[i].row][game.meals[i].col] = game.meals[i].distance;
}

static int effect_on_game(const screen *self, const shark_trace *game) {
    int kept = 0;
    for (int i = 0; i < game->count; i++)
        kept += self->leg_to[game->meals[i].row][game->meals[i].col] == game->meals[i].distance;
    int effect = kept == self->meals && kept == game->count ? SAME_GAME : ONLY_ADDS_LEGS;
    for (int lost = self->meals - kept; lost > 0 && effect < EFFECTS - 1; lost /= 2)
        effect++;
    return effect;
}

static double worth_of(const effect_counts *counts, int effect) {
    return (counts->useful[effect] + assumed_worth * assumed_runs) /
           (counts->runs[effect] + assumed_runs);
}

bool screen_passes(screen *self, const effect_counts *counts, const shark_board *edited,
                   double *seconds, rng *random) {
    if (self->meals < FEWEST_MEALS)
        return true;
    shark_trace game;
    *seconds += seconds_a_board_made + seconds_a_layer * fast_solve(edited, &game);
    self->effect = effect_on_game(self, &game);
    double most = 0;
    for (int effect = 0; effect < EFFECTS; effect++)
        if (counts->runs[effect] > 0)
            most = fmax(most, fmin(worth_of(counts, effect), ample_worth));
    return rng_fraction(random) * most <= fmax(worth_of(counts, self->effect), least_chance * most);
}

/* An edit of the game is useful if the climb can keep it. One that leaves the game as it is can
 * nearly always be kept, and is useful only to a number that it moves. */
void screen_learn(const screen *self, effect_counts *counts, double gain) {
    if (self->meals < FEWEST_MEALS)
        return;
    bool is_useful = self->effect == SAME_GAME ? gain != 0 : gain >= 0;
    counts->runs[self->effect] = counts->runs[self->effect] * fading + 1;
    counts->useful[self->effect] = counts->useful[self->effect] * fading + is_useful;
}
