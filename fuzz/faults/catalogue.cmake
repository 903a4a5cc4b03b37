# Realistic faults, each planted in a copy of core/solve.c at build time: see fault() in
# cmake/Cores.cmake. The kind is what the committed corpus must show; a `mismatch` has to show in
# the total, since that is all an outside program prints.

set(choose "return edible && cell < best ? cell : best;")
set(blocked "if (fish > size || water->seen[cell] == water->stamp)")
set(edible "bool edible = fish != 0 && fish < size;")
set(searching "while (best == NO_PREY && queue.head != queue.tail) {")
set(found "return (prey){best, distance};")
set(distance "int distance = 0;")
set(ring_size "enum { RING_SLOTS = 512 };\n_Static_assert((int)RING_SLOTS > (int)SHARK_MAX_CELLS,")
set(game_over "if (next.cell == NO_PREY)")
set(absolute "#include <stdlib.h>\n#include <string.h>")
set(manhattan "abs(best / STRIDE - from / STRIDE) + abs(best % STRIDE - from % STRIDE)")

# The rules, misread.
fault(tie-last mismatch "a tie goes to the bottom right"
  "${choose}" "return edible && (best == NO_PREY || cell > best) ? cell : best;")
fault(tie-first-met mismatch "eats the first fish that the search meets"
  "${choose}" "return edible && best == NO_PREY ? cell : best;")
fault(tie-column-first mismatch "compares columns before rows"
  "${choose}" "return edible && (best == NO_PREY || cell % STRIDE * GRID + cell <
      best % STRIDE * GRID + best) ? cell : best;")
fault(tie-row-only mismatch "compares rows and never columns"
  "${choose}" "return edible && cell / STRIDE < best / STRIDE ? cell : best;")
fault(tie-smallest-fish mismatch "a tie goes to the smallest fish"
  "${choose}" "return edible && (best == NO_PREY || fish * GRID + cell <
      water->fish[best] * GRID + best) ? cell : best;")
fault(manhattan-cost mismatch "counts the Manhattan distance as the time"
  "#include <string.h>" "${absolute}" "${found}" "return (prey){best, ${manhattan}};")
fault(equal-blocks mismatch "cannot pass a fish of its own size"
  "${blocked}" "if (fish >= size || water->seen[cell] == water->stamp)")
fault(equal-eaten mismatch "eats a fish of its own size"
  "${edible}" "bool edible = fish != 0 && fish <= size;")
fault(growth-carried mismatch "does not restart the count after growing"
  "size++;\n            eaten = 0;" "size++;")
fault(growth-capped mismatch "stops growing at size 6"
  "if (++eaten == size) {" "if (++eaten == size && size < SHARK_MAX_FISH) {")
fault(mark-is-wall mismatch "leaves the 9 on the board, as a wall"
  "water->fish[shark] = 0;\n    return shark;" "water->fish[shark] = WALL;\n    return shark;")
fault(mark-is-food mismatch "swims through the 9, and eats it at size 10"
  "water->fish[shark] = 0;\n    return shark;" "return shark;"
  "${blocked}" "if ((fish > size && fish != SHARK_MARK) || water->seen[cell] == water->stamp)"
  "if (trace)\n            trace->meals" "if (trace && meals < SHARK_MAX_CELLS - 1)\n trace->meals")
fault(column-zero mismatch "takes a shark in column 0 for no shark"
  "prey next = find_prey(&water, shark, size);"
  "prey next = find_prey(&water, shark, size);\n if (meals == 0 && shark % STRIDE == 1) break;")
fault(unreachable-cost mismatch "charges for a search that finds nothing"
  "${game_over}" "if (next.cell == NO_PREY && (total += next.distance - 1) >= 0)")
fault(layer-cut-short mismatch "stops within the layer, at the first cell beside a fish"
  "queue.head != layer_end;" "queue.head != layer_end && best == NO_PREY;")
fault(wall-is-20 mismatch "the border is a fish of size 20"
  "WALL = UINT8_MAX" "WALL = 20"
  "${blocked}" "if (cell < STRIDE || cell >= GRID - STRIDE || fish > size ||
      water->seen[cell] == water->stamp)"
  "${edible}" "bool edible = fish != 0 && fish < size && fish != WALL;")

# Limits that look safe.
fault(infinity-50 mismatch "infinity is 50"
  "${found}" "return (prey){distance < 50 ? best : NO_PREY, distance};")
fault(infinity-99 mismatch "infinity is 99"
  "${found}" "return (prey){distance < 99 ? best : NO_PREY, distance};")
