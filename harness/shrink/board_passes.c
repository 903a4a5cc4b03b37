/* These passes make one board simpler. */
#include "shrink/shrink.h"

/* Sliding every fish of a crowded board a cell at a time costs much and explains nothing. */
enum { MOST_FISH_TO_MOVE = 16 };
enum { LARGEST_SIDE_TO_SHUFFLE = 5, SHUFFLES_PER_ROW_SAVED = 100, MOST_SHUFFLES = 400 };

/* Removes `count` rows from `top` and as many columns from `left`, wrapping past the edges. A shark
 * that stood in them lands next to where it was. */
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
    int side = self->board.side;
    for (int top = 0; top < side; top += count) {
        for (int left = 0; left < side; left += count) {
            shark_board candidate = without_lines(&self->board, top, left, count);
            if (try_board(self, &candidate))
                return true;
        }
    }
    return false;
}

void drop_rows_and_columns(shrinker *self) {
    for (int count = self->board.side / 2; count >= 1; count /= 2)
        while (self->board.side - count >= SHARK_MIN_SIDE && drop_lines(self, count))
            continue;
}

/* Lists the shark and the fish in reading order, without the water. Returns how many they are. */
static int pack(const shark_board *board, shark_board *packed) {
    int count = 0;
    *packed = (shark_board){0};
    for (int cell = 0; cell < board->side * board->side; cell++)
        if (board->cells[cell])
            packed->cells[count++] = board->cells[cell];
    return count;
}

/* Dropping lines loses fish, which will not do where what matters is how much is eaten. */
void pack_fish(shrinker *self) {
    shark_board as_they_lie;
    shark_board smallest_first = {.cells = {SHARK_MARK}};
    int count = pack(&self->board, &as_they_lie);
    for (int size = 1, placed = 1; size <= SHARK_MAX_FISH; size++)
        for (int i = 0; i < count; i++)
            if (as_they_lie.cells[i] == size)
                smallest_first.cells[placed++] = (uint8_t)size;

    for (int side = SHARK_MIN_SIDE; side < self->board.side; side++) {
        as_they_lie.side = smallest_first.side = (uint8_t)side;
        if (side * side >= count && !try_board(self, &as_they_lie))
            try_board(self, &smallest_first);
    }
}

/* A few fish have few arrangements on a tiny board, so chance finds one that fails. */
void shuffle_fish(shrinker *self) {
    shark_board candidate;
    int count = pack(&self->board, &candidate);
    rng random = {0};
    for (int side = SHARK_MIN_SIDE; side <= LARGEST_SIDE_TO_SHUFFLE; side++) {
        candidate.side = (uint8_t)side;
        for (int i = 0; side * side >= count && i < MOST_SHUFFLES &&
                        i < SHUFFLES_PER_ROW_SAVED * (self->board.side - side);
             i++) {
            for (int cell = side * side - 1; cell > 0; cell--) {
                int other = rng_below(&random, cell + 1);
                uint8_t content = candidate.cells[other];
                candidate.cells[other] = candidate.cells[cell];
                candidate.cells[cell] = content;
            }
            try_board(self, &candidate);
        }
    }
}

/* Tries the fish of sizes `least` to `most` in a run of cells at a new size. */
static void resize_fish(shrinker *self, int first, int length, int least, int most, int size) {
    shark_board candidate = self->board;
    for (int cell = first; cell < first + length && cell < candidate.side * candidate.side; cell++)
        if (candidate.cells[cell] >= least && candidate.cells[cell] <= most)
            candidate.cells[cell] = (uint8_t)size;
    try_board(self, &candidate);
}

/* The fish may serve only to lead the shark into a corner, so this first puts it there alone. */
void lower_species(shrinker *self) {
    try_board(self, &(shark_board){self->board.side, {SHARK_MARK}});
    for (int from = SHARK_MAX_FISH; from >= 1; from--)
        for (int to = 0; to < from; to++)
            resize_fish(self, 0, SHARK_MAX_CELLS, from, from, to);
}

/* Clears fish, and only then makes them smaller. It tries long runs of cells before short ones. */
void lower_fish(shrinker *self) {
    int cells = self->board.side * self->board.side;
    for (int size = 0; size < SHARK_MAX_FISH && !(size == 1 && self->improved); size++)
        for (int length = cells / 2; length >= 1; length /= 2)
            for (int first = 0; first < cells; first += length)
                resize_fish(self, first, length, size + 1, SHARK_MAX_FISH, size);
}

/* Moving up and left frees the last rows and columns to be dropped. */
void move_fish(shrinker *self) {
    int side = self->board.side;
    int fish = -1;
    for (int cell = 0; cell < side * side; cell++)
        fish += self->board.cells[cell] != 0;
    const int steps[] = {side + 1, side, side - 1, 2, 1};
    for (int from = 1; from < side * side; from++) {
        if (fish > MOST_FISH_TO_MOVE && self->board.cells[from] != SHARK_MARK)
            continue;
        for (size_t i = 0; i < sizeof steps / sizeof steps[0]; i++) {
            if (from < steps[i])
                continue;
            shark_board candidate = self->board;
            candidate.cells[from - steps[i]] = self->board.cells[from];
            candidate.cells[from] = self->board.cells[from - steps[i]];
            try_board(self, &candidate);
        }
    }
}
