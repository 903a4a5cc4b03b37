#include "game/game.h"

#include "shark_board.h"

#include <string.h>

FLOOD_PART void grow(game_state *game) {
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

/* A fish's size has this many bits. */
enum { PLANES = SHARK_MAX_FISH < 8 ? 3 : 4 };

/* A climb starts a game for each step, so cells are sorted by size eight at a time. */
FLOOD_PART void sort_cells(game_state *game, const shark_board *board) {
    int side = board->side;
    bitboard planes[PLANES] = {0};
    bitboard inside = {{0}};
    for (int row = 0; row < side; row++) {
        uint32_t bits[PLANES] = {0};
        for (int next = 0; next < side; next += 8) {
            int col = next > 0 && next + 8 > side ? side - 8 : next;
            FOR_UNROLLED (plane, PLANES)
                bits[plane] |= gather(&board->cells[row * side + col], plane) << col;
        }
        uint32_t shark = (uint32_t)(row == game->shark.row) << game->shark.col;
        FOR_UNROLLED (plane, PLANES)
            planes[plane].words[bitboard_slot(row)] = bits[plane] & ~shark;
        inside.words[bitboard_slot(row)] = (1U << side) - 1;
    }
    FOR_UNROLLED (size, SHARK_MAX_FISH + 1) {
        game->cells_of[size] = inside;
        FOR_UNROLLED (plane, PLANES)
            FOR_UNROLLED (i, BITBOARD_BANKS)
                game->cells_of[size].banks[i] &=
                    size >> plane & 1 ? planes[plane].banks[i] : ~planes[plane].banks[i];
    }
}

void game_start(game_state *game, const shark_board *board) {
    int shark = shark_board_find_shark(board);
    game->shark = (spot){shark / board->side, shark % board->side};
    sort_cells(game, board);
    game->open = game->cells_of[0];
    game->edible = (bitboard){{0}};
    game->size = 0;
    while (game->size < SHARK_START_SIZE)
        grow(game);
}

/* A mask of the rows that hold a cell spares a loop that would be mispredicted. */
FLOOD_PART spot first_of(const bitboard *set) {
    bank rows = {0};
    FOR_EACH_BANK rows |=
        (bank)(set->banks[i] != 0) &
        (bank){1, 1 << BITBOARD_BANKS, 1 << 2 * BITBOARD_BANKS, 1 << 3 * BITBOARD_BANKS} << i;
    int row = __builtin_ctz(rows[0] | rows[1] | rows[2] | rows[3]);
    return (spot){row, __builtin_ctz(set->words[bitboard_slot(row)])};
}

bool game_find_prey(game_state *game) {
    flood_layers(&game->search, game->shark, &game->open, &game->edible);
    if (!game->search.hit)
        return false;
    game->tied = bitboard_and(&game->search.layers[game->search.depth], &game->edible);
    game->prey = first_of(&game->tied);
    return true;
}

void game_eat(game_state *game) {
    game->shark = game->prey;
    bitboard_flip(&game->edible, game->prey);
    if (++game->eaten == game->size)
        grow(game);
}

void game_flood_all(const game_state *game, flood *out) {
    static const bitboard nothing;
    flood_layers(out, game->shark, &game->open, &nothing);
}

/* On a crowded board most meals are next door, where a flood is not worth starting. */
FLOOD_PART bool find_prey_beside(game_state *game) {
    spot at = game->shark;
    uint32_t here = bitboard_row(&game->edible, at.row) << 1 >> at.col & 5;
    uint32_t near = (bitboard_row(&game->edible, at.row - 1) >> at.col & 1) | (here & 1) << 1 |
                    (here & 4) | (bitboard_row(&game->edible, at.row + 1) >> at.col & 1) << 3;
    if (!near)
        return false;
    spot move = four_steps[__builtin_ctz(near)];
    game->prey = (spot){at.row + move.row, at.col + move.col};
    return true;
}

/* This is game_find_prey without the layers. Returns the distance, or 0 if the game is over. */
FLOOD_PART int find_prey_quickly(game_state *game) {
    if (find_prey_beside(game))
        return 1;
    bank layer[BITBOARD_BANKS];
    bank unseen[BITBOARD_BANKS];
    flood_start(layer, unseen, game->shark, &game->open);
    int steps = 1;
    flood_step(layer, unseen);
    do {
        if (!flood_step(layer, unseen))
            return 0;
        steps++;
    } while (!flood_touches(layer, &game->edible));
    FOR_EACH_BANK game->tied.banks[i] = layer[i] & game->edible.banks[i];
    game->prey = first_of(&game->tied);
    return steps;
}

/* Inlining all that it calls keeps the bitboards in registers. */
__attribute__((flatten)) int fast_solve(const shark_board *board, shark_trace *trace) {
    game_state game;
    int total = 0;
    int meals = 0;
    game_start(&game, board);
    for (int steps; (steps = find_prey_quickly(&game)) > 0; game_eat(&game), meals++) {
        total += steps;
        if (trace)
            trace->meals[meals] =
                (shark_meal){(uint8_t)game.prey.row, (uint8_t)game.prey.col, (uint16_t)steps};
    }
    if (trace)
        trace->count = meals;
    return total;
}
