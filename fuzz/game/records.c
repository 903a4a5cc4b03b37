#include "game/records.h"

int record_value(int slot, const shark_board *board, const int measures[MEASURE_COUNT]) {
    if (slot < MEASURE_COUNT)
        return measures[slot];
    return slot == leg_record_slot(board->side) ? measures[MEASURE_LEG] : 0;
}

bool records_offer(records *best, const shark_board *board, const int measures[MEASURE_COUNT]) {
    bool improved = false;
    for (int slot = 0; slot < RECORD_COUNT; slot++) {
        int value = record_value(slot, board, measures);
        if (value > best->values[slot]) {
            best->boards[slot] = *board;
            best->values[slot] = value;
            improved = true;
        }
    }
    return improved;
}

bool records_try(records *best, const shark_board *board) {
    game_facts game;
    measure_game(board, &game);
    return records_offer(best, board, game.values);
}
