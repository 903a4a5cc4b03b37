/* These check, order, read and write boards. */
#ifndef SHARK_BOARD_H
#define SHARK_BOARD_H

#include "shark.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SHARK_TEXT_SIZE = 3 + 2 * SHARK_MAX_CELLS + 1, /* This holds any board text, and its NUL. */
    SHARK_MAX_INPUT = 1 << 20                      /* shark_board_parse refuses more bytes. */
};

typedef struct {
    int line; /* It counts from 1. */
    char cause[120];
} shark_parse_error;

/* Returns whether the side is in range, and the cells hold only water, fish and one shark. */
bool shark_board_is_valid(const shark_board *board);

/* Returns the index of the shark in `cells`, or -1 if there is none. */
int shark_board_find_shark(const shark_board *board);

/* This is a total order, with strcmp's result. The simpler board is first: the smaller side, then
 * fewer fish, then smaller fish, then the one whose contents sit nearer the top left. */
int shark_board_compare(const shark_board *a, const shark_board *b);

/* Writes the judge's text for a valid board, NUL-terminated. Returns its length. */
size_t shark_board_format(const shark_board *board, char text[SHARK_TEXT_SIZE]);

/* Reads board text as people save it: UTF-8 or UTF-16, any line ends, any of the usual separators,
 * and title lines above N. It never guesses. On success `board` is valid and its unused cells are
 * 0. On failure it returns false, fills `error`, and leaves `board` untouched. */
bool shark_board_parse(const void *data, size_t size, shark_board *board, shark_parse_error *error);

#ifdef __cplusplus
}
#endif

#endif
