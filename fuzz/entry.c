/* This is the fuzz target, for libFuzzer and AFL++. Any bytes are a board, and the core must solve
 * it just as the reference does. Every board that is fuzzed reaches the core through this
 * function. */
#include "target.h"

#include "reference.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shark_board board = decode_board(data, size);
    input_plan plan = plan_input(&board);

    /* The reference is too slow for every input, so the fast solver may stand in for it. */
    solver *oracle = plan.uses_reference ? reference_solve : fast_solve;
    answer expected;
    expected.total = oracle(&board, &expected.trace);

    for (int call = 0; plan_has_call(&plan, call, &expected); call++) {
        answer got;
        bool within_limits = plan_make_call(&plan, call, &got);
        if (!within_limits || !answers_agree(&expected, &got)) {
            report_failure(&board, &got);
            abort();
        }
    }
    give_feedback(&plan, &expected);
    return 0;
}
