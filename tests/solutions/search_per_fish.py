"""Right, but with one search for each fish at each meal."""
from collections import deque


def distance(start, goal):
    steps = {start: 0}
    todo = deque([start])
    while todo:
        row, col = here = todo.popleft()
        if here == goal:
            return steps[here]
        for cell in ((row - 1, col), (row, col - 1),
                     (row, col + 1), (row + 1, col)):
            if cell in sea and cell not in steps and sea[cell] <= size:
                steps[cell] = steps[here] + 1
                todo.append(cell)
    return None


n = int(input())
sea = {(row, col): int(word) for row in range(n)
       for col, word in enumerate(input().split())}
shark = max(sea, key=sea.get)
sea[shark], size, eaten, total = 0, 2, 0, 0
while True:
    options = [(distance(shark, cell), cell)
               for cell in sea if 0 < sea[cell] < size]
    options = [option for option in options if option[0]]
    if not options:
        break
    leg, shark = min(options)
    sea[shark], total, eaten = 0, total + leg, eaten + 1
    if eaten == size:
        size, eaten = size + 1, 0
print(total)
