#include "search/search.h"

/* One input must stay well within an engine's timeout. */
enum { MOST_CALLS_AN_INPUT = 2048 };

/* The open board marks every cell. The full one visits a new cell in each of its searches, which is
 * the slack for a stamp that counts searches. One that counts calls has none. */
enum { SLACK = 100, BYTE = 1 << 8, WORD = 1 << 16 };

static const struct {
    int calls;
    uint8_t meals; /* The tiny board has this many. */
} runs[] = {{BYTE - 1, 0}, {BYTE - 2, 0}, {BYTE - SLACK, 1}, {(BYTE - SLACK) / 2, 1},
            {WORD - 1, 0}, {WORD - 2, 0}, {WORD - SLACK, 1}, {(WORD - SLACK) / 2, 1}};
enum { RUNS = sizeof runs / sizeof runs[0] };

static shark_board open_board(void) {
    return (shark_board){SHARK_MAX_SIDE, {SHARK_MARK, [SHARK_MAX_CELLS - 1] = 1}};
}

static shark_board full_board(void) {
    shark_board board = {SHARK_MAX_SIDE, {[SHARK_MAX_CELLS - 1] = SHARK_MARK}};
    memset(board.cells, 1, SHARK_MAX_CELLS - 1);
    return board;
}

static int inputs_of(int run) {
    return 2 + (runs[run].calls + MOST_CALLS_AN_INPUT - 1) / MOST_CALLS_AN_INPUT;
}

bool deterministic_proposal(int number, proposal *out) {
    /* Random boards come to these two in time. Starting with them shows at once which arrays any
     * large board fills. */
    if (number < 2) {
        *out = (proposal){number ? full_board() : open_board(), AT_RANDOM, EVERY_SITE};
        return true;
    }
    int turn = 0;
    for (number -= 2; turn < 2 * RUNS && number >= inputs_of(turn % RUNS); turn++)
        number -= inputs_of(turn % RUNS);
    if (turn == 2 * RUNS)
        return false;
    int run = turn % RUNS;
    *out = (proposal){number ? full_board() : open_board(), DERIVED, NO_SITE,
                      .without_trace = turn >= RUNS};
    if (number > 0 && number < inputs_of(run) - 1) {
        int left = runs[run].calls - (number - 1) * MOST_CALLS_AN_INPUT;
        out->board = (shark_board){SHARK_MIN_SIDE, {SHARK_MARK, runs[run].meals}};
        out->repeats = (left < MOST_CALLS_AN_INPUT ? left : MOST_CALLS_AN_INPUT) - 1;
    }
    return true;
}
