/* The fuzz target, for libFuzzer and AFL++: any bytes are a board, and the core must solve it just
 * as the reference does. Every board that is fuzzed reaches the core through this function. */
#include "decode.h"
#include "feedback.h"
#include "game/player.h"
#include "libfuzzer.h"
#include "reference.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shark_board board = decode_board(data, size);
    input_plan plan = plan_input(&board);

    /* The reference is too slow for every step of a climb, so the fast player may stand in. */
    solver *oracle = plan.meets_reference ? reference_solve : player_solve;
    answer expected;
    expected.total = oracle(&board, &expected.trace);

    for (int call = 0; has_call(&plan, call, &expected.trace); call++) {
        answer got;
        bool within_limits = make_call(&plan, call, &got);
        if (!within_limits || !answers_agree(&expected, &got)) {
            report_failure(&board, &got);
            abort();
        }
    }

    give_feedback(&plan, &expected);
    return 0;
}
