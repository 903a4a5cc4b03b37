// The other half of the core in docs/your-core.md.
#include "search.h"

#include <algorithm>
#include <shark.h>

int shark_solve(const shark_board *board, shark_trace *trace) {
    int side = board->side;
    std::vector<int> sea(board->cells, board->cells + side * side);
    int shark = static_cast<int>(std::find(sea.begin(), sea.end(), 9) - sea.begin());
    int size = 2, eaten = 0, meals = 0, total = 0;
    sea[shark] = 0;
    while (auto prey = find_prey(sea, side, shark, size)) {
        shark = prey->cell;
        sea[shark] = 0;
        total += prey->distance;
        if (trace)
            trace->meals[meals] = {static_cast<uint8_t>(shark / side),
                                   static_cast<uint8_t>(shark % side),
                                   static_cast<uint16_t>(prey->distance)};
        meals++;
        if (++eaten == size) {
            size++;
            eaten = 0;
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
