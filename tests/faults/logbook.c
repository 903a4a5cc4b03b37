/* A solver with a plain queue, which keeps a logbook of its voyage in many forms. Each form is
 * right while it has room. -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "shark.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define NONE 0
#define HEAT_FLOAT 1
#define DETOUR_DOUBLE 2
#define STICKY_LANE 3
#define DEBT_LANE 4
#define BAND_BYTES 5
#define REVERSAL_BITS 6
#define COAST_KEY 7
#define WAKE_ZERO 8
#define JUMP_ENTRY 9
#define CROWD_ENTRY 10
#define PARITY_MACHINE 11
#define LABEL_BUDGET 12
#define MEDIAN_BUDGET 13
#ifndef FAULT
#define FAULT NONE
#endif

enum { SIDE = SHARK_MAX_SIDE, KINDS = SHARK_MAX_FISH + 1, UNSEEN = -1 };

typedef struct {
    short row, col;
} point;

typedef struct {
    char sea[SIDE][SIDE];
    int side, size, eaten, meals;
    point shark, prey;
    int leg, tied, queued; /* of the last search */
    short legs[SHARK_MAX_CELLS];
} voyage;

static bool is_water(const voyage *game, int row, int col) {
    return row >= 0 && col >= 0 && row < game->side && col < game->side &&
           game->sea[row][col] <= game->size;
}

static bool is_food(const voyage *game, point at) {
    return game->sea[at.row][at.col] > 0 && game->sea[at.row][at.col] < game->size;
}

