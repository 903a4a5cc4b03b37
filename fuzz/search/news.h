/* Boards that one search has found, for all the others. Any thread or process may post. */
#ifndef SHARK_NEWS_H
#define SHARK_NEWS_H

#include "shark_board.h"

#include <stdatomic.h>

enum { NEWS_BOARDS = 1024 };

typedef struct {
    _Atomic uint64_t posted;
    shark_board boards[NEWS_BOARDS];
    const void *authors[NEWS_BOARDS];
} news;

static inline void news_post(news *self, const shark_board *board, const void *author) {
    uint64_t slot = self->posted++ % NEWS_BOARDS;
    self->boards[slot] = *board;
    self->authors[slot] = author;
}

/* `read` is the reader's own count, and what `reader` posted is skipped. A board that is being
 * written may come out as a mix of two, which does no harm if it is valid. */
static inline bool news_next(const news *self, const void *reader, uint64_t *read,
                             shark_board *board) {
    uint64_t posted = self->posted;
    if (posted - *read > NEWS_BOARDS)
        *read = posted - NEWS_BOARDS;
    while (*read < posted) {
        uint64_t slot = (*read)++ % NEWS_BOARDS;
        shark_board next = self->boards[slot];
        if (self->authors[slot] != reader && shark_board_is_valid(&next)) {
            *board = next;
            return true;
        }
    }
    return false;
}

#endif
