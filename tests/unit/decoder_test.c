#include "support.h"

#include "compare.h"
#include "game/game.h"

enum { LONGEST = 1024 };

static size_t random_bytes(uint8_t bytes[LONGEST], rng *random) {
    for (int i = 0; i < LONGEST; i++)
        bytes[i] = (uint8_t)rng_below(random, 256);
    return (size_t)rng_below(random, LONGEST + 1);
}

/* Stored artifacts depend on these. If one fails, the decoder is wrong, not the vector. */
TEST(golden_vectors_hold) {
    static const struct {
        const char *bytes, *board;
    } vectors[] = {
        {"", "2  9 0  0 0"},
        {"\023", "2  9 0  0 0"},
        {"\001\004A\002B-C-J-N-O-\377-7-8", "3  1 0 2  4 5 9  6 3 0"},
        {"2\n9 x\n9 3\n", "2  9 0  1 3"},
        {"3\n1 2 3\n4 9", "3  1 2 3  4 9 0  0 0 0"},
        {"2\n1 2\n3 4\n", "2  9 2  3 4"},
        {"title\r\n2\r\n1,9\r\n0,6", "2  1 9  0 6"},
    };
    for (size_t i = 0; i < sizeof vectors / sizeof vectors[0]; i++) {
        shark_board board =
            decode_board((const uint8_t *)vectors[i].bytes, strlen(vectors[i].bytes));
        assert_board_is(&board, vectors[i].board);
    }
}

/* The same promise in bulk, and along the line between what is parsed and what is folded. */
TEST(the_golden_digest_holds) {
    static const char damage[] = "0123456789 \t\r\n,;-+.x\"\302\240";
    rng random = {1};
    uint64_t digest = 0;
    for (int i = 0; i < 4000; i++) {
        uint8_t bytes[LONGEST];
        shark_board board = decode_board(bytes, random_bytes(bytes, &random));
        digest = digest * 31 + board_digest(&board);

        size_t length = shark_board_format(&board, (char *)bytes);
        size_t at = (size_t)rng_below(&random, (int)length);
        size_t inserted = (size_t)i % 2;
        memmove(bytes + at + inserted, bytes + at, length - at);
        bytes[at] = (uint8_t)damage[rng_below(&random, sizeof damage)];
        board = decode_board(bytes, length + inserted);
        digest = digest * 31 + board_digest(&board);
    }
    assert_int_equal(digest, 0x9F7CFF39EC382EC4U);
}

TEST(any_bytes_give_a_valid_board_and_mostly_a_game) {
    rng random = {2};
    int idle = 0;
    uint32_t sides = 0;
    for (int i = 0; i < 5000; i++) {
        uint8_t bytes[LONGEST];
        shark_board board = decode_board(bytes, random_bytes(bytes, &random));
        assert_true(shark_board_is_valid(&board));
        sides |= 1U << board.side;
        idle += fast_solve(&board, NULL) == 0;
    }
    assert_int_equal(sides, (1U << (SHARK_MAX_SIDE + 1)) - (1U << SHARK_MIN_SIDE));
    assert_in_range(idle, 0, 5000 / 10);
}

TEST(board_text_decodes_to_itself_even_with_a_damaged_separator) {
    for (int i = 0; i < 300; i++) {
        shark_board board = next_board();
        uint8_t text[SHARK_TEXT_SIZE];
        size_t length = shark_board_format(&board, (char *)text);
        for (int damaged = 0; damaged < 2; damaged++) {
            shark_board decoded = decode_board(text, length);
            assert_memory_equal(&decoded, &board, sizeof board);
            text[length - 3] = '!';
        }
    }
}

TEST(one_changed_byte_past_the_side_changes_two_cells_at_most) {
    rng random = {3};
    for (int i = 0; i < 3000; i++) {
        uint8_t bytes[LONGEST];
        random_bytes(bytes, &random);
        shark_board before = decode_board(bytes, LONGEST);
        int at = rng_between(&random, 2, 2 * before.side * before.side);
        bytes[at] = (uint8_t)rng_below(&random, 256);
        shark_board after = decode_board(bytes, LONGEST);
        int changed = 0;
        for (int cell = 0; cell < SHARK_MAX_CELLS; cell++)
            changed += before.cells[cell] != after.cells[cell];
        assert_int_equal(before.side, after.side);
        assert_in_range(changed, 0, 2);
    }
}

RUN_TESTS(T(golden_vectors_hold), T(the_golden_digest_holds),
          T(any_bytes_give_a_valid_board_and_mostly_a_game),
          T(board_text_decodes_to_itself_even_with_a_damaged_separator),
          T(one_changed_byte_past_the_side_changes_two_cells_at_most))
