#pragma once

#include <optional>
#include <vector>

struct Prey {
    int cell;
    int distance;
};

std::optional<Prey> find_prey(const std::vector<int> &sea, int side, int shark, int size);
