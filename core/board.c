#include "shark_board.h"

#include <string.h>

_Static_assert(SHARK_MAX_FISH < SHARK_MARK && SHARK_MARK <= 9,
               "board text has one digit for each cell, and the highest marks the shark");

bool shark_board_is_valid(const shark_board *board) {
    if (board->side < SHARK_MIN_SIDE || board->side > SHARK_MAX_SIDE)
        return false;
    int sharks = 0;
    for (int i = 0; i < board->side * board->side; i++) {
        if (board->cells[i] == SHARK_MARK)
            sharks++;
        else if (board->cells[i] > SHARK_MAX_FISH)
            return false;
    }
    return sharks == 1;
}

int shark_board_find_shark(const shark_board *board) {
    const uint8_t *mark = memchr(board->cells, SHARK_MARK, (size_t)board->side * board->side);
    return mark ? (int)(mark - board->cells) : -1;
}

int shark_board_compare(const shark_board *a, const shark_board *b) {
    if (a->side != b->side)
        return a->side - b->side;
    int more_fish = 0;
    int more_weight = 0;
    for (int i = 0; i < a->side * a->side; i++) {
        more_fish += (a->cells[i] != 0) - (b->cells[i] != 0);
        more_weight += a->cells[i] - b->cells[i];
    }
    if (more_fish != 0)
        return more_fish;
    if (more_weight != 0)
        return more_weight;
    return memcmp(b->cells, a->cells, (size_t)a->side * a->side);
}

size_t shark_board_format(const shark_board *board, char text[SHARK_TEXT_SIZE]) {
    size_t length = 0;
    if (board->side >= 10)
        text[length++] = (char)('0' + board->side / 10);
    text[length++] = (char)('0' + board->side % 10);
    text[length++] = '\n';
    for (int row = 0; row < board->side; row++) {
        for (int col = 0; col < board->side; col++) {
            text[length++] = (char)('0' + board->cells[row * board->side + col]);
            text[length++] = ' ';
        }
        text[length - 1] = '\n';
    }
    text[length] = '\0';
    return length;
}
