/* The queue through which searchers and engines pass each other the boards worth keeping. Any
 * thread or process may post, and each reader has a position of its own. */
#ifndef SHARK_FINDS_H
#define SHARK_FINDS_H

#include "shark.h"

#include <stdatomic.h>
#include <stdbool.h>

enum { QUEUED_FINDS = 4096, REMEMBERED_FINDS = 1 << 16 };

/* In place of a searcher's id: an author that is none, and a reader that skips nothing. */
enum { BY_AN_ENGINE = -1, ANY_READER = -2 };

/* Starts zeroed. */
typedef struct {
    _Atomic uint64_t posted;
    _Atomic uint64_t digests[REMEMBERED_FINDS];
    struct {
        atomic_int author;
        _Atomic uint8_t bytes[sizeof(shark_board)];
    } slots[QUEUED_FINDS];
} find_queue;

/* A board that was posted lately is not posted again. */
void finds_post(find_queue *self, const shark_board *board, int author);

/* Takes the next board that `reader` did not post itself. One that falls far behind misses some. */
bool finds_next(find_queue *self, int reader, uint64_t *position, shark_board *board);

#endif
