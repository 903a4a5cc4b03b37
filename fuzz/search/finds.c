#include "search/finds.h"

#include "decode.h"

void finds_post(find_queue *self, const shark_board *board, int author) {
    uint64_t digest = board_digest(board);
    if (atomic_exchange(&self->digests[digest % REMEMBERED_FINDS], digest) == digest)
        return;
    uint64_t slot = self->posted++ % QUEUED_FINDS;
    self->slots[slot].author = author;
    for (size_t i = 0; i < sizeof *board; i++)
        atomic_store_explicit(&self->slots[slot].bytes[i], ((const uint8_t *)board)[i],
                              memory_order_relaxed);
}

/* There is no lock, which a killed process would leave held. So a board that is being written may
 * come out as a mix of two, which does no harm if it is valid. */
bool finds_next(find_queue *self, int reader, uint64_t *position, shark_board *board) {
    uint64_t posted = self->posted;
    if (posted - *position > QUEUED_FINDS)
        *position = posted - QUEUED_FINDS;
    while (*position < posted) {
        uint64_t slot = (*position)++ % QUEUED_FINDS;
        if (self->slots[slot].author == reader)
            continue;
        shark_board next;
        for (size_t i = 0; i < sizeof next; i++)
            ((uint8_t *)&next)[i] =
                atomic_load_explicit(&self->slots[slot].bytes[i], memory_order_relaxed);
        if (shark_board_is_valid(&next)) {
            *board = next;
            return true;
        }
    }
    return false;
}
