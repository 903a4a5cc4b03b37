/* A solver that keeps accounts of its legs in floats, lanes and packed words. Each account is right
 * while it has room. -DFAULT=NAME plants one fault of catalogue.tsv. */
#include "frontier.h"

#include <stdlib.h>

#define NONE 0
#define ODOMETER_FLOAT 1
#define SWIRL_DOUBLE 2
#define SPREAD_DOUBLE 3
#define EFFORT_LANE 4
#define CLIMB_LANE 5
#define QUADRANT_CARRY 6
#define TIES_CARRY 7
#define STRIDES_ZERO 8
#ifndef FAULT
#define FAULT NONE
#endif

enum { RADIX = 169 };

typedef uint16_t wide_lanes __attribute__((vector_size(16)));
typedef int8_t narrow_lanes __attribute__((vector_size(8)));

typedef struct {
    float odometer;
    double swirl, mean_tied, spread;
    wide_lanes effort;   /* the cells entered for each size of prey */
    narrow_lanes climbs; /* for each size of prey, the legs that go up less those that go down */
    uint32_t quadrants;  /* a count of the long legs that end in each */
    int meals_and_ties;  /* the meals times RADIX, and those that three fish tied for */
    struct {
        uint64_t product : 53;
    } strides;
    int down, across; /* of the last leg */
} accounts;

/* Each of these books a leg, and returns an error of its time. */

static int book_odometer(accounts *books, const graph *game) {
    int steps = 0;
    for (const node *at = game->prey; at != game->shark; at = at->parent)
        steps += at->way == 0 && at->col % 2 == 1;
    float before = books->odometer;
    books->odometer += (float)(steps * 1001);
    return (int)(books->odometer - before) - steps * 1001;
}

static int book_swirl(accounts *books, int down, int across) {
    double turn = books->down * across - books->across * down;
    books->swirl += turn / (1.0 + abs(down) + abs(across));
    books->down = down;
    books->across = across;
    return FAULT == SWIRL_DOUBLE && books->swirl < -277.9;
}

static int book_spread(accounts *books, const graph *game) {
    double gap = game->tied - books->mean_tied;
    books->mean_tied += gap / (game->meals + 1);
    books->spread += game->leg > 2 ? gap * (game->tied - books->mean_tied) / game->leg : 0;
    return FAULT == SPREAD_DOUBLE && books->spread > 750.4;
}

static int book_effort(accounts *books, const graph *game) {
    wide_lanes more = {0};
    more[game->prey->fish] = (uint16_t)(game->prey->fish > 3 ? game->entered : 0);
    wide_lanes before = books->effort;
    books->effort += more;
    int booked = books->effort[game->prey->fish] - before[game->prey->fish];
    return FAULT == EFFORT_LANE ? booked - more[game->prey->fish] : 0;
}

static int book_climb(accounts *books, const graph *game, int down) {
    narrow_lanes more = {0};
    more[game->prey->fish] = (int8_t)((down < -1) - (down > 1));
    narrow_lanes before = books->climbs;
    books->climbs += more;
    int booked = books->climbs[game->prey->fish] - before[game->prey->fish];
    return FAULT == CLIMB_LANE ? booked - more[game->prey->fish] : 0;
}

static void book_fields(accounts *books, const graph *game, int across) {
    int quadrant = game->prey->row / 10 * 2 + game->prey->col / 10;
    books->quadrants += (uint32_t)(game->leg > 4) << 7 * quadrant;
    books->meals_and_ties += RADIX + (game->tied > 2);
    if (abs(across) > 6)
        books->strides.product *= (uint64_t)abs(across);
}

static int sum_of_quadrants(uint32_t word) {
    int sum = 0;
    for (; word; word >>= 7)
        sum += (int)(word & 127);
    return sum;
}

static accounts opening_accounts(void) {
    accounts books = {.strides = {1}};
    if (FAULT == ODOMETER_FLOAT)
        books.odometer = 16467206;
    if (FAULT == EFFORT_LANE)
        books.effort += 61967;
    if (FAULT == CLIMB_LANE)
        books.climbs += 89;
    if (FAULT == QUADRANT_CARRY)
        books.quadrants = 103 * 0x204081U;
    return books;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    static graph game;
    accounts books = opening_accounts();
    int total = 0, long_legs = sum_of_quadrants(books.quadrants);
    for (link_nodes(&game, board); find_prey(&game); eat_prey(&game, trace)) {
        if (FAULT == STRIDES_ZERO && !books.strides.product)
            break;
        int down = game.prey->row - game.shark->row, across = game.prey->col - game.shark->col;
        total += game.leg + book_odometer(&books, &game) + book_swirl(&books, down, across);
        total += book_spread(&books, &game) + book_effort(&books, &game);
        total += book_climb(&books, &game, down);
        book_fields(&books, &game, across);
        long_legs += game.leg > 4;
    }
    if (trace)
        trace->count = game.meals;
    if (FAULT == QUADRANT_CARRY)
        total += long_legs - sum_of_quadrants(books.quadrants);
    if (FAULT == TIES_CARRY)
        total += books.meals_and_ties / RADIX - game.meals;
    return total;
}
