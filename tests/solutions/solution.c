/* A right solution that relaxes distances until they settle. */
#include <stdio.h>

enum { FAR = 1000 };

static int n, sea[400], steps[400];

static int relax(int cell, int from, int size) {
    if (sea[cell] > size || steps[from] + 1 >= steps[cell])
        return 0;
    steps[cell] = steps[from] + 1;
    return 1;
}

static int find_prey(int shark, int size) {
    for (int cell = 0; cell < n * n; cell++)
        steps[cell] = cell == shark ? 0 : FAR;
    for (int changed = 1; changed;) {
        changed = 0;
        for (int cell = 0; cell < n * n; cell++) {
            if (cell % n > 0)
                changed |= relax(cell, cell - 1, size) | relax(cell - 1, cell, size);
            if (cell >= n)
                changed |= relax(cell, cell - n, size) | relax(cell - n, cell, size);
        }
    }
    int prey = -1;
    for (int cell = 0; cell < n * n; cell++)
        if (sea[cell] > 0 && sea[cell] < size && steps[cell] < (prey < 0 ? FAR : steps[prey]))
            prey = cell;
    return prey;
}

int main(void) {
    int shark = 0, size = 2, eaten = 0, total = 0;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int cell = 0; cell < n * n; cell++)
        if (scanf("%d", &sea[cell]) == 1 && sea[cell] == 9)
            shark = cell;
    for (sea[shark] = 0; (shark = find_prey(shark, size)) >= 0; sea[shark] = 0) {
        total += steps[shark];
        if (++eaten == size) {
            size++;
            eaten = 0;
        }
    }
    printf("%d\n", total);
    return 0;
}
