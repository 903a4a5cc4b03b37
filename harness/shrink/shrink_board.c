#include "shrink/shrink.h"

#include "decode.h"
#include "random.h"

/* Sliding every fish of a crowded board a cell at a time costs much and explains nothing. */
enum { MEMORY_SLOTS = 1 << 13, MOST_FISH_TO_MOVE = 16 };
enum { LARGEST_SIDE_TO_SHUFFLE = 5, SHUFFLES_PER_ROW_SAVED = 100, MOST_SHUFFLES = 400 };

typedef struct {
    shark_board best;
    shrink_test *test;
    void *context;
    bool stopped;
    uint64_t rejected[MEMORY_SLOTS]; /* digests; a clash only costs a repeated test */
} shrinker;

static bool attempt(shrinker *self, const shark_board *candidate) {
    uint64_t digest = board_digest(candidate);
    if (self->stopped || shark_board_compare(candidate, &self->best) >= 0 ||
        self->rejected[digest % MEMORY_SLOTS] == digest)
        return false;
    shrink_reply reply = self->test(candidate, self->context);
    self->stopped = reply == SHRINK_STOP;
    if (reply == SHRINK_ACCEPT)
        self->best = *candidate;
    else
        self->rejected[digest % MEMORY_SLOTS] = digest;
    return reply == SHRINK_ACCEPT;
}

/* Removes `count` rows from `top` and as many columns from `left`, wrapping past the edges.
 * A shark that stood in them lands next to where it was. */
static shark_board without_lines(const shark_board *old, int top, int left, int count) {
    int side = old->side - count;
    int shark = shark_board_find_shark(old);
    int landing = 0;
    shark_board board = {.side = (uint8_t)side};
    for (int cell = 0, kept = 0; cell < old->side * old->side; cell++) {
        int row = cell / old->side;
        int col = cell % old->side;
        if ((row - top + old->side) % old->side < count ||
            (col - left + old->side) % old->side < count)
            continue;
        if ((row <= shark / old->side || kept < side) &&
            (col <= shark % old->side || kept % side == 0))
            landing = kept;
        board.cells[kept++] = old->cells[cell];
    }
    board.cells[landing] = SHARK_MARK;
    return board;
}

shark_board scale_board(const shark_board *board, int side) {
    int old = board->side;
    shark_board scaled = {.side = (uint8_t)side};
    for (int cell = 0; cell < side * side; cell++)
        scaled.cells[cell] =
            board->cells[cell / side * old / side * old + cell % side * old / side] % SHARK_MARK;
    int row = shark_board_find_shark(board) / old * (side - 1) / (old - 1);
    int col = shark_board_find_shark(board) % old * (side - 1) / (old - 1);
    scaled.cells[row * side + col] = SHARK_MARK;
    return scaled;
}

static bool drop_lines(shrinker *self, int count) {
    int side = self->best.side;
    for (int top = 0; top < side; top += count) {
        for (int left = 0; left < side; left += count) {
            shark_board candidate = without_lines(&self->best, top, left, count);
            if (attempt(self, &candidate))
                return true;
        }
    }
    return false;
}

static void drop_rows_and_columns(shrinker *self) {
    for (int count = self->best.side / 2; count >= 1; count /= 2)
        while (self->best.side - count >= SHARK_MIN_SIDE && drop_lines(self, count))
            continue;
}

/* The shark and the fish in reading order, without the water. Returns how many they are. */
static int pack(const shark_board *board, shark_board *packed) {
    int count = 0;
    *packed = (shark_board){0};
    for (int cell = 0; cell < board->side * board->side; cell++)
        if (board->cells[cell])
            packed->cells[count++] = board->cells[cell];
    return count;
}

