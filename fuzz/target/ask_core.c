#include "target/ask_core.h"

#include "random.h"
#include "shark_board.h"
#include "target/guard.h"

#include <stdlib.h>
#include <string.h>

shark_trace *shark_trace_of_core;

void fill_leftovers(const shark_board *board, shark_board *out) {
    static uint8_t leftovers[2 * SHARK_MAX_CELLS];
    if (!leftovers[0]) {
        static const uint8_t contents[] = {1, 1, 1, 2, 3, 4, 5, 6, 0, 0, SHARK_MARK, UINT8_MAX};
        rng random = {0};
        for (size_t i = 0; i < sizeof leftovers; i++)
            leftovers[i] = contents[i ? rng_below(&random, sizeof contents) : 0];
    }
    size_t used = (size_t)board->side * board->side;
    size_t start = used + (size_t)shark_board_find_shark(board) * 7;
    for (size_t i = 1; i <= 4; i++)
        start = start * 11 + board->cells[used - i];
    out->side = board->side;
    memcpy(out->cells, board->cells, used);
    memcpy(out->cells + used, leftovers + start % SHARK_MAX_CELLS, SHARK_MAX_CELLS - used);
}

void ask_core(solver *core, const shark_board *input, bool once, answer *out) {
    /* Blocks of their own, so that ASan guards their ends. */
    static shark_board *board;
    if (!board &&
        !((board = malloc(sizeof *board)) && (shark_trace_of_core = malloc(sizeof(shark_trace)))))
        abort();
    shark_trace *trace = shark_trace_of_core;
    guard_before_call();

    /* The trace starts as nonsense, so that a core that leaves part of it unwritten cannot pass. */
    memset(trace, 0xFF, sizeof *trace);
    *board = *input;
    out->total = out->total_without_trace = core(board, trace);
    out->changed_board = memcmp(board, input, sizeof *board) != 0;
    out->trace = *trace;
    if (once)
        return;
    *board = *input;
    out->total_without_trace = core(board, NULL);
    out->changed_board |= memcmp(board, input, sizeof *board) != 0;
}
