#include "slips.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define IS(which) (planted == (which))

enum { UNSEEN = -1, NO_FISH = -1 };

static int n, sea[400], steps[400], visits[400];
static slip planted;
static int start, shark, size, eaten, meals, total;

static bool may_enter(int cell) {
    if (IS(PASSAGE_SKIPS_ROW_0) && cell < n && sea[cell] == 0)
        return false;
    if (IS(PASSAGE_SKIPS_LAST_COLUMN) && cell % n == n - 1 && sea[cell] == 0)
        return false;
    if (IS(PASSAGE_START_BLOCKS_ONCE) && cell == start && meals == 1)
        return false;
    if (IS(PASSAGE_EQUAL_BLOCKS_AFTER_GROWING) && sea[cell] == size && size > 2)
        return false;
    if (IS(PASSAGE_EATEN_BLOCKS_UNTIL_GROWING) && visits[cell] == size && cell != start)
        return false;
    if (IS(PASSAGE_CROSSES_6) && sea[cell] == 6)
        return true;
    return sea[cell] <= size + (IS(PASSAGE_CROSSES_WHEN_HUNGRY) && eaten == size - 1);
}

static bool wins_tie(int cell, int best) {
    if (IS(TIE_SUM_KEY))
        return cell / n + cell % n < best / n + best % n;
    if (IS(TIE_EITHER_BETTER))
        return cell / n < best / n || cell % n < best % n;
    if (IS(TIE_KEY_TIMES_10))
        return cell / n * 10 + cell % n < best / n * 10 + best % n;
    if (IS(TIE_BIGGEST_FISH) && sea[cell] != sea[best])
        return sea[cell] > sea[best];
    if (IS(TIE_OWN_ROW_FIRST) && (cell / n == shark / n) != (best / n == shark / n))
        return cell / n == shark / n;
    if (IS(TIE_FIRST_MET_AFTER_GROWING) && size > 2)
        return false;
    return cell < best;
}

static bool wins(int cell, int best) {
    if (IS(CHOICE_ROW_BEFORE_DISTANCE) && cell / n < best / n && steps[cell] == steps[best] + 1)
        return true;
    if (IS(CHOICE_ANY_HIGHER) && cell / n < best / n)
        return true;
    if (IS(CHOICE_DISTANCE_MOD_8))
        return steps[cell] % 8 * 400 + cell < steps[best] % 8 * 400 + best;
    if (IS(CHOICE_BIGGEST_FIRST) && sea[cell] != sea[best])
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
            if (sea[*to] == 0 || sea[*to] >= size || (IS(TIE_THREE_CANDIDATES) && ++met > 3))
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
    if (IS(DISTANCE_STRAIGHT_AFTER_GROWING) && size > 2)
        return straight_line_to(prey);
    if (IS(DISTANCE_STRAIGHT_IN_A_ROW) && prey / n == shark / n)
        return straight_line_to(prey);
    return steps[prey] + (IS(DISTANCE_LONG_LEGS_LONGER) && steps[prey] > 6) -
           (IS(DISTANCE_FIRST_LEG_SHORT) && meals == 0 && steps[prey] > 3);
}

static bool stops_before(int prey) {
    return (IS(END_LEG_OF_2N) && steps[prey] >= 2 * n - 1 && meals > 0) ||
           (IS(END_AFTER_N_MEALS) && meals == n * n / 2) || (IS(END_AT_SIZE_7) && size == 7) ||
           (IS(END_CELL_0_IS_NO_FISH) && prey == 0) || (IS(END_TIME_OF_N_SQUARED) && total > n * n);
}

static void grow(void) {
    int needed = size;
    if (IS(GROWTH_NEEDS_AT_MOST_3) && size > 3)
        needed = 3;
    if (IS(GROWTH_LATE_AT_SIZE_3) && size == 3)
        needed = 4;
    if (IS(GROWTH_IGNORES_ADJACENT) && steps[shark] == 1 && size > 2)
        return;
    if (++eaten >= needed) {
        size++;
        eaten = IS(GROWTH_RESTARTS_AT_1);
    }
}

int solve_with_slip(slip which, const shark_board *board) {
    planted = which;
    n = board->side;
    assert(n > 1);
    size = 2;
    eaten = meals = total = 0;
    memset(visits, 0, sizeof visits);
    for (int cell = 0; cell < n * n; cell++) {
        sea[cell] = board->cells[cell];
        if (sea[cell] == 9)
            start = cell;
    }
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
    return total;
}
