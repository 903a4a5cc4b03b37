// A right solution in the usual style. The hunt tests plant mistakes in copies of it.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <queue>
#include <tuple>

using namespace std;

int n, sea[20][20], steps[20][20];
int shark_row, shark_col, body = 2, eaten, elapsed;

static void search() {
    static const int down[] = {-1, 0, 0, 1}, right[] = {0, -1, 1, 0};
    fill(&steps[0][0], &steps[19][19] + 1, -1);
    queue<pair<int, int>> todo;
    todo.emplace(shark_row, shark_col);
    steps[shark_row][shark_col] = 0;
    for (; !todo.empty(); todo.pop()) {
        for (int way = 0; way < 4; way++) {
            int row = todo.front().first + down[way], col = todo.front().second + right[way];
            if (row < 0 || row >= n || col < 0 || col >= n || steps[row][col] >= 0)
                continue;
            if (sea[row][col] > body)
                continue;
            steps[row][col] = steps[todo.front().first][todo.front().second] + 1;
            todo.emplace(row, col);
        }
    }
}

static bool eat() {
    const int infinity = 1000;
    tuple<int, int, int> best(infinity, 0, 0);
    search();
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++)
            if (sea[row][col] > 0 && sea[row][col] < body && steps[row][col] > 0)
                best = min(best, make_tuple(steps[row][col], row, col));
    if (get<0>(best) == infinity)
        return false;
    tie(ignore, shark_row, shark_col) = best;
    elapsed += steps[shark_row][shark_col];
    sea[shark_row][shark_col] = 0;
    if (++eaten == body) {
        body++;
        eaten = 0;
    }
    return true;
}

int main() {
    if (scanf("%d", &n) != 1)
        return 1;
    for (int cell = 0; cell < n * n; cell++) {
        if (scanf("%d", &sea[cell / n][cell % n]) == 1 && sea[cell / n][cell % n] == 9) {
            shark_row = cell / n;
            shark_col = cell % n;
        }
    }
    sea[shark_row][shark_col] = 0; // the mark
    while (eat())
        continue;
    printf("%d\n", elapsed);
    return 0;
}
