/* This is the one place where an engine asks for its next input. libFuzzer finds its mutator in the
 * target. AFL++ loads this file as a library, and shares the job's memory with the target. */
#include "target.h"

/* AFL++ asks for this many inputs before each stage of its own: once for an entry of its queue, and
 * once for each splice of that. */
enum { PROPOSALS_A_STAGE = 400 };

/* An engine offers a second input far more often than a crossover pays. */
enum { CROSSOVER_ODDS = 3 };

/* A build may link in board texts, which are run first: see .clusterfuzzlite/build.sh. */
__attribute__((weak)) extern const char *const shark_built_in_seeds[];

/* The engine has chosen this input to build on, and perhaps another to cross it with. */
typedef struct {
    const uint8_t *data, *other;
    size_t size, other_size;
} engine_choice;

static shark_board mutate_as_board(engine_choice chosen, rng *random) {
    shark_board board = decode_board(chosen.data, chosen.size);
    if (chosen.other_size > 0 && rng_one_in(random, CROSSOVER_ODDS)) {
        shark_board other = decode_board(chosen.other, chosen.other_size);
        cross_over(&board, &other, random);
    } else {
        mutate_board(&board, random);
    }
    return board;
}

/* Writes the next board as text, and returns its size. Returns 0 if it does not fit, or if it is
 * the turn of the engine's own mutations. */
static size_t next_board(engine_choice chosen, uint8_t *out, size_t max_size, unsigned seed) {
    job_memory *job = own_job()->job;
    if (job->search.deterministic_boards == 0)
        job->search.random.state = seed;
    job->past_seeds = true;
    job->has_proposal = false;
    job->proposal = search_ask(own_job()->search);
    if (job->proposal.from == FROM_ENGINE)
        return 0;
    if (job->proposal.from == ENGINES_CHOICE)
        job->proposal.board = mutate_as_board(chosen, &job->search.random);
    char text[SHARK_TEXT_SIZE];
    size_t size = shark_board_format(&job->proposal.board, text);
    if (size > max_size)
        return 0;
    job->has_proposal = true;
    memcpy(out, text, size);
    return size;
}

static size_t next_built_in_seed(uint8_t *out, size_t max_size) {
    static const char *const *next = shark_built_in_seeds;
    while (next && *next) {
        const char *seed = *next++;
        size_t size = strlen(seed);
        if (size <= max_size) {
            /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): an input is no string */
            memcpy(out, seed, size);
            return size;
        }
    }
    return 0;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t max_size, unsigned seed) {
    size_t written = next_built_in_seed(out, max_size);
    engine_choice chosen = {data, other, size, other_size};
    return written > 0 ? written : next_board(chosen, out, max_size, seed);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    size_t written = LLVMFuzzerCustomCrossOver(data, size, NULL, 0, data, max_size, seed);
    return written > 0 ? written : LLVMFuzzerMutate(data, size, max_size);
}

void *afl_custom_init(void *afl, unsigned seed);
unsigned afl_custom_fuzz_count(void *state, const uint8_t *data, size_t size);
size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size);
void afl_custom_deinit(void *state);

/* With no campaign, the memory is made here, and the target inherits it. */
void *afl_custom_init(void *afl, unsigned seed) {
    (void)afl;
    char job[32];
    snprintf(job, sizeof job, "%d:0", own_job()->file);
    setenv(JOB_VARIABLE, job, false);
    static unsigned state;
    state = seed;
    return &state;
}

unsigned afl_custom_fuzz_count(void *state, const uint8_t *data, size_t size) {
    (void)state, (void)data, (void)size;
    return PROPOSALS_A_STAGE;
}

size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size) {
    static uint8_t text[SHARK_TEXT_SIZE];
    *out = text;
    size_t written = next_board((engine_choice){data, other, size, other_size}, text, max_size,
                                *(unsigned *)state);
    /* Its byte mutations cannot be asked for, and come in its own stages. */
    if (written == 0)
        search_end_turn(&own_job()->job->search);
    return written;
}

void afl_custom_deinit(void *state) {
    (void)state;
}