fault(infinity-half-board mismatch "no leg can be longer than half the cells, and one row"
  "${searching}" "while (best == NO_PREY && queue.head != queue.tail &&
      distance < SHARK_MAX_CELLS / 2 + SHARK_MAX_SIDE) {")
fault(time-limit-1000 mismatch "the main loop gives up at time 1,000"
  "for (;;) {" "while (total < 1000) {")

# Narrow types and packed keys.
fault(distance-int8 mismatch "the distance is a signed byte"
  "    int distance;\n} prey;" "    int8_t distance;\n} prey;")
fault(total-uint8 mismatch "the total is a byte" "int total = 0;" "uint8_t total = 0;")
fault(total-10-bits mismatch "the total is a 10-bit field"
  "return total;" "struct { unsigned total : 10; } packed = {total};\n return packed.total;")
fault(queue-uint8 mismatch "the queue holds cells as bytes"
  "uint16_t slots[RING_SLOTS];" "uint8_t slots[RING_SLOTS];"
  "int cell = pop(&queue);" "int cell = pop(&queue);\n if (cell < STRIDE) continue;")
fault(key-16-bits mismatch "distance and cell are packed into 16 bits"
  "${found}" "uint16_t key = (uint16_t)(distance * GRID + best);
    return best == NO_PREY ? (prey){best, distance} : (prey){best, key / GRID};")
fault(key-row-times-16 mismatch "the tie key is row * 16 + column"
  "${choose}" "return edible && cell / STRIDE * 16 + cell % STRIDE <
      best / STRIDE * 16 + best % STRIDE ? cell : best;")
fault(size-4-bits mismatch "the size is kept in four bits"
  "size++;" "size = (size + 1) % 16;")

# Stamps.
fault(stamp-uint8 mismatch "the search stamp is a byte, and comes round again"
  "typedef uint16_t search_stamp;" "typedef uint8_t search_stamp;")
fault(stamp-shared mismatch "two cells share a visited mark"
  "${blocked}" "if (fish > size || water->seen[cell % SHARK_MAX_CELLS] == water->stamp)"
  "water->seen[cell] = water->stamp;" "water->seen[cell % SHARK_MAX_CELLS] = water->stamp;"
  "water->seen[from] =" "water->seen[from % SHARK_MAX_CELLS] =")

# Small buffers.
fault(ring-64 mismatch "the ring has 64 slots"
  "${ring_size}" "enum { RING_SLOTS = 64 };\n_Static_assert(1,")
fault(ring-drops-at-48 mismatch "a ring of 48 drops a cell when it is full"
  "queue->slots[queue->tail++" "if (queue->tail - queue->head < 48)\n queue->slots[queue->tail++")

# Memory errors, most of which leave the answer right.
fault(grid-short crash "the grid lacks its last row of walls"
  "search_stamp seen[GRID];" "search_stamp seen[GRID - STRIDE];"
  "${blocked}" "if (water->seen[cell] == water->stamp || fish > size)")
fault(count-by-size crash "counts meals in an array that has no slot for size 6"
  "int meals = 0;" "int meals = 0;\n volatile int by_size[SHARK_MAX_FISH] = {0};"
  "water.fish[shark] = 0;" "by_size[water.fish[shark]]++;\n water.fish[shark] = 0;")
fault(trace-one-ahead crash "clears the trace's next meal, even after the 399th"
  "meals++;" "meals++;\n if (trace) trace->meals[meals].distance = 0;")
fault(tied-list-32 crash "lists the tied fish in 32 slots"
  "    search_stamp stamp;" "    search_stamp stamp;\n    int tied[32], ties;"
  "${distance}" "${distance}\n water->ties = 0;"
  "${choose}" "if (edible) water->tied[water->ties++] = cell;\n ${choose}")
fault(layer-starts-128 crash "notes where each layer starts, in 128 slots"
  "${distance}" "${distance}\n volatile unsigned starts[128];"
  "distance++;" "starts[distance++] = queue.head;")

# Hangs.
fault(unreachable-hang hang "searches again for as long as a fish of size 1 is left"
  "${game_over}" "if (next.cell == NO_PREY && memchr(water.fish, 1, sizeof water.fish))
      continue;\n ${game_over}")
fault(retrace-int8-hang hang "walks back along the leg with a signed byte"
  "total += next.distance;"
  "for (volatile int8_t step = 0; step != next.distance; step = (int8_t)(step + 1))
      continue;\n total += next.distance;")