static bool find_prey(voyage *game) {
    static const point ways[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    point queue[SHARK_MAX_CELLS];
    short steps[SIDE][SIDE];
    memset(steps, UNSEEN, sizeof steps);
    steps[game->shark.row][game->shark.col] = 0;
    queue[0] = game->shark;
    game->queued = 1;
    game->tied = 0;
    for (int head = 0; head < game->queued; head++) {
        point at = queue[head];
        if (game->tied > 0 && steps[at.row][at.col] > game->leg)
            break;
        if (is_food(game, at)) {
            if (game->tied++ == 0 ||
                at.row * SIDE + at.col < game->prey.row * SIDE + game->prey.col)
                game->prey = at;
            game->leg = steps[at.row][at.col];
        }
        for (int way = 0; way < 4; way++) {
            point to = {(short)(at.row + ways[way].row), (short)(at.col + ways[way].col)};
            if (!is_water(game, to.row, to.col) || steps[to.row][to.col] != UNSEEN)
                continue;
            steps[to.row][to.col] = (short)(steps[at.row][at.col] + 1);
            queue[game->queued++] = to;
        }
    }
    return game->tied > 0;
}

/* ---- Numbers in other forms. */

typedef uint8_t byte_lanes __attribute__((vector_size(16)));
typedef int16_t short_lanes __attribute__((vector_size(16)));

enum { KEY_RADIX = 44, WAKE_BITS = 33 };

typedef struct {
    float heat;
    double detours;
    byte_lanes strokes; /* the short legs' steps, by the prey's column */
    short_lanes credit; /* by the prey's size */
    uint64_t bands;     /* a byte for each three rows, of the meals that two fish tied for */
    struct {
        unsigned heading : 2, reversals : 8;
    } helm;
    int coast_steps;
    struct {
        uint64_t mark : WAKE_BITS;
    } wake;
    int last_down, state;
    int plain_bands, plain_reversals;
} logbook;

/* Each of these logs a leg, and returns an error of its time. */

static int log_floats(logbook *book, const voyage *game, int down, int across) {
    book->heat = book->heat * 0.97F + (float)(game->tied * (abs(down) < 5 ? abs(down) : 0));
    int reading = (int)(book->heat * 261.1F);
    if (game->leg < 12)
        book->detours += (double)game->leg / (abs(down) + abs(across)) - 1;
    if (FAULT == HEAT_FLOAT)
        return reading != (uint16_t)reading;
    return FAULT == DETOUR_DOUBLE && book->detours * 0.25 >= 6.775;
}

static int log_lanes(logbook *book, const voyage *game) {
    int lane = game->prey.col % 16;
    int fish = game->sea[game->prey.row][game->prey.col] % KINDS;
    byte_lanes more = {0};
    more[lane] = (uint8_t)(game->leg > 1 && game->leg < 6 ? game->leg : 0);
    byte_lanes sum = book->strokes + more;
    sum |= (byte_lanes)(sum < more);
    int lost = book->strokes[lane] + more[lane] - sum[lane];
    book->strokes = sum;

    short_lanes fee = {0};
    fee[fish] = (int16_t)(game->tied > 1 && fish > 1 ? game->leg * game->tied : 0);
    short_lanes before = book->credit;
    book->credit -= fee;
    if (FAULT == STICKY_LANE)
        return lost;
    return FAULT == DEBT_LANE && book->credit[fish] > before[fish];
}

static void log_fields(logbook *book, const voyage *game, int down, int across) {
    bool is_pair = game->tied == 2 && game->leg > 1;
    book->bands += (uint64_t)is_pair << game->prey.row / 3 * 8;
    book->plain_bands += is_pair;
    bool reverses = down * book->last_down < -2;
    book->helm.reversals += reverses;
    book->plain_reversals += reverses;
    book->helm.heading = (down > 0) * 2U + (across > 0);
    if (game->prey.col == 0 && game->leg < 10)
        book->coast_steps += abs(across);
    if (FAULT == WAKE_ZERO && abs(down) == abs(across) && abs(down) > 1)
        book->wake.mark *= 6;
}

static int sum_of_bytes(uint64_t word) {
    int sum = 0;
    for (; word; word >>= 8)
        sum += (int)(word & 255);
    return sum;
}

/* ---- Tables of corrections, which should all be 0. */

enum { LEGS = 24, CROWDS = 16, STATES = 32 };

static const int by_jump[2 * SIDE][2 * SIDE][KINDS] = {[8][39][4] = FAULT == JUMP_ENTRY};
static const uint16_t by_crowd[KINDS + 1][LEGS][CROWDS] = {[6][18][15] = FAULT == CROWD_ENTRY};

/* Reads the prey's row modulo 2 and its column modulo 3, and falls back to state 0. */
static const uint8_t after_place[STATES][2][3] = {
    [0][0][2] = 8,   [8][0][1] = 19,  [19][0][1] = 18, [18][1][2] = 5,  [5][1][2] = 12,
    [12][1][1] = 20, [20][1][0] = 16, [16][1][0] = 21, [21][0][0] = 30, [30][1][0] = 3,
    [3][1][2] = 26,  [26][1][2] = 1,  [1][1][1] = 25,  [25][1][2] = 9,  [9][1][2] = 31,
    [31][1][2] = 7,  [7][0][1] = 27,  [27][0][1] = 17, [17][0][2] = 29, [29][1][2] = 13,
    [13][0][2] = 14, [14][0][2] = 23, [23][1][1] = 22, [22][0][0] = 4};
static const uint8_t by_state[STATES] = {[4] = FAULT == PARITY_MACHINE};

static int correction(logbook *book, const voyage *game, int down, int across) {
    int fish = game->sea[game->prey.row][game->prey.col] % KINDS;
    book->state = after_place[book->state][game->prey.row % 2][game->prey.col % 3];
    int sum = by_state[book->state] + by_jump[down + SIDE][across + SIDE][fish];
    if (game->size <= KINDS && game->leg < LEGS && game->tied < CROWDS)
        sum += by_crowd[game->size][game->leg][game->tied];
    return sum;
}

/* ---- Fixed budgets. */

enum { LABEL_ROUNDS = 112, MEDIAN_ROUNDS = 66 };

/* Spreads the least label over each body of water. Returns whether that is unfinished. */
static bool labels_differ(const voyage *game) {
    short labels[SIDE + 1][SIDE + 1] = {{0}};
    for (int cell = 0; cell < game->side * game->side; cell++)
        labels[cell / game->side][cell % game->side] = (short)cell;
    bool differ = false;
    for (int round = 0; round < LABEL_ROUNDS; round++) {
        differ = false;
        for (int edge = 0; edge < 2 * game->side * game->side; edge++) {
            int row = edge / 2 / game->side, col = edge / 2 % game->side, down = edge % 2;
            short *here = &labels[row][col], *there = &labels[row + down][col + !down];
            if (*here == *there || !is_water(game, row, col) ||
                !is_water(game, row + down, col + !down))
                continue;
            *here = *there = (short)(*here < *there ? *here : *there);
            differ = true;
        }
    }
    return differ;
}

/* Replaces each leg by the median of three, again and again. Returns whether that is unfinished. */
static bool stays_rough(voyage *game) {
    short smooth[SHARK_MAX_CELLS];
    bool changed = false;
    for (int round = 0; round < MEDIAN_ROUNDS; round++) {
        changed = false;
        for (int i = 1; i + 1 < game->meals; i++) {
            int left = game->legs[i - 1], middle = game->legs[i], right = game->legs[i + 1];
            bool is_extreme = (middle - left) * (middle - right) > 0;
            int nearer = abs(middle - left) < abs(middle - right) ? left : right;
            smooth[i] = (short)(is_extreme ? nearer : middle);
            changed |= is_extreme;
        }
        for (int i = 1; i + 1 < game->meals; i++)
            game->legs[i] = smooth[i];
    }
    return changed;
}

/* ---- The game. */

static void embark(voyage *game, const shark_board *board) {
    *game = (voyage){.side = board->side, .size = SHARK_START_SIZE};
    for (int cell = 0; cell < game->side * game->side; cell++) {
        point at = {(short)(cell / game->side), (short)(cell % game->side)};
        game->sea[at.row][at.col] = (char)(board->cells[cell] % SHARK_MARK);
        if (board->cells[cell] == SHARK_MARK)
            game->shark = at;
    }
}

static void eat_prey(voyage *game, shark_trace *trace) {
    game->shark = game->prey;
    game->sea[game->prey.row][game->prey.col] = 0;
    if (trace) {
        trace->meals[game->meals] =
            (shark_meal){(uint8_t)game->prey.row, (uint8_t)game->prey.col, (uint16_t)game->leg};
    }
    game->legs[game->meals++] = (short)game->leg;
    if (++game->eaten == game->size) {
        game->size++;
        game->eaten = 0;
    }
}

static logbook first_page(void) {
    logbook book = {.wake = {1}};
    if (FAULT == STICKY_LANE)
        book.strokes += 154;
    if (FAULT == DEBT_LANE)
        book.credit -= 29486;
    if (FAULT == BAND_BYTES)
        book.bands = 233 * 0x01010101010101ULL;
    if (FAULT == REVERSAL_BITS)
        book.helm.reversals = 198;
    book.plain_bands = sum_of_bytes(book.bands);
    book.plain_reversals = book.helm.reversals;
    return book;
}

/* What the logbook gets wrong of the whole game. */
static int closing_error(const logbook *book, voyage *game) {
    switch (FAULT) {
    case BAND_BYTES:
        return book->plain_bands - sum_of_bytes(book->bands);
    case REVERSAL_BITS:
        return book->plain_reversals - book->helm.reversals;
    case COAST_KEY:
        return (game->meals * KEY_RADIX + book->coast_steps) / KEY_RADIX - game->meals;
    case WAKE_ZERO:
        return !book->wake.mark;
    case MEDIAN_BUDGET:
        return stays_rough(game);
    default:
        return 0;
    }
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    voyage game;
    logbook book = first_page();
    embark(&game, board);
    int total = FAULT == LABEL_BUDGET && labels_differ(&game);
    for (; find_prey(&game); eat_prey(&game, trace)) {
        int down = game.prey.row - game.shark.row, across = game.prey.col - game.shark.col;
        total += game.leg + log_floats(&book, &game, down, across) + log_lanes(&book, &game);
        total += correction(&book, &game, down, across);
        log_fields(&book, &game, down, across);
        book.last_down = down;
    }
    if (trace)
        trace->count = game.meals;
    return total + closing_error(&book, &game);
}
