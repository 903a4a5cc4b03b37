#include "search/mutator.h"
#include "target/libfuzzer.h"

enum { BYTE_MUTATION_ODDS = 5 };

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    static mutator self;
    self.random.state ^= seed;
    size_t written = 0;
    if (!rng_one_in(&self.random, BYTE_MUTATION_ODDS))
        written = mutate_bytes(&self, data, size, max_size);
    return written ? written : LLVMFuzzerMutate(data, size, max_size);
}
