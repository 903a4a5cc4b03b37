/* What only libFuzzer's target needs. */
#include "target/explore.h"
#include "target/libfuzzer.h"
#include "target/next_input.h"

enum { BYTE_MUTATION_ODDS = 5 };

void after_input(void) {
    /* The search runs in the mutator, since libFuzzer clears its counters after that. */
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static rng random;
    random.state ^= seed;
    explore_if_due();
    size_t written = 0;
    if (!rng_one_in(&random, BYTE_MUTATION_ODDS))
        written = next_input(data, size, max_size, &random);
    return written ? written : LLVMFuzzerMutate(data, size, max_size);
}
