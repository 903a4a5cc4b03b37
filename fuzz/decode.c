#include "compare.h"

#include <string.h>

/* Stored artifacts depend on the fold, so it keeps these limits even if the puzzle's grow. */
enum { FOLD_MIN_SIDE = 2, FOLD_MAX_SIDE = 20, FOLD_MAX_FISH = 6 };
_Static_assert(SHARK_MIN_SIDE <= (int)FOLD_MIN_SIDE && SHARK_MAX_SIDE >= (int)FOLD_MAX_SIDE &&
                   SHARK_MAX_FISH >= (int)FOLD_MAX_FISH,
               "stored artifacts decode to boards that these limits rule out: see docs/corpus.md");

/* Most cells are water or small fish: with equal odds, a third of all games end before the first
 * meal. */
static const uint8_t weighted_cells[16] = {0, 1, 0, 2, 0, 1, 0, 3, 0, 1, 4, 2, 0, 1, 5, 6};

static uint8_t fold_cell(uint8_t byte) {
    if (byte >= '0' && byte <= '0' + FOLD_MAX_FISH)
        return (uint8_t)(byte - '0');
    return weighted_cells[byte % sizeof weighted_cells];
}

/* Reads each cell from the place that it has in board text, so one changed byte in a text, or in
 * anything else, is one changed cell. */
static shark_board fold(const uint8_t *data, size_t size) {
    uint8_t bytes[SHARK_TEXT_SIZE] = {0};
    for (size_t i = 0; i < size && i < sizeof bytes; i++)
        bytes[i] = data[i];

    int side = FOLD_MIN_SIDE + bytes[0] % (FOLD_MAX_SIDE - FOLD_MIN_SIDE + 1);
    const uint8_t *cells = bytes + 2;
    if ((bytes[0] == '1' && bytes[1] >= '0' && bytes[1] <= '9') ||
        (bytes[0] == '2' && bytes[1] == '0')) {
        side = (bytes[0] - '0') * 10 + (bytes[1] - '0');
        cells++;
    } else if (bytes[0] >= '2' && bytes[0] <= '9') {
        side = bytes[0] - '0';
    }

    shark_board board = {.side = (uint8_t)side};
    int shark = cells[-1] % side * side + cells[1] % side;
    for (int i = side * side - 1; i >= 0; i--) {
        uint8_t byte = cells[(size_t)i * 2];
        board.cells[i] = fold_cell(byte);
        if (byte == '0' + SHARK_MARK)
            shark = i;
    }
    board.cells[shark] = SHARK_MARK;
    return board;
}

/* Nearly every input is text just as it is written, which the parser takes far longer over. */
static bool read_canonical(const uint8_t *data, size_t size, shark_board *board) {
    int side = size > 2 ? data[0] - '0' : 0;
    size_t start = side > 0 && data[1] != '\n' ? 3 : 2;
    side = start == 3 ? 10 * side + data[1] - '0' : side;
    if (side < SHARK_MIN_SIDE || side > SHARK_MAX_SIDE || size != start + 2 * (size_t)(side * side))
        return false;
    *board = (shark_board){.side = (uint8_t)side};
    for (int cell = 0; cell < side * side; cell++)
        board->cells[cell] = (uint8_t)(data[start + 2 * (size_t)cell] - '0');
    char text[SHARK_TEXT_SIZE];
    return shark_board_is_valid(board) && shark_board_format(board, text) == size &&
           memcmp(text, data, size) == 0;
}

shark_board decode_board(const uint8_t *data, size_t size) {
    shark_board board;
    shark_parse_error unused;
    if (read_canonical(data, size, &board) || shark_board_parse(data, size, &board, &unused))
        return board;
    return fold(data, size);
}

uint64_t board_digest(const shark_board *board) {
    const uint64_t fnv_prime = 0x100000001B3U;
    uint64_t digest = (0xCBF29CE484222325U ^ board->side) * fnv_prime;
    for (int i = 0; i < board->side * board->side; i++)
        digest = (digest ^ board->cells[i]) * fnv_prime;
    /* FNV-1a leaves the last cells out of the high digits, which file names show. */
    digest = (digest ^ digest >> 32) * 0x9E3779B97F4A7C15U;
    return digest ^ digest >> 32;
}
