/* A core with two arrays for the front. One byte for each cell is both its wall and its stamp. */
#include "shark.h"

#include <string.h>

enum { STRIDE = 32, GRID = STRIDE * (SHARK_MAX_SIDE + 2), NO_PREY = GRID };
enum { CLOSED = 255, LAST_STAMP = CLOSED - 1 };
enum { FRONT_SLOTS = 200 };

typedef struct {
    uint8_t fish[GRID];
    uint8_t stamps[GRID]; /* a cell may be entered if this is below the search's stamp */
    uint16_t by_size[SHARK_MAX_FISH + 1][SHARK_MAX_CELLS];
    uint16_t counts[SHARK_MAX_FISH + 1];
    uint8_t stamp;
} sea;

static void open_size(sea *water, int size) {
    for (int i = 0; i < water->counts[size]; i++)
        water->stamps[water->by_size[size][i]] = 0;
}

static int read_board(sea *water, const shark_board *board) {
    int shark = 0;
    memset(water->stamps, CLOSED, sizeof water->stamps);
    memset(water->counts, 0, sizeof water->counts);
    water->stamp = 0;
    for (int row = 0; row < board->side; row++)
        for (int col = 0; col < board->side; col++) {
            int cell = (row + 1) * STRIDE + col + 1;
            int fish = board->cells[row * board->side + col];
            if (fish == SHARK_MARK) {
                shark = cell;
                fish = 0;
            }
            water->fish[cell] = fish;
            water->by_size[fish][water->counts[fish]++] = cell;
        }
    for (int size = 0; size <= SHARK_START_SIZE; size++)
        open_size(water, size);
    return shark;
}

static uint8_t next_stamp(sea *water) {
    if (water->stamp == LAST_STAMP) {
        for (int cell = 0; cell < GRID; cell++)
            water->stamps[cell] = water->stamps[cell] == CLOSED ? CLOSED : 0;
        water->stamp = 0;
    }
    return ++water->stamp;
}

/* Returns the distance and the cell in one word. */
static uint32_t find_prey(sea *water, int from, int size) {
    static const int8_t steps[] = {-STRIDE, -1, 1, STRIDE};
    uint16_t fronts[2][FRONT_SLOTS];
    uint8_t stamp = next_stamp(water);
    water->stamps[from] = stamp;
    fronts[0][0] = from;
    int width = 1;
    for (uint32_t distance = 1; width > 0; distance++) {
        const uint16_t *front = fronts[(distance - 1) % 2];
        uint16_t *next = fronts[distance % 2];
        int added = 0;
        int best = NO_PREY;
        for (int i = 0; i < width; i++)
            for (int way = 0; way < 4; way++) {
                int cell = front[i] + steps[way];
                if (water->stamps[cell] >= stamp)
                    continue;
                water->stamps[cell] = stamp;
                next[added++] = cell;
                if ((uint8_t)(water->fish[cell] - 1) < size - 1 && cell < best)
                    best = cell;
            }
        if (best != NO_PREY)
            return distance << 10 | best;
        width = added;
    }
    return 0;
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    sea water;
    int shark = read_board(&water, board);
    int size = SHARK_START_SIZE;
    int edible = water.counts[1];
    int eaten = 0;
    int meals = 0;
    int total = 0;
    while (meals < edible) {
        uint32_t found = find_prey(&water, shark, size);
        if (!found)
            break;
        shark = (int)(found & 1023);
        int distance = (int)(found >> 10);
        water.fish[shark] = 0;
        total += distance;
        if (trace)
            trace->meals[meals] = (shark_meal){shark / STRIDE - 1, shark % STRIDE - 1, distance};
        meals++;
        if (++eaten == size && size <= SHARK_MAX_FISH) {
            edible += water.counts[size++];
            eaten = 0;
            if (size <= SHARK_MAX_FISH)
                open_size(&water, size);
        }
    }
    if (trace)
        trace->count = meals;
    return total;
}
