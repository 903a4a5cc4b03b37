/* A right solution until SLIP names one of its slips. None is in the catalogue of mistakes, and
 * each name starts with the rule that it breaks. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SLIP "none"
#define IS(name) (strcmp(SLIP, name) == 0)

enum { UNSEEN = -1, NO_FISH = -1 };

static int n, sea[400], steps[400], visits[400];
static int start, shark, size = 2, eaten, meals, total;

static bool may_enter(int cell) {
    if (IS("passage-skips-row-0") && cell < n && sea[cell] == 0)
        return false;
    if (IS("passage-skips-last-column") && cell % n == n - 1 && sea[cell] == 0)
        return false;
    if (IS("passage-start-blocks-once") && cell == start && meals == 1)
        return false;
    if (IS("passage-equal-blocks-after-growing") && sea[cell] == size && size > 2)
        return false;
    if (IS("passage-eaten-blocks-until-growing") && visits[cell] == size && cell != start)
        return false;
    if (IS("passage-crosses-6") && sea[cell] == 6)
        return true;
    return sea[cell] <= size + (IS("passage-crosses-when-hungry") && eaten == size - 1);
}

static bool wins_tie(int cell, int best) {
    if (IS("tie-sum-key"))
        return cell / n + cell % n < best / n + best % n;
    if (IS("tie-either-better"))
        return cell / n < best / n || cell % n < best % n;
    if (IS("tie-key-times-10"))
        return cell / n * 10 + cell % n < best / n * 10 + best % n;
    if (IS("tie-biggest-fish") && sea[cell] != sea[best])
        return sea[cell] > sea[best];
    if (IS("tie-own-row-first") && (cell / n == shark / n) != (best / n == shark / n))
        return cell / n == shark / n;
    if (IS("tie-first-met-after-growing") && size > 2)
        return false;
    return cell < best;
}

static bool wins(int cell, int best) {
    if (IS("choice-row-before-distance") && cell / n < best / n && steps[cell] == steps[best] + 1)
        return true;
    if (IS("choice-any-higher") && cell / n < best / n)
        return true;
    if (IS("choice-distance-mod-8"))
        return steps[cell] % 8 * 400 + cell < steps[best] % 8 * 400 + best;
    if (IS("choice-biggest-first") && sea[cell] != sea[best])
        return sea[cell] > sea[best];
    return steps[cell] == steps[best] && wins_tie(cell, best);
}

static int find_prey(void) {
    int queue[400] = {shark}, queued = 1, best = NO_FISH, met = 0;
    memset(steps, UNSEEN, sizeof steps);
    steps[shark] = 0;
    for (int head = 0; head < queued; head++) {
        int from = queue[head], column = from % n;
        const int around[] = {from - n, column ? from - 1 : -1, column < n - 1 ? from + 1 : -1,
                              from + n};
        for (const int *to = around; to < around + 4; to++) {
            if (*to < 0 || *to >= n * n || steps[*to] != UNSEEN || !may_enter(*to))
                continue;
            steps[*to] = steps[from] + 1;
            queue[queued++] = *to;
            if (sea[*to] == 0 || sea[*to] >= size || (IS("tie-three-candidates") && ++met > 3))
                continue;
            if (best == NO_FISH || wins(*to, best))
                best = *to;
        }
    }
    return best;
}

static int straight_line_to(int cell) {
    return abs(cell / n - shark / n) + abs(cell % n - shark % n);
}

static int cost_of(int prey) {
    if (IS("distance-straight-after-growing") && size > 2)
        return straight_line_to(prey);
    if (IS("distance-straight-in-a-row") && prey / n == shark / n)
        return straight_line_to(prey);
    return steps[prey] + (IS("distance-long-legs-longer") && steps[prey] > 6) -
           (IS("distance-first-leg-short") && meals == 0 && steps[prey] > 3);
}

static bool stops_before(int prey) {
    return (IS("end-leg-of-2n") && steps[prey] >= 2 * n - 1 && meals > 0) ||
           (IS("end-after-n-meals") && meals == n * n / 2) || (IS("end-at-size-7") && size == 7) ||
           (IS("end-cell-0-is-no-fish") && prey == 0) ||
           (IS("end-time-of-n-squared") && total > n * n);
}

static void grow(void) {
    int needed = size;
    if (IS("growth-needs-at-most-3") && size > 3)
        needed = 3;
    if (IS("growth-late-at-size-3") && size == 3)
        needed = 4;
    if (IS("growth-ignores-adjacent") && steps[shark] == 1 && size > 2)
        return;
    if (++eaten >= needed) {
        size++;
        eaten = IS("growth-restarts-at-1");
    }
}

int main(void) {
    if (scanf("%d", &n) != 1)
        return 1;
    for (int cell = 0; cell < n * n; cell++)
        if (scanf("%d", &sea[cell]) == 1 && sea[cell] == 9)
            start = cell;
    shark = start;
    sea[shark] = 0;
    for (int prey = find_prey(); prey != NO_FISH && !stops_before(prey); prey = find_prey()) {
        total += cost_of(prey);
        shark = prey;
        sea[shark] = 0;
        visits[shark] = size;
        meals++;
        grow();
    }
    printf("%d\n", total);
    return 0;
}
