#include "search/moves.h"

#include "shark_board.h"

/* A line has this many runs on average. A short run, a dotted step and a period are at most so
 * long. */
enum { RUNS_A_LINE = 4, LONGEST_STEP = 4 };

typedef struct {
    int top, left, height, width;
} rectangle;

void move_shark(shark_board *board, int cell) {
    int old = shark_board_find_shark(board);
    if (old >= 0)
        board->cells[old] = 0;
    board->cells[cell] = SHARK_MARK;
}

static int random_cell(const shark_board *board, rng *random) {
    return rng_below(random, board->side * board->side);
}

/* Often one that the board already has, so that a maze stays a maze. */
static uint8_t random_content(const shark_board *board, rng *random) {
    uint8_t copied = board->cells[random_cell(board, random)];
    if (copied != SHARK_MARK && rng_one_in(random, 2))
        return copied;
    return (uint8_t)rng_below(random, rng_one_in(random, 3) ? 2 : SHARK_MAX_FISH + 1);
}

static void put(shark_board *board, int cell, uint8_t content) {
    if (board->cells[cell] != SHARK_MARK)
        board->cells[cell] = content == SHARK_MARK ? 0 : content;
}

static int nudge(int coordinate, int side, rng *random) {
    int moved = coordinate + rng_between(random, -1, 1);
    return moved >= 0 && moved < side ? moved : coordinate;
}

void edit_cell(shark_board *board, rng *random) {
    if (rng_one_in(random, 2)) {
        int cell = random_cell(board, random);
        put(board, cell, random_content(board, random));
        return;
    }
    int side = board->side;
    int from = rng_one_in(random, 12) ? shark_board_find_shark(board) : random_cell(board, random);
    int row = nudge(from / side, side, random);
    int col = nudge(from % side, side, random);
    int to = rng_one_in(random, 3) ? random_cell(board, random) : row * side + col;
    uint8_t displaced = board->cells[to];
    board->cells[to] = board->cells[from];
    board->cells[from] = displaced;
}

static rectangle random_rectangle(int side, rng *random) {
    rectangle area;
    area.height = rng_between(random, 1, side);
    area.width = rng_between(random, 1, side);
    area.top = rng_between(random, 0, side - area.height);
    area.left = rng_between(random, 0, side - area.width);
    return area;
}

void edit_patch(shark_board *board, rng *random) {
    rectangle area = random_rectangle(board->side, random);
    uint8_t content = random_content(board, random);
    bool spare_fish = rng_one_in(random, 2);
    int sparseness = rng_between(random, 1, 3);
    for (int row = area.top; row < area.top + area.height; row++) {
        for (int col = area.left; col < area.left + area.width; col++) {
            int cell = row * board->side + col;
            if (!(spare_fish && board->cells[cell]) && rng_one_in(random, sparseness))
                put(board, cell, content);
        }
    }
}

/* A diagonal line is a wall too, and a dotted one makes a leg repeat. */
static spot random_step(bool is_straight, rng *random) {
    if (is_straight)
        return four_steps[rng_below(random, 4)];
    int most = rng_one_in(random, 2) ? 1 : LONGEST_STEP;
    int down = rng_between(random, -most, most);
    return (spot){down, rng_between(random, -most, most)};
}

static bool is_on_board(const shark_board *board, spot at) {
    return at.row >= 0 && at.row < board->side && at.col >= 0 && at.col < board->side;
}

/* Water is drawn along rows and columns, so that the shark can follow it. Each run turns left or
 * right. */
