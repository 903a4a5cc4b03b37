/* A search with two linked lists and parent pointers, which ledger.c and lookups.c share. */
#include "shark.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct node {
    struct node *beside[4], *next, *parent;
    int row, col, fish, way, search;
} node;

typedef struct {
    node nodes[SHARK_MAX_CELLS];
    node *shark, *prey;
    int side, size, eaten, meals;
    int leg, tied, entered; /* of the last search */
} graph;

static inline void link_nodes(graph *game, const shark_board *board) {
    int side = board->side;
    for (int cell = 0; cell < side * side; cell++) {
        node *at = &game->nodes[cell];
        int row = cell / side, col = cell % side;
        *at = (node){.row = row, .col = col, .fish = board->cells[cell] % SHARK_MARK};
        at->beside[0] = row > 0 ? at - side : NULL;
        at->beside[1] = col + 1 < side ? at + 1 : NULL;
        at->beside[2] = row + 1 < side ? at + side : NULL;
        at->beside[3] = col > 0 ? at - 1 : NULL;
        if (board->cells[cell] == SHARK_MARK)
            game->shark = at;
    }
    game->side = side;
    game->size = SHARK_START_SIZE;
    game->eaten = 0;
    game->meals = 0;
}

/* Returns the next layer. */
static inline node *expand(graph *game, node *layer) {
    node *found = NULL;
    for (node *at = layer; at; at = at->next) {
        for (int way = 0; way < 4; way++) {
            node *to = at->beside[way];
            if (!to || to->search > game->meals || to->fish > game->size)
                continue;
            to->search = game->meals + 1;
            to->parent = at;
            to->way = way;
            to->next = found;
            found = to;
            game->entered++;
            if (to->fish == 0 || to->fish == game->size)
                continue;
            game->tied++;
            if (!game->prey || to < game->prey)
                game->prey = to;
        }
    }
    return found;
}

static inline bool find_prey(graph *game) {
    node *layer = game->shark;
    layer->search = game->meals + 1;
    layer->next = NULL;
    game->prey = NULL;
    game->tied = 0;
    game->entered = 0;
    for (game->leg = 0; layer && !game->prey; game->leg++)
        layer = expand(game, layer);
    return game->prey != NULL;
}

static inline void eat_prey(graph *game, shark_trace *trace) {
    game->shark = game->prey;
    game->prey->fish = 0;
    if (trace)
        trace->meals[game->meals] =
            (shark_meal){(uint8_t)game->prey->row, (uint8_t)game->prey->col, (uint16_t)game->leg};
    game->meals++;
    if (++game->eaten == game->size) {
        game->size++;
        game->eaten = 0;
    }
}
