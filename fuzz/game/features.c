#include "game/game.h"

#include "shark_board.h"

#include <string.h>

/* Small numbers get a bucket each. From there on, every octave has 2^detail buckets. */
static int bucket(int value, int detail) {
    if (value < 2 << detail)
        return value;
    int shift = 31 - __builtin_clz((unsigned)value) - detail;
    return (shift << detail) + (value >> shift);
}

static int octave(int value) {
    return bucket(value, 0);
}

static int half_octave(int value) {
    return bucket(value, 1);
}

static int crowd(int cells) {
    return cells / 8 < CROWDS ? cells / 8 : CROWDS - 1;
}

static int place(int row, int col, int side) {
    return ((row > 0) + (row == side - 1)) * 3 + (col > 0) + (col == side - 1);
}

static int heading(int down, int right) {
    return ((down >= 0) + (down > 0)) * 3 + (right >= 0) + (right > 0);
}

void features_of(const shark_board *board, features *out) {
    game_facts game;
    measure_game(MEASURE_COUNT, board, &game);
    memset(out, 0, sizeof *out);
    feature_table *has = &out->table;
    int side = board->side;
    int meals = game.values[MEASURE_MEALS];
    int row = shark_board_find_shark(board) / side;
    int col = shark_board_find_shark(board) % side;

    for (int i = 0; i < MEASURE_COUNT; i++)
        has->measures[i][bucket(game.values[i], 2)] = 1;
    has->leg_by_side[side][half_octave(game.values[MEASURE_LEG])] = 1;
    has->meals_by_side[side][octave(meals)] = 1;
    has->meals_by_shark_place[place(row, col, side)][octave(meals)] = 1;
    has->shark_row[row] = has->shark_column[col] = meals > 0;

    for (int i = 0; i < meals; i++) {
        const meal_facts *meal = &game.meals[i];
        int leg = meal->distance;
        int size = meal->size <= SHARK_MAX_FISH ? meal->size : SHARK_MAX_FISH + 1;
        has->leg_by_size[size][half_octave(leg)] = 1;
        has->leg_by_meal_number[octave(i)][octave(leg)] = 1;
        has->leg_by_rival[octave(meal->rival)][octave(leg)] = 1;
        has->leg_by_heading[heading(meal->row - row, meal->col - col)][octave(leg)] = 1;
        row = meal->row;
        col = meal->col;
        has->leg_by_prey_place[place(row, col, side)][octave(leg)] = 1;
        int down = row * QUARTERS / side;
        if (meal->decided_by == NO_TIE) {
            has->crowd_before_lone_prey[crowd(meal->crossed)][down][col * QUARTERS / side] = 1;
        } else {
            has->crowd_in_tie[crowd(meal->tied)][down] = 1;
            int rule = meal->decided_by == TIE_BY_COLUMN;
            has->leg_by_tie[rule][half_octave(leg)] = 1;
            has->tie_row[rule][row] = has->tie_column[rule][col] = 1;
        }
    }
}
