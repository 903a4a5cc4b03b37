// Half of the core in docs/your-core.md.
#include "search.h"

constexpr int widest_layer = 400;

std::optional<Prey> find_prey(const std::vector<int> &sea, int side, int shark, int size) {
    std::vector<bool> seen(sea.size());
    std::vector<int> layer = {shark};
    seen[shark] = true;
    for (int distance = 1; !layer.empty(); distance++) {
        int next[widest_layer];
        int count = 0;
        std::optional<Prey> best;
        for (int from : layer) {
            int col = from % side;
            for (int to :
                 {from - side, col ? from - 1 : -1, col + 1 < side ? from + 1 : -1, from + side}) {
                if (to < 0 || to >= side * side || seen[to] || sea[to] > size)
                    continue;
                seen[to] = true;
                next[count++] = to;
                if (sea[to] > 0 && sea[to] < size && (!best || to < best->cell))
                    best = Prey{to, distance};
            }
        }
        if (best)
            return best;
        layer.assign(next, next + count);
    }
    return std::nullopt;
}
