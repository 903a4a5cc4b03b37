#include "target/next_input.h"

#include "decode.h"
#include "search/moves.h"
#include "search/mutator.h"
#include "target/tally.h"

#include <string.h>

size_t next_input(uint8_t *data, size_t size, size_t capacity, rng *random) {
    static shark_board donor;
    job_tally *job = tally_of_job();
    job->mutating = true;
    shark_board board = decode_board(data, size);
    /* The engine has not had the finds of its own job's search either. */
    job->relaying = news_next(&tally_of_campaign()->finds, NULL, &job->news_read, &board);
    if (!job->relaying && donor.side && rng_one_in(random, 16))
        edit_splice(&board, &donor, random);
    else if (!job->relaying)
        mutate_board(&board, random);
    if (rng_one_in(random, 16))
        donor = board;

    char text[SHARK_TEXT_SIZE];
    size_t length = shark_board_format(&board, text);
    if (length > capacity)
        return 0;
    memcpy(data, text, length);
    return length;
}
