/* The one entry point, for libFuzzer and AFL++. */
#include "decode.h"
#include "target/ask_core.h"
#include "target/feedback.h"
#include "target/libfuzzer.h"
#include "target/tally.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shark_board board = decode_board(data, size);
    tally *shared = tally_of_campaign();
    tally_begin(shared, &board);

    answer core;
    comparison outcome;
    ask_core(&board, &core);
    if (compare_answer(&board, &core, &outcome) != AGREE) {
        char text[SHARK_TEXT_SIZE];
        shark_board_format(&board, text);
        fprintf(stderr, "\nMismatch on this board:\n%s", text);
        comparison_print(stderr, &outcome);
        abort(); /* AFL++ misses exit(1), and NDEBUG removes assert */
    }

    feed_back(&board, &shared->best);
    tally_end(shared);
    return 0;
}