/* Dropping lines loses fish, which will not do where what matters is how much is eaten. */
static void squeeze(shrinker *self) {
    shark_board as_they_lie;
    shark_board smallest_first = {.cells = {SHARK_MARK}};
    int count = pack(&self->best, &as_they_lie);
    for (int size = 1, placed = 1; size <= SHARK_MAX_FISH; size++)
        for (int i = 0; i < count; i++)
            if (as_they_lie.cells[i] == size)
                smallest_first.cells[placed++] = (uint8_t)size;

    for (int side = SHARK_MIN_SIDE; side < self->best.side; side++) {
        as_they_lie.side = smallest_first.side = (uint8_t)side;
        if (side * side >= count && !attempt(self, &as_they_lie))
            attempt(self, &smallest_first);
    }
}

/* The last way out of a local minimum: a few fish have few arrangements on a tiny board. */
static void shuffle(shrinker *self) {
    shark_board candidate;
    int count = pack(&self->best, &candidate);
    rng random = {0};
    for (int side = SHARK_MIN_SIDE; side <= LARGEST_SIDE_TO_SHUFFLE; side++) {
        candidate.side = (uint8_t)side;
        for (int i = 0; side * side >= count && i < MOST_SHUFFLES &&
                        i < SHUFFLES_PER_ROW_SAVED * (self->best.side - side);
             i++) {
            for (int cell = side * side - 1; cell > 0; cell--) {
                int other = rng_below(&random, cell + 1);
                uint8_t content = candidate.cells[other];
                candidate.cells[other] = candidate.cells[cell];
                candidate.cells[cell] = content;
            }
            attempt(self, &candidate);
        }
    }
}

/* Tries the fish of sizes `least` to `most` in a run of cells at a new size. */
static bool resize_fish(shrinker *self, int first, int length, int least, int most, int size) {
    shark_board candidate = self->best;
    for (int cell = first; cell < first + length && cell < candidate.side * candidate.side; cell++)
        if (candidate.cells[cell] >= least && candidate.cells[cell] <= most)
            candidate.cells[cell] = (uint8_t)size;
    return attempt(self, &candidate);
}

static void lower_species(shrinker *self) {
    for (int from = SHARK_MAX_FISH; from >= 1; from--)
        for (int to = 0; to < from; to++)
            resize_fish(self, 0, SHARK_MAX_CELLS, from, from, to);
}

/* Long runs of cells first, then ever shorter ones. */
static void lower_runs(shrinker *self, int size) {
    int cells = self->best.side * self->best.side;
    for (int length = cells / 2; length >= 1; length /= 2)
        for (int first = 0; first < cells; first += length)
            resize_fish(self, first, length, size + 1, SHARK_MAX_FISH, size);
}

static void clear_fish(shrinker *self) {
    lower_runs(self, 0);
}

static void lower_fish(shrinker *self) {
    for (int size = 1; size < SHARK_MAX_FISH; size++)
        lower_runs(self, size);
}

/* Moving up and left frees the last rows and columns to be dropped. */
static void move_fish(shrinker *self) {
    int side = self->best.side;
    int fish = -1;
    for (int cell = 0; cell < side * side; cell++)
        fish += self->best.cells[cell] != 0;
    const int steps[] = {side + 1, side, side - 1, 2, 1};
    for (int from = 1; from < side * side; from++) {
        if (fish > MOST_FISH_TO_MOVE && self->best.cells[from] != SHARK_MARK)
            continue;
        for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
            if (from < steps[i])
                continue;
            shark_board candidate = self->best;
            candidate.cells[from - steps[i]] = self->best.cells[from];
            candidate.cells[from] = self->best.cells[from - steps[i]];
            attempt(self, &candidate);
        }
    }
}

void shrink_board(shark_board *board, shrink_test *test, void *context) {
    /* Cheapest and most fruitful first. Progress in any pass starts the list again. */
    static void (*const passes[])(shrinker *) = {
        lower_species, squeeze, drop_rows_and_columns, clear_fish, lower_fish, move_fish, shuffle};
    shrinker self = {.best = *board, .test = test, .context = context};
    for (size_t pass = 0; pass < sizeof passes / sizeof passes[0] && !self.stopped;) {
        passes[pass](&self);
        pass = shark_board_compare(&self.best, board) < 0 ? 0 : pass + 1;
        *board = self.best;
    }
}
