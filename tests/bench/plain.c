/* The entry point for an engine as it comes, with its own mutators and its own feedback. */
#include "baseline.h"
#include "compare.h"
#include "target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shark_board board = decode_board(data, size);
    check_core(&board);
    return 0;
}
