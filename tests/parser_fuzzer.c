/* The parser's own fuzz target: it refuses with a reason, or gives a board that prints and reads
 * back the same. */
#include "shark_board.h"
#include "target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *claim) {
    if (!holds) {
        fprintf(stderr, "The parser broke a promise: %s\n", claim);
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shark_board board;
    shark_parse_error error = {0};
    if (!shark_board_parse(data, size, &board, &error)) {
        require(error.line >= 1 && (size_t)error.line <= size + 1, "an error names a real line");
        require(error.cause[0] != '\0', "an error names its cause");
        for (const char *c = error.cause; *c; c++)
            require(*c >= ' ' && *c <= '~', "an error is printable");
        return 0;
    }
    require(shark_board_is_valid(&board), "an accepted board is valid");
    char text[SHARK_TEXT_SIZE];
    shark_board again;
    require(shark_board_parse(text, shark_board_format(&board, text), &again, &error) &&
                memcmp(&board, &again, sizeof board) == 0,
            "a printed board reads back the same");
    return 0;
}
