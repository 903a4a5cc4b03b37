/* Boards that one search has found, for all the others. Any thread or process may post. */
#ifndef SHARK_NEWS_H
#define SHARK_NEWS_H

#include "shark_board.h"

#include <stdatomic.h>

enum { NEWS_BOARDS = 1024 };

typedef struct {
    _Atomic uint64_t posted;
    shark_board boards[NEWS_BOARDS];
} news;

static inline void news_post(news *self, const shark_board *board) {
    self->boards[self->posted++ % NEWS_BOARDS] = *board;
}

/* `read` is the reader's own count. A board that is being written may come out as a mix of two,
 * which does no harm if it is valid. */
static inline bool news_next(const news *self, uint64_t *read, shark_board *board) {
    uint64_t posted = self->posted;
    if (posted - *read > NEWS_BOARDS)
        *read = posted - NEWS_BOARDS;
    while (*read < posted) {
        shark_board next = self->boards[(*read)++ % NEWS_BOARDS];
        if (shark_board_is_valid(&next)) {
            *board = next;
            return true;
        }
    }
    return false;
}

#endif
