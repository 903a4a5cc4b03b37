/* Bytes to board. Stored artifacts depend on this mapping, so it never changes: docs/corpus.md
 * specifies it, and golden vectors pin it. */
#ifndef SHARK_DECODE_H
#define SHARK_DECODE_H

#include "shark_board.h"

/* Any bytes, or none, give a valid board. Board text gives the board that it spells. */
shark_board decode_board(const uint8_t *data, size_t size);

/* A 64-bit digest of a board, for file names and for telling boards apart. */
uint64_t board_digest(const shark_board *board);

#endif
