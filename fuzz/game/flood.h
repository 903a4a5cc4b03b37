/* A breadth-first search on bitboards: a whole layer a step. */
#ifndef SHARK_FLOOD_H
#define SHARK_FLOOD_H

#include "game/bitboard.h"

typedef struct {
    int depth; /* the last layer that holds a cell; layer 0 is the start */
    bool hit;  /* whether that layer holds a goal */
    int widths[SHARK_MAX_CELLS + 1];
    bitboard layers[SHARK_MAX_CELLS + 1];
} flood;

/* Spreads from `from` through `open`, until a layer holds one of `goals` or nothing is left. */
typedef void flood_function(flood *out, spot from, const bitboard *open, const bitboard *goals);

flood_function flood_portable;

/* The AVX2 version if this processor has it, and flood_portable if not. */
flood_function *flood_fastest(void);

/* Writes a shortest path to `to`, which lies in layer `distance`. path[0] is the start. */
void flood_path(const flood *search, spot to, int distance, spot path[]);

#endif
