/* This header has the Baby Shark puzzle's limits and types, and the solver under test.
 *
 * This folder is the library that a program would link: the board, its text form (shark_board.h),
 * and a solver that is built for speed. It needs libc alone, and no heap. */
#ifndef SHARK_H
#define SHARK_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SHARK_MAX_SIDE = 20, SHARK_MAX_CELLS = SHARK_MAX_SIDE * SHARK_MAX_SIDE };
enum { SHARK_MIN_SIDE = 2, SHARK_MAX_FISH = 6, SHARK_MARK = 9, SHARK_START_SIZE = 2 };

/* cells[row * side + col] is 0 (empty), the size of a fish, or SHARK_MARK for the one shark. Cells
 * past side * side hold anything, and a solver must not depend on them: the harness fills them with
 * garbage. */
typedef struct {
    uint8_t side;
    uint8_t cells[SHARK_MAX_CELLS];
} shark_board;

/* A meal says where a fish was eaten, counted from 0, and the length of the leg that led there. */
typedef struct {
    uint8_t row, col;
    uint16_t distance;
} shark_meal;

typedef struct {
    int count;
    shark_meal meals[SHARK_MAX_CELLS - 1];
} shark_trace;

/* Returns the total time and, unless `trace` is NULL, writes every meal to it. The board must be
 * valid (see shark_board_is_valid). Uses no heap and no global state. */
int shark_solve(const shark_board *board, shark_trace *trace);

#ifdef __cplusplus
}
#endif

#endif
