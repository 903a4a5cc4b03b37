/* The entry point for libFuzzer as it comes: edges and bytes only. */
#include "decode.h"
#include "target/ask_core.h"
#include "target/libfuzzer.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shark_board board = decode_board(data, size);
    answer core;
    comparison games;
    ask_core(shark_solve, &board, false, &core);
    if (compare_answer(&board, &core, &games) != AGREE)
        abort();
    return 0;
}
