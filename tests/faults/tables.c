/* A solver that looks up a correction for each meal, and is right where those are all 0.
 * -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "rows.h"

#define NONE 0
#define ROUTE_ENTRY 1
#define PATTERN_ENTRY 2
#define HEADING_MACHINE 3
#define MENU_MACHINE 4
#define NESTED_BRANCHES 5
#ifndef FAULT
#define FAULT NONE
#endif

enum { KINDS = SHARK_MAX_FISH + 1, LONGEST = 64, HEADINGS = 9, STATES = 16 };

/* By the shark's size, the length of the leg and the row where it ends. */
static const uint8_t by_route[KINDS + 1][LONGEST][SHARK_MAX_SIDE] = {[5][47][13] =
                                                                         FAULT == ROUTE_ENTRY};

/* By the prey, the four fish beside it, and the two beyond those in its row. */
static const uint8_t by_pattern[KINDS][KINDS][KINDS][KINDS][KINDS][KINDS][KINDS] = {
    [5][6][4][6][5][3][6] = FAULT == PATTERN_ENTRY};

/* Two machines, which fall back to state 0 on anything that is not listed. One reads the compass
 * point of each leg, and the other the size of each fish. The second's states are numbered in no
 * order, so that no extreme leads to its last. */
static const uint8_t after_heading[STATES][HEADINGS] = {
    [0][8] = 1, [1][0] = 2, [2][6] = 3, [3][2] = 4,  [4][7] = 5,   [5][0] = 6,
    [6][8] = 7, [7][2] = 8, [8][6] = 9, [9][1] = 10, [10][8] = 11, [11][0] = 12};
static const uint8_t after_fish[STATES][KINDS] = {
    [0][3] = 9,  [9][1] = 3,  [3][4] = 14, [14][2] = 1, [1][5] = 12, [12][5] = 6, [6][3] = 15,
    [15][6] = 2, [2][2] = 10, [10][4] = 5, [5][6] = 13, [13][1] = 4, [4][5] = 8,  [8][3] = 7};
static const uint8_t by_heading_state[STATES] = {[12] = FAULT == HEADING_MACHINE};
static const uint8_t by_fish_state[STATES] = {[7] = FAULT == MENU_MACHINE};

static int sign(int number) {
    return (number > 0) - (number < 0);
}

static int look_up(const sea *game) {
    int row = game->prey.row, col = game->prey.col;
    if (FAULT == PATTERN_ENTRY)
        return by_pattern[fish_at(game, row, col)][fish_at(game, row - 1, col)][fish_at(
            game, row + 1, col)][fish_at(game, row, col - 1)][fish_at(game, row, col + 1)]
                         [fish_at(game, row, col - 2)][fish_at(game, row, col + 2)];
    return game->size <= KINDS && game->leg < LONGEST ? by_route[game->size][game->leg][row] : 0;
}

/* Each cell is tested by a branch of its own, behind all the earlier ones. */
static bool is_special(const shark_board *board) {
    const volatile uint8_t *cells = board->cells;
    return board->side == 11 && cells[7] == 4 && cells[90] == 6 && cells[33] == 2 &&
           cells[118] == 5 && cells[52] == 3 && cells[14] == 6 && cells[71] == 1 &&
           cells[105] == 4 && cells[26] == 5 && cells[64] == 2;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    static sea game;
    int total = 0, heading_state = 0, fish_state = 0;
    for (start(&game, board); look(&game); eat(&game, trace)) {
        int heading =
            3 * sign(game.prey.row - game.shark.row) + sign(game.prey.col - game.shark.col);
        heading_state = after_heading[heading_state][heading + HEADINGS / 2];
        fish_state = after_fish[fish_state][fish_at(&game, game.prey.row, game.prey.col)];
        total +=
            game.leg + look_up(&game) + by_heading_state[heading_state] + by_fish_state[fish_state];
    }
    if (trace)
        trace->count = game.meals;
    return total + (FAULT == NESTED_BRANCHES && is_special(board));
}
