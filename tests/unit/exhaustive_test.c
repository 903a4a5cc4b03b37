/* Every board of side TEST_SIDE, of which there are TEST_BOARDS. */
#include "support.h"

static bool advance(uint8_t digits[], int count) {
    for (int i = 0; i < count; i++) {
        if (++digits[i] <= SHARK_MAX_FISH)
            return true;
        digits[i] = 0;
    }
    return false;
}

TEST(the_solvers_agree_on_every_board) {
    enum { OTHERS = TEST_SIDE * TEST_SIDE - 1 };
    long boards = 0;
    for (int shark = 0; shark <= OTHERS; shark++) {
        uint8_t fish[OTHERS] = {0};
        do {
            shark_board board = {.side = TEST_SIDE};
            for (int i = 0; i < OTHERS; i++)
                board.cells[i + (i >= shark)] = fish[i];
            board.cells[shark] = SHARK_MARK;
            answer core = answer_of(shark_solve, &board);
            comparison outcome;
            if (compare_answer(&board, &core, &outcome) != AGREE) {
                char text[SHARK_TEXT_SIZE];
                shark_board_format(&board, text);
                comparison_print(stderr, &outcome, "core");
                fail_msg("on this board:\n%s", text);
            }
            boards++;
        } while (advance(fish, OTHERS));
    }
    assert_int_equal(boards, TEST_BOARDS);
}

RUN_TESTS(T(the_solvers_agree_on_every_board))
