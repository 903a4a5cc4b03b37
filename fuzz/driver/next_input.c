#include "driver/next_input.h"

#include "decode.h"
#include "driver/job.h"
#include "driver/searchers.h"
#include "search/mutator.h"

static void mutate(shark_board *board, rng *random) {
    static shark_board donor;
    if (donor.side && rng_one_in(random, SPLICE_ODDS))
        edit_splice(board, &donor, random);
    else
        mutate_board(board, random);
    if (rng_one_in(random, SPLICE_ODDS))
        donor = *board;
}

/* Returns false to leave it to the engine. */
static bool choose_board(shark_board *board, bool any_will_fit, rng *random) {
    const job_view *own = own_job();
    /* With less room, as under -minimize_crash, a failing board might not fit. */
    if (any_will_fit && searchers_take_turns(board))
        return true;
    if (rng_one_in(random, BYTE_MUTATION_ODDS))
        return false;
    bool is_find =
        any_will_fit && rng_one_in(random, FIND_ODDS) &&
        finds_next(&own->campaign->finds, BY_AN_ENGINE, &own->job->finds_position, board);
    if (!is_find)
        mutate(board, random);
    return true;
}

size_t next_input(uint8_t *data, size_t size, size_t capacity, rng *random) {
    job_memory *job = own_job()->job;
    if (!job->mutating)
        job->search.random.state = rng_next(random);
    job->mutating = true;

    shark_board board = decode_board(data, size);
    if (!choose_board(&board, capacity >= SHARK_TEXT_SIZE - 1, random))
        return 0;
    char text[SHARK_TEXT_SIZE];
    size_t length = shark_board_format(&board, text);
    if (length > capacity)
        return 0;
    memcpy(data, text, length);
    return length;
}
