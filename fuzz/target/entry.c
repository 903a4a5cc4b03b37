/* The one entry point, for libFuzzer and AFL++. */
#include "decode.h"
#include "target/check.h"
#include "target/explore.h"
#include "target/feedback.h"
#include "target/libfuzzer.h"
#include "target/tally.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    shark_board board = decode_board(data, size);
    job_tally *job = tally_of_job();
    search *explorer = own_search();
    job->executions++;
    check_input(&board);
    job->mutated += job->mutating;

    game_facts game;
    measure_game(&board, &game);
    /* Seeds and news are known to every job. */
    bool own = job->mutating && !job->relaying;
    job->relaying = false;
    bool novel = feed_back(&board, &game);
    if (novel && own)
        news_post(&tally_of_campaign()->finds, &board, explorer);
    if (novel || !own) {
        job->repeats += is_in_campaign();
        search_show(explorer, &board, EVERY_SITE, HEARD_OF);
    }
    search_adopt(explorer, &board, &game, own ? DERIVED : HEARD_OF);
    after_input();
    return 0;
}
