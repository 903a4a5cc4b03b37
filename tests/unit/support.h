/* cmocka, and the boards that the tests share. */
#ifndef SHARK_TEST_SUPPORT_H
#define SHARK_TEST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <string.h>

#include "call_core.h"
#include "search/moves.h"
#include "shark_board.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL) != 0;                                     \
    }
#define T cmocka_unit_test

static inline shark_board board_of(const char *text) {
    shark_board board = {0};
    shark_parse_error error;
    if (!shark_board_parse(text, strlen(text), &board, &error))
        fail_msg("line %d: %s", error.line, error.cause);
    return board;
}

static inline void assert_board_is(const shark_board *board, const char *text) {
    char got[SHARK_TEXT_SIZE];
    char expected[SHARK_TEXT_SIZE];
    shark_board wanted = board_of(text);
    shark_board_format(board, got);
    shark_board_format(&wanted, expected);
    assert_string_equal(got, expected);
}

static inline answer answer_of(solver *solve, const shark_board *board) {
    static call_status status = {{INFINITY, INFINITY, CORE_MEMORY_MB}};
    static long memory_kb;
    answer given;
    assert_true(call_core(&(core_build){solve, &status, &memory_kb}, BOTH_WAYS, board, &given));
    return given;
}

/* A seeded walk through boards of every kind. */
static inline shark_board next_board(void) {
    static rng random = {16236};
    static shark_board board = {2, {SHARK_MARK}};
    if (rng_one_in(&random, 16))
        board = generate_board(rng_next(&random));
    mutate_board(&board, &random);
    return board;
}

#endif
