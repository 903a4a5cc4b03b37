/* The mutator as AFL++ loads it: a shared library, run as a stage before AFL++'s own havoc. */
#include "driver/next_input.h"
#include "shark_board.h"

#include <stdlib.h>
#include <string.h>

/* Havoc and splicing spend several hundred executions on each input; this outweighs them. */
enum { MUTATIONS_PER_INPUT = 2048 };

typedef struct {
    rng random;
    uint8_t output[2 * SHARK_TEXT_SIZE];
} plugin;

void *afl_custom_init(void *afl, unsigned seed);
unsigned afl_custom_fuzz_count(void *state, const uint8_t *data, size_t size);
size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size);
void afl_custom_deinit(void *state);

void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    plugin *self = calloc(1, sizeof *self);
    if (self)
        self->random.state = seed;
    return self;
}

unsigned afl_custom_fuzz_count(void *state, const uint8_t *data, size_t size) {
    (void)state, (void)data, (void)size;
    return MUTATIONS_PER_INPUT;
}

size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size) {
    plugin *self = state;
    /* `other` is a random input of the queue. Without it, a long stage would see one parent. */
    if (other && other_size > 0 && !rng_one_in(&self->random, 4)) {
        data = other;
        size = other_size;
    }
    size_t capacity = max_size < sizeof self->output ? max_size : sizeof self->output;
    size = size < capacity ? size : capacity;
    memcpy(self->output, data, size);
    *out = self->output;
    size_t written = next_input(self->output, size, capacity, &self->random);
    if (written > 0 || size == 0)
        return written;
    /* AFL++ cannot be asked for a mutation here. */
    self->output[rng_below(&self->random, (int)size)] = (uint8_t)rng_next(&self->random);
    return size;
}

void afl_custom_deinit(void *state) {
    free(state);
}
