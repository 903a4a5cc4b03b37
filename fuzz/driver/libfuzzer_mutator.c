/* The mutator as libFuzzer calls it. */
#include "driver/libfuzzer.h"
#include "driver/next_input.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static rng random;
    random.state ^= seed;
    size_t written = next_input(data, size, max_size, &random);
    return written ? written : LLVMFuzzerMutate(data, size, max_size);
}
