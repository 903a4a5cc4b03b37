#include "target/ask_core.h"

#include <string.h>

void ask_core(const shark_board *board, answer *out) {
    /* Objects of their own, so that ASan guards their ends. The trace starts as nonsense, so that
     * a core that leaves part of it unwritten cannot pass by luck. */
    shark_board input = *board;
    shark_trace trace;
    memset(&trace, 0xFF, sizeof trace);
    memset(out, 0, sizeof *out);

    out->total = shark_solve(&input, &trace);
    out->changed_board = memcmp(&input, board, sizeof input) != 0;
    out->trace = trace;

    input = *board;
    out->total_without_trace = shark_solve(&input, NULL);
    out->changed_board |= memcmp(&input, board, sizeof input) != 0;
}
