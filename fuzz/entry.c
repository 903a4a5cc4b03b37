/* The fuzz target, for libFuzzer and AFL++: any bytes are a board, and the core must solve it just
 * as the reference does. */
#include "decode.h"
#include "driver/feedback.h"
#include "driver/job.h"
#include "driver/libfuzzer.h"
#include "reference.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shark_board board = decode_board(data, size);

    comparison games;
    run_core(shark_solve, &board, &games.got);
    games.expected.total = reference_solve(&board, &games.expected.trace);
    if (is_new_mismatch(&games)) {
        report_mismatch(&board, &games);
        abort();
    }

    give_feedback(&board, &games.expected);
    return 0;
}
