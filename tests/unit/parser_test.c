#include "support.h"

static const char clean[] = "2\n9 1\n0 6\n";

TEST(saved_forms_give_the_same_board) {
    static const char *const forms[] = {
        "2\r\n9 1\r\n0 6\r\n",
        "2\r9 1\r0 6\r",
        "\357\273\2772\n9 1\n0 6",
        "2\t\n9\t1\n0\t6\n",
        "2,\n9,1\n0,6\n",
        "2;\n9; 1;\n0; 6;\n",
        "2\n9\302\2401\n0\2406\n",
        "\n\n2\n\n9 1  \n \n 0   6 \n\n",
        "2 9 1 0 6",
        "\"2\"\n\"9\",\"1\"\n\"0\",\"6\"\n",
        "```text\n2\n9 1\n0 6\n```\n",
        "2\n9 1 0 6\n",
        "Example 1\n2\n9 1\n0 6\n",
        "16236 \354\225\204\352\270\260 \354\203\201\354\226\264\n# case 3\n2\n9 1\n0 6\n",
        "2\n9 1\n0 6\n\032",
    };
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++) {
        shark_board board = board_of(forms[i]);
        char text[SHARK_TEXT_SIZE];
        shark_board_format(&board, text);
        assert_string_equal(text, clean);
    }
}

TEST(utf16_of_either_order_is_read_with_or_without_a_bom) {
    for (size_t form = 0; form < 4; form++) {
        size_t big_endian = form % 2;
        uint8_t bytes[2 * sizeof clean] = {0};
        bytes[big_endian] = 0xFF;
        bytes[!big_endian] = 0xFE;
        for (size_t i = 0; clean[i]; i++)
            bytes[2 + 2 * i + big_endian] = (uint8_t)clean[i];
        size_t skip = form / 2 * 2;
        shark_board board;
        shark_parse_error error;
        assert_true(shark_board_parse(bytes + skip, sizeof bytes - skip, &board, &error));
        assert_board_is(&board, clean);
    }
}

TEST(a_refusal_names_the_line_and_the_cause) {
    static const struct {
        const char *text;
        int line;
        const char *cause;
    } cases[] = {
        {"", 1, "empty"},
        {" \n\n", 1, "empty"},
        {"just words\n", 1, "no board"},
        {"1\n9\n", 1, "N is 1, out of the range"},
        {"title\n21\n", 2, "N is 21"},
        {"4294967298\n9 1\n0 0\n", 1, "N is 4294967298"},
        {"-2\n9 1\n0 0\n", 1, "N is -2"},
        {"2\r\n9 1 0\r\n0\r\n", 2, "row 1 has 3 numbers"},
        {"2\r9 1\r0\r", 3, "row 2 has 1 number,"},
        {"2\n9 1\n", 2, "row 2 is missing"},
        {"2 9 1 0", 1, "needs 4 more numbers or none, not 3"},
        {"2 9 1 0 0 0", 1, "extra number '0'"},
        {"2\n9 1\n0 0\n\n14\n", 5, "extra number '14'"},
        {"2\n9 7\n0 0\n", 2, "a cell is 7"},
        {"2\n9 0\n8 0\n", 3, "a cell is 8"},
        {"2\n9 0\n-1 0\n", 3, "a cell is -1"},
        {"2\n9 265\n0 0\n", 2, "a cell is 265"},
        {"2\n9 1.5\n0 0\n", 2, "'1.5' is not a whole number"},
        {"2\n9,,1\n0,0\n", 2, "an empty field"},
        {"2\n1 1\n0 0\n", 3, "no shark"},
        {"2\n9 1\n0 9\n", 3, "a second shark (9); the first is on line 2"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        shark_board board = {.side = 77};
        shark_parse_error error;
        assert_false(shark_board_parse(cases[i].text, strlen(cases[i].text), &board, &error));
        if (!strstr(error.cause, cases[i].cause) || error.line != cases[i].line)
            fail_msg("case %zu gave line %d: %s", i, error.line, error.cause);
        assert_int_equal(board.side, 77);
    }
}

TEST(the_size_limit_is_one_mebibyte) {
    static char padded[SHARK_MAX_INPUT + 1];
    memset(padded, ' ', sizeof padded);
    memcpy(padded, clean, sizeof clean - 1);
    shark_board board;
    shark_parse_error error;
    assert_true(shark_board_parse(padded, SHARK_MAX_INPUT, &board, &error));
    assert_false(shark_board_parse(padded, sizeof padded, &board, &error));
}

TEST(any_board_reads_back_and_a_lost_cell_is_noticed) {
    rng random = {1};
    for (int i = 0; i < 300; i++) {
        shark_board board = next_board();
        char text[SHARK_TEXT_SIZE];
        size_t length = shark_board_format(&board, text);
        shark_board again = board_of(text);
        assert_memory_equal(&again, &board, sizeof board);

        text[length - 2 - 2 * (size_t)rng_below(&random, board.side * board.side)] = ' ';
        shark_parse_error error;
        assert_false(shark_board_parse(text, length, &again, &error));
    }
}

RUN_TESTS(T(saved_forms_give_the_same_board),
          T(utf16_of_either_order_is_read_with_or_without_a_bom),
          T(a_refusal_names_the_line_and_the_cause), T(the_size_limit_is_one_mebibyte),
          T(any_board_reads_back_and_a_lost_cell_is_noticed))
