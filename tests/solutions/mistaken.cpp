// A solution for name-mistake, with the mistake that its argument names. It scans a grid of
// distances, where the others list what their searches meet.
#include <cstdlib>
#include <deque>
#include <iostream>
#include <set>
#include <string>
#include <string_view>
#include <tuple>

using namespace std;

string_view mistake;
bool hangs;

int n, sea[22][22], steps[22][22], met[22][22];
int y, x, body, eaten, total;

static bool is_edible(int fish) {
    return fish > 0 && fish < body + (mistake == "equal-eaten") &&
           !(fish == 9 && mistake == "mark-is-wall");
}

static bool can_enter(int r, int c) {
    int border = mistake != "wall-is-20";
    if (min(r, c) < border || max(r, c) > n + 1 - border)
        return false;
    if (sea[r][c] == 9)
        return mistake == "mark-is-food";
    return sea[r][c] < body + (mistake != "equal-blocks") || mistake == "walls-ignored";
}

static int key_of(int r, int c) {
    return mistake == "joined-digits-key" ? (r - 1) * (c > 10 ? 100 : 10) + c - 1 + (r == 1) * 9999
                                          : r * 22 + c;
}

// Returns the distance of the last cell.
static int search() {
    fill(&steps[0][0], &steps[21][21] + 1, 0);
    deque<pair<int, int>> todo = {{y, x}};
    set<int> seen = {key_of(y, x)};
    int last = 0;
    for (bool done = false; !todo.empty() && !done;) {
        auto [r, c] = mistake == "not-shortest" ? todo.back() : todo.front();
        mistake == "not-shortest" ? todo.pop_back() : todo.pop_front();
        last = steps[r][c];
        for (auto [nr, nc] : {pair{r, c + 1}, {r + 1, c}, {r, c - 1}, {r - 1, c}}) {
            if (!can_enter(nr, nc) || !seen.insert(key_of(nr, nc)).second)
                continue;
            steps[nr][nc] = last + 1;
            met[nr][nc] = static_cast<int>(seen.size());
            todo.emplace_back(nr, nc);
            done |= mistake == "layer-cut-short" && is_edible(sea[nr][nc]);
        }
    }
    return last;
}

static bool is_better(int r, int c, int best_r, int best_c) {
    auto rank = [](int r, int c) -> tuple<int, int> {
        int d = steps[r][c], straight = abs(r - y) + abs(c - x);
        return mistake == "tie-last"            ? tuple{d, -r * 22 - c}
               : mistake == "tie-first-met"     ? tuple{d, met[r][c]}
               : mistake == "tie-column-first"  ? tuple{d, c}
               : mistake == "tie-row-only"      ? tuple{d, r * 999 + met[r][c]}
               : mistake == "tie-smallest-fish" ? tuple{d, sea[r][c]}
               : mistake == "manhattan-choice"  ? tuple{straight, 0}
               : mistake == "manhattan-tie"     ? tuple{d, straight}
               : mistake == "smallest-first"    ? tuple{sea[r][c], d}
                                                : tuple{d, 0};
    };
    return rank(r, c) < rank(best_r, best_c);
}

// Returns false when the game is over.
static bool eat() {
    [[maybe_unused]] int last = search();
    int best_r = -1, best_c = -1, waiting = 0;
    for (int turn = 0; turn < 500; turn++) {
        for (int r = 0; r <= n + 1; r++) {
            for (int c = 0; c <= n + 1; c++) {
                bool in_order = mistake == "tie-needs-row-and-column";
                if (!is_edible(sea[r][c]) || turn != (in_order ? met[r][c] : 0))
                    continue;
                waiting++;
                if (!steps[r][c] && mistake == "unreachable-lost")
                    sea[r][c] = 0;
                if (steps[r][c] && (steps[r][c] < n * n / 2 || mistake != "infinity") &&
                    (best_r < 0 || is_better(r, c, best_r, best_c) ||
                     (in_order && steps[r][c] == steps[best_r][best_c] && r <= best_r &&
                      c <= best_c)))
                    tie(best_r, best_c) = pair{r, c};
            }
        }
        if (mistake != "tie-needs-row-and-column")
            break;
    }
    if (best_r < 0) {
        total += mistake == "unreachable-cost" ? last : 0;
        hangs = waiting && mistake == "unreachable-hang";
        return false;
    }
    total +=
        mistake == "manhattan-cost" ? abs(best_r - y) + abs(best_c - x) : steps[best_r][best_c];
    sea[y = best_r][x = best_c] = 0;
    if (++eaten == (mistake == "growth-miscounted" ? 2 : body)) {
        body += body < 5 || mistake != "growth-capped";
        eaten = mistake == "growth-carried" ? eaten : 0;
    }
    return true;
}

static void play() {
    body = 2;
    eaten = total = 0;
    hangs = false;
    fill(&sea[0][0], &sea[21][21] + 1, mistake == "wall-is-20" ? 20 : 99);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++)
            if (cin >> sea[r][c] && sea[r][c] == 9)
                tie(y, x) = pair{r, c};
    sea[y][x] = mistake == "mark-is-wall" || mistake == "mark-is-food" ? 9 : 0;
    if (x > 1 || mistake != "column-zero")
        while ((total < 400 || mistake != "time-limit") && eat())
            continue;
    cout << (hangs ? "never" : to_string(total)) << endl;
}

int main(int, char **arguments) {
    mistake = arguments[1];
    while (cin >> n)
        play();
}
