/* Linked with --wrap=fast_solve, to see who is blamed when the harness itself is wrong. */
#include "support.h"

#include "reference.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chose this name. */
int __wrap_fast_solve(const shark_board *board, shark_trace *trace);
int __wrap_fast_solve(const shark_board *board, shark_trace *trace) {
    return reference_solve(board, trace) + 1;
}
/* NOLINTEND(bugprone-reserved-identifier) */

TEST(a_wrong_fast_solver_is_the_fault_of_the_harness) {
    shark_board board = board_of("2  9 1  0 0");
    answer core = answer_of(shark_solve, &board);
    comparison outcome;
    assert_int_equal(compare_answer(&board, &core, &outcome), FAST_SOLVER_DIFFERS);
}

RUN_TESTS(T(a_wrong_fast_solver_is_the_fault_of_the_harness))
