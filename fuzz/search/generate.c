#include "search/moves.h"

/* Extremes need the largest side, so it comes up more often than the others. */
int random_side(rng *random) {
    if (rng_one_in(random, 4))
        return SHARK_MAX_SIDE;
    return rng_between(random, SHARK_MIN_SIDE, SHARK_MAX_SIDE);
}

void draw_walls(shark_board *board, int side, const bitboard *open, spot shark) {
    *board = (shark_board){.side = (uint8_t)side};
    for (int cell = 0; cell < side * side; cell++)
        if (!bitboard_has(open, (spot){cell / side, cell % side}))
            board->cells[cell] = SHARK_MAX_FISH;
    move_shark(board, shark.row * side + shark.col);
}

/* Four bits choose a colour, so one random number paints sixteen cells. */
enum { PALETTE = 16, CELLS_A_DRAW = 16 };

static void paint(shark_board *board, int side, const uint8_t palette[PALETTE], rng *random) {
    side = side ? side : random_side(random);
    *board = (shark_board){.side = (uint8_t)side};
    uint64_t bits = 0;
    for (int cell = 0; cell < side * side; cell++) {
        if (cell % CELLS_A_DRAW == 0)
            bits = rng_next(random);
        board->cells[cell] = palette[bits % PALETTE];
        bits /= PALETTE;
    }
    board->cells[rng_below(random, side * side)] = SHARK_MARK;
}

/* Small fish are commoner, or most games would end at once. */
static void fill_palette(uint8_t palette[PALETTE], int fish, rng *random) {
    int largest = rng_between(random, 1, SHARK_MAX_FISH);
    for (int i = 0; i < fish; i++)
        palette[i] = (uint8_t)rng_between(random, 1, rng_between(random, 1, largest));
}

void generate_mix(shark_board *board, int side, rng *random) {
    uint8_t palette[PALETTE] = {0};
    fill_palette(palette, rng_between(random, 1, PALETTE), random);
    size_t walls = rng_one_in(random, 2) ? (size_t)rng_below(random, 7) : 0;
    memset(palette + PALETTE - walls, SHARK_MAX_FISH, walls);
    paint(board, side, palette, random);
}

void generate_crowded(shark_board *board, int side, rng *random) {
    uint8_t palette[PALETTE] = {0};
    fill_palette(palette, rng_between(random, PALETTE * 3 / 4, PALETTE), random);
    paint(board, side, palette, random);
}

void generate_uniform(shark_board *board, int side, rng *random) {
    *board = (shark_board){.side = (uint8_t)side};
    for (int cell = 0; cell < side * side; cell++)
        board->cells[cell] = (uint8_t)rng_below(random, SHARK_MAX_FISH + 1);
    board->cells[rng_below(random, side * side)] = SHARK_MARK;
}

/* The lines are of water, and start at the shark; or they are of walls, and start anywhere. */
static void draw_lines(shark_board *board, int side, uint8_t line, rng *random) {
    side = side ? side : random_side(random);
    *board = (shark_board){.side = (uint8_t)side};
    memset(board->cells, line ? 0 : SHARK_MAX_FISH, (size_t)side * (size_t)side);
    int shark = rng_below(random, side * side);
    move_shark(board, shark);
    do
        draw_runs(board, line ? rng_below(random, side * side) : shark, line, random);
    while (rng_one_in(random, 2));
    do
        (rng_one_in(random, 2) ? place_at_far_end : place_in_layer)(board, random);
    while (rng_one_in(random, 2));
}

void generate_fences(shark_board *board, int side, rng *random) {
    draw_lines(board, side, SHARK_MAX_FISH, random);
}

void generate_drawing(shark_board *board, int side, rng *random) {
    draw_lines(board, side, rng_one_in(random, 2) ? 0 : SHARK_MAX_FISH, random);
}

static int open_neighbours(const bitboard *open, spot at) {
    return bitboard_has(open, (spot){at.row - 1, at.col}) +
           bitboard_has(open, (spot){at.row, at.col - 1}) +
           bitboard_has(open, (spot){at.row + 1, at.col}) +
           bitboard_has(open, (spot){at.row, at.col + 1});
}

/* Digs a tree of passages. A few loops give it ties and choices of route. */
void generate_maze(shark_board *board, int side, rng *random) {
    side = side ? side : random_side(random);
    int loop_odds = 8 << rng_below(random, 6);
    int start = rng_below(random, side * side);
    spot trail[SHARK_MAX_CELLS] = {{start / side, start % side}};
    bitboard open = {{0}};
    bitboard_flip(&open, trail[0]);

    for (int length = 1; length > 0;) {
        spot here = trail[--length];
        int first = rng_below(random, 4);
        for (int turn = 0; turn < 4; turn++) {
            spot move = four_steps[(first + turn) % 4];
            spot next = {here.row + move.row, here.col + move.col};
            if (next.row < 0 || next.row >= side || next.col < 0 || next.col >= side ||
                bitboard_has(&open, next) ||
                (open_neighbours(&open, next) > 1 && !rng_one_in(random, loop_odds)))
                continue;
            bitboard_flip(&open, next);
            trail[length + 1] = next;
            length += 2;
            break;
        }
    }
    draw_walls(board, side, &open, trail[0]);
    for (int visits = rng_between(random, 1, 3); visits > 0; visits--)
        place_in_layer(board, random);
}
