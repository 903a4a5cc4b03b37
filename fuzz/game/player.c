#include "game/player.h"

#include "shark_board.h"

#include <string.h>

static void grow(player *game) {
    if (game->size >= 1 && game->size <= SHARK_MAX_FISH)
        bitboard_add(&game->edible, &game->cells_of[game->size]);
    game->size++;
    game->eaten = 0;
    if (game->size <= SHARK_MAX_FISH)
        bitboard_add(&game->open, &game->cells_of[game->size]);
}

/* Gathers bit `plane` of eight bytes into one byte, the first byte's bit lowest. */
static uint32_t gather(const uint8_t bytes[8], int plane) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return (uint32_t)((word >> plane & 0x0101010101010101U) * 0x0102040810204080U >> 56);
}

/* A climb starts a game for each step, so cells are sorted by size a row at a time. */
static void sort_cells(player *game, const shark_board *board, int shark) {
    uint8_t cells[SHARK_MAX_CELLS + 8] = {0};
    memcpy(cells, board->cells, (size_t)board->side * board->side);
    cells[shark] = 0;
    memset(game->cells_of, 0, sizeof game->cells_of);
    for (int row = 0; row < board->side; row++) {
        uint32_t bits[3] = {0};
        for (int col = 0; col < board->side; col += 8)
            for (int plane = 0; plane < 3; plane++)
                bits[plane] |= gather(&cells[row * board->side + col], plane) << col;
        for (int size = 0; size <= SHARK_MAX_FISH; size++)
            game->cells_of[size].words[bitboard_slot(row)] =
                (size & 1 ? bits[0] : ~bits[0]) & (size & 2 ? bits[1] : ~bits[1]) &
                (size & 4 ? bits[2] : ~bits[2]) & ((1U << board->side) - 1);
    }
}

void player_start(player *game, const shark_board *board) {
    int shark = shark_board_find_shark(board);
    sort_cells(game, board, shark);
    game->spread = flood_fastest();
    game->shark = (spot){shark / board->side, shark % board->side};
    game->open = game->cells_of[0];
    game->edible = (bitboard){{0}};
    for (game->size = 0; game->size < SHARK_START_SIZE;)
        grow(game);
}

bool player_look(player *game) {
    game->spread(&game->search, game->shark, &game->open, &game->edible);
    if (!game->search.hit)
        return false;
    game->tied = bitboard_and(&game->search.layers[game->search.depth], &game->edible);
    int row = game->shark.row > game->search.depth ? game->shark.row - game->search.depth : 0;
    while (!bitboard_row(&game->tied, row))
        row++;
    game->prey = (spot){row, __builtin_ctz(bitboard_row(&game->tied, row))};
    return true;
}

void player_eat(player *game) {
    game->shark = game->prey;
    bitboard_flip(&game->edible, game->prey);
    if (++game->eaten == game->size)
        grow(game);
}

void player_survey(const player *game, flood *out) {
    static const bitboard nothing;
    game->spread(out, game->shark, &game->open, &nothing);
}

int player_solve(const shark_board *board, shark_trace *trace) {
    player game;
    int total = 0;
    int meals = 0;
    for (player_start(&game, board); player_look(&game); player_eat(&game), meals++) {
        total += game.search.depth;
        if (trace)
            trace->meals[meals] = (shark_meal){(uint8_t)game.prey.row, (uint8_t)game.prey.col,
                                               (uint16_t)game.search.depth};
    }
    if (trace)
        trace->count = meals;
    return total;
}
