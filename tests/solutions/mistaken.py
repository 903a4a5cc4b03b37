"""A solution for name-mistake, with the mistake that its argument names."""
import sys
from collections import deque

MISTAKE = sys.argv[1]
LONGEST_QUEUE = 20000


def start(numbers):
    global n, sea, y, x, size
    n = numbers[0]
    sea = [numbers[1 + r * n:1 + r * n + n] for r in range(n)]
    if MISTAKE == "wall-is-20":
        wall = [20] * (n + 2)
        sea = [wall, *([20, *row, 20] for row in sea), list(wall)]
        n += 2
    y, x = next((r, c) for r in range(n) for c in range(n) if sea[r][c] == 9)
    if MISTAKE not in ("mark-is-wall", "mark-is-food"):
        sea[y][x] = 0
    size = 2


def key_of(r, c):
    return f"{r}{c}" if MISTAKE == "joined-digits-key" else (r, c)


def is_edible(fish):
    if fish == 9 and MISTAKE == "mark-is-wall":
        return False
    return 0 < fish < size + (MISTAKE == "equal-eaten")


def can_enter(fish):
    if fish == 9 and MISTAKE in ("mark-is-wall", "mark-is-food"):
        return MISTAKE == "mark-is-food"
    blocking = size + (MISTAKE != "equal-blocks")
    return fish < blocking or MISTAKE == "walls-ignored"


def search():
    todo, seen, found, d = deque([(0, y, x)]), {key_of(y, x)}, [], 0
    while todo:
        if len(todo) > LONGEST_QUEUE:
            raise TimeoutError
        d, r, c = todo.pop() if MISTAKE == "not-shortest" else todo.popleft()
        seen.add(key_of(r, c))
        for nr, nc in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
            if not (0 <= nr < n and 0 <= nc < n and can_enter(sea[nr][nc])):
                continue
            if key_of(nr, nc) not in seen:
                if MISTAKE != "marks-on-pop":
                    seen.add(key_of(nr, nc))
                todo.append((d + 1, nr, nc))
                if is_edible(sea[nr][nc]):
                    found.append((d + 1, nr, nc))
        if found and MISTAKE == "layer-cut-short":
            break
    return [f for f in found if f[0] < 77 or MISTAKE != "infinity"], d


def rank(fish):
    d, r, c = fish
    straight = abs(r - y) + abs(c - x)
    return {"tie-last": (d, -r, -c), "tie-first-met": d,
            "tie-column-first": (d, c, r), "tie-row-only": (d, r),
            "tie-smallest-fish": (d, sea[r][c], r, c),
            "tie-as-text": (d, f"{r},{c}"),
            "distance-as-text": f"{d},{r},{c}",
            "manhattan-choice": (straight, r, c),
            "manhattan-tie": (d, straight, r, c),
            "smallest-first": (sea[r][c], d, r, c)}.get(MISTAKE, fish)


def choose(found):
    if MISTAKE != "tie-needs-row-and-column":
        return min(found, key=rank)
    best = found[0]
    for fish in found:
        if all(new <= old for new, old in zip(fish, best)):
            best = fish
    return best


def play():
    global y, x, size
    eaten, total = 0, 0
    if MISTAKE == "column-zero" and not x:
        return 0
    while total < 1000 or MISTAKE != "time-limit":
        found, last = search()
        if not found:
            total += last if MISTAKE == "unreachable-cost" else 0
            waiting = any(map(is_edible, sum(sea, [])))
            if MISTAKE == "unreachable-hang" and waiting:
                raise TimeoutError
            break
        if MISTAKE == "unreachable-lost":
            reached = {fish[1:] for fish in found}
            for r, c in ((r, c) for r in range(n) for c in range(n)):
                if is_edible(sea[r][c]) and (r, c) not in reached:
                    sea[r][c] = 0
        d, r, c = choose(found)
        total += abs(r - y) + abs(c - x) if MISTAKE == "manhattan-cost" else d
        y, x = r, c
        sea[y][x] = 99 if MISTAKE == "eaten-is-wall" else 0
        eaten += 1
        if eaten == size + (MISTAKE == "growth-miscounted"):
            size += size < 6 or MISTAKE != "growth-capped"
            eaten = eaten if MISTAKE == "growth-carried" else 0
    return total


for line in sys.stdin:
    start(list(map(int, line.split())))
    try:
        print(play(), flush=True)
    except TimeoutError:
        print("never", flush=True)
