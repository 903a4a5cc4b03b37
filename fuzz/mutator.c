/* This is the one place where an engine asks for its next input. libFuzzer finds its mutator in the
 * target. AFL++ loads this file as a library, and shares the job's memory with the target. */
#include "target.h"

/* The engine's own byte mutations get this share of the time. They keep the decoder tested. */
static const double engine_share = 0.02;

/* AFL++ makes several hundred of those for each entry of its queue, and this outweighs them. */
enum { PROPOSALS_AN_ENTRY = 100000 };

/* A build may link in board texts, which are run first: see .clusterfuzzlite/build.sh. */
__attribute__((weak)) extern const char *const shark_built_in_seeds[];

/* Writes the search's next board as text. Returns its size, or 0 if it does not fit. */
static size_t ask_search(uint8_t *data, size_t max_size, unsigned seed) {
    job_memory *job = own_job()->job;
    if (job->search.deterministic_boards == 0)
        job->search.random.state = seed;
    job->past_seeds = true;
    job->proposal = search_ask(own_job()->search);
    char text[SHARK_TEXT_SIZE];
    size_t size = shark_board_format(&job->proposal.board, text);
    job->has_proposal = size <= max_size;
    if (!job->has_proposal)
        return 0;
    memcpy(data, text, size);
    return size;
}

static size_t next_built_in_seed(uint8_t *data, size_t max_size) {
    static const char *const *next = shark_built_in_seeds;
    while (next && *next) {
        const char *seed = *next++;
        size_t size = strlen(seed);
        if (size <= max_size) {
            /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): an input is no string */
            memcpy(data, seed, size);
            return size;
        }
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    const job_memory *job = own_job()->job;
    bool is_engines_turn = !in_deterministic_stage(&job->search) &&
                           job->seconds.engine < engine_share * job->seconds.all;
    size_t written = next_built_in_seed(data, max_size);
    if (written == 0 && !is_engines_turn)
        written = ask_search(data, max_size, seed);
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
    return PROPOSALS_AN_ENTRY;
}

size_t afl_custom_fuzz(void *state, const uint8_t *data, size_t size, uint8_t **out,
                       const uint8_t *other, size_t other_size, size_t max_size) {
    (void)data, (void)size, (void)other, (void)other_size;
    static uint8_t text[SHARK_TEXT_SIZE];
    *out = text;
    return ask_search(text, max_size, *(unsigned *)state);
}

void afl_custom_deinit(void *state) {
    (void)state;
}
