"""A right solution that stops at the first layer with a fish to eat."""
import sys

INFINITY = 1000


def find_prey(sea, start, size):
    seen, layer = {start}, [start]
    for steps in range(1, INFINITY):
        following = []
        for row, col in layer:
            for cell in ((row - 1, col), (row, col - 1),
                         (row, col + 1), (row + 1, col)):
                if cell not in seen and sea.get(cell, INFINITY) <= size:
                    seen.add(cell)
                    following.append(cell)
        layer = following
        edible = [cell for cell in layer if 0 < sea[cell] < size]
        if edible:
            return min(edible), steps
        if not layer:
            break
    return None


def main():
    n = int(sys.stdin.readline())
    sea = {(row, col): int(word) for row in range(n)
           for col, word in enumerate(sys.stdin.readline().split())}
    shark = max(sea, key=sea.get)
    sea[shark] = 0  # the mark
    size, eaten, total = 2, 0, 0
    while found := find_prey(sea, shark, size):
        shark, steps = found
        sea[shark] = 0
        total += steps
        eaten += 1
        if eaten == size:
            size, eaten = size + 1, 0
    print(total)


main()