void draw_runs(shark_board *board, int from, uint8_t content, rng *random) {
    spot at = {from / board->side, from % board->side};
    put(board, from, content);
    spot step = random_step(content == 0 || rng_one_in(random, 3), random);
    do {
        step = rng_one_in(random, 2) ? (spot){step.col, -step.row} : (spot){-step.col, step.row};
        int most = rng_one_in(random, 3) ? LONGEST_STEP : board->side;
        for (int left = rng_between(random, 1, most); left > 0; left--) {
            spot next = {at.row + step.row, at.col + step.col};
            if (!is_on_board(board, next))
                break;
            at = next;
            put(board, at.row * board->side + at.col, content);
        }
    } while (!rng_one_in(random, RUNS_A_LINE));
}

void edit_line(shark_board *board, rng *random) {
    uint8_t content = random_content(board, random);
    draw_runs(board, random_cell(board, random), content, random);
}

/* It goes in reading order, so a board that is its own source copies what it has just written. */
static void copy_cells(shark_board *board, rectangle area, const shark_board *source, spot offset) {
    for (int row = area.top; row < area.top + area.height; row++) {
        for (int col = area.left; col < area.left + area.width; col++) {
            spot from = {row + offset.row, col + offset.col};
            if (is_on_board(source, from))
                put(board, row * board->side + col,
                    source->cells[from.row * source->side + from.col]);
        }
    }
}

void edit_repeat(shark_board *board, rng *random) {
    spot step = random_step(rng_one_in(random, 2), random);
    int period = rng_between(random, 1, LONGEST_STEP);
    rectangle area = random_rectangle(board->side, random);
    if (rng_one_in(random, 2))
        area = (rectangle){area.top, 0, board->side - area.top, board->side};
    copy_cells(board, area, board, (spot){step.row * period, step.col * period});
}

void cross_over(shark_board *board, const shark_board *other, rng *random) {
    rectangle area =
        random_rectangle(board->side < other->side ? board->side : other->side, random);
    copy_cells(board, area, other, (spot){0, 0});
}

void edit_species(shark_board *board, rng *random) {
    uint8_t from = random_content(board, random);
    uint8_t to = (uint8_t)rng_below(random, SHARK_MAX_FISH + 1);
    for (int cell = 0; cell < board->side * board->side; cell++)
        if (board->cells[cell] == from)
            board->cells[cell] = to;
}

void edit_turn(shark_board *board, rng *random) {
    const shark_board old = *board;
    int side = board->side;
    int symmetry = rng_between(random, 1, 7);
    for (int cell = 0; cell < side * side; cell++) {
        int row = symmetry & 1 ? side - 1 - cell / side : cell / side;
        int col = symmetry & 2 ? side - 1 - cell % side : cell % side;
        board->cells[cell] = old.cells[symmetry & 4 ? col * side + row : row * side + col];
    }
}

void edit_shift(shark_board *board, rng *random) {
    const shark_board old = *board;
    int side = board->side;
    int down = side + rng_between(random, -1, 1);
    int across = side + rng_between(random, -1, 1);
    for (int cell = 0; cell < side * side; cell++) {
        int row = (cell / side + down) % side;
        int col = (cell % side + across) % side;
        board->cells[row * side + col] = old.cells[cell];
    }
}

/* Doubles or drops one row and one column, which stretches a corridor and seldom breaks it. */
void edit_resize(shark_board *board, rng *random) {
    const shark_board old = *board;
    bool grow = old.side == SHARK_MIN_SIDE || (old.side < SHARK_MAX_SIDE && rng_one_in(random, 2));
    int change = grow ? 1 : -1;
    int side = old.side + change;
    int seam_row = rng_below(random, old.side) + grow;
    int seam_col = rng_below(random, old.side) + grow;

    *board = (shark_board){.side = (uint8_t)side};
    int shark = rng_below(random, side * side);
    for (int cell = 0; cell < side * side; cell++) {
        int row = cell / side - (cell / side >= seam_row ? change : 0);
        int col = cell % side - (cell % side >= seam_col ? change : 0);
        uint8_t content = old.cells[row * old.side + col];
        put(board, cell, content);
        if (content == SHARK_MARK)
            shark = cell;
    }
    move_shark(board, shark);
}
