#include "support.h"

#include "game/game.h"
#include "search/moves.h"
#include "search/search.h"

static int value_of(measure which, const shark_board *board) {
    game_facts game;
    measure_game(MEASURE_COUNT, board, &game);
    return game.values[which];
}

/* Each value was worked out from the board. */
TEST(measures_mean_what_they_say) {
    static const char detour[] = "3  9 4 1  0 4 0  0 0 0";
    static const char cross[] = "3  0 1 0  1 9 1  0 1 0";
    static const char opens[] = "3  1 3 0  3 0 1  1 0 9";
    static const char shut[] = "3  9 1 0  0 0 5  0 5 1";
    static const struct {
        const char *board;
        measure which;
        int value;
    } cases[] = {
        {detour, MEASURE_LEG, 6},
        {detour, MEASURE_DETOUR, 4},
        {detour, MEASURE_SWEEP, 7},
        {detour, MEASURE_LAST_DEPTH, 6},
        {cross, MEASURE_TIED, 4},
        {cross, MEASURE_LAYER, 4},
        {cross, MEASURE_TOTAL, 7},
        {cross, MEASURE_MEALS, 4},
        {cross, MEASURE_SIZE, 3},
        {cross, MEASURE_EDIBLE, 4},
        {cross, MEASURE_ROW_TIES, 2},
        {cross, MEASURE_COLUMN_TIES, 1},
        {cross, MEASURE_TIED_LEG, 2},
        {cross, MEASURE_SLANT, 1},
        {cross, MEASURE_WORK, 5 + 3 * 7},
        {cross, MEASURE_LAST_LAYER, 3},
        {opens, MEASURE_FREED, 1},
        {opens, MEASURE_WAIT, 2},
        {opens, MEASURE_SECOND_LEG, 2},
        {opens, MEASURE_RIVAL, 2},
        {opens, MEASURE_STRANDED, 0},
        {shut, MEASURE_STRANDED, 1},
        {"3  1 0 0  0 9 0  0 1 0", MEASURE_UPSET, 7},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        shark_board board = board_of(cases[i].board);
        if (value_of(cases[i].which, &board) != cases[i].value)
            fail_msg("%s is %d", measure_infos[cases[i].which].name,
                     value_of(cases[i].which, &board));
    }
}

TEST(mutated_boards_are_valid_and_have_one_step_of_each_measure) {
    for (int i = 0; i < 1500; i++) {
        shark_board board = next_board();
        assert_true(shark_board_is_valid(&board));
        game_facts game;
        features seen;
        measure_game(MEASURE_COUNT, &board, &game);
        features_of(&board, &seen);
        for (int which = 0; which < MEASURE_COUNT; which++) {
            int steps = 0;
            for (int rung = 0; rung < FINE_BUCKETS; rung++)
                steps += seen.table.measures[which][rung];
            assert_int_equal(steps, 1);
            if (measure_infos[which].optimum)
                assert_in_range(game.values[which], 0, measure_infos[which].optimum);
        }
        if (optimal_leg(board.side))
            assert_in_range(game.values[MEASURE_LEG], 0, optimal_leg(board.side));
    }
}

/* Three million uniform boards reach a leg of 38, a layer of 39 and a total of 473. */
TEST(annealing_goes_far_beyond_random_boards) {
    static records best;
    rng random = {1};
    for (int i = 0; i < 12; i++) {
        shark_board board;
        anneal_fan(&board, 4, &random);
        place_in_layer(&board, &random);
        records_offer_board(&best, &board);
        anneal_corridor(&board, ANY_SIDE, 2, &random);
        records_offer_board(&best, &board);
        for (int tries = 0; tries < 8; tries++) {
            shark_board with_fish = board;
            place_at_both_ends(&with_fish, &random);
            records_offer_board(&best, &with_fish);
        }
    }
    assert_in_range(record_of_game(&best, MEASURE_LEG), 220, 278);
    assert_in_range(record_of_game(&best, MEASURE_LAYER), 55, SHARK_MAX_CELLS);
    assert_in_range(record_of_game(&best, MEASURE_TOTAL), 1100, 100000);
}

TEST(a_climb_raises_any_measure) {
    const shark_board blank = {6, {SHARK_MARK, 1}};
    rng random = {2};
    for (measure which = 0; which < MEASURE_COUNT; which++) {
        climb walk;
        double seconds = 0.01;
        climb_start(&walk, (int)which, &blank, &random);
        while (seconds > 0)
            seconds -= climb_on_measure(&walk, &random);
        assert_true(value_of(which, &walk.best.board) > value_of(which, &blank));
    }
}

/* Code that compares something no measure knows, its legs of three steps, with 60. */
static site_readings readings = {.site_count = 1,
                                 .sites = {{.limit = 60, .kind = SITE_DIFFERENCE}}};

static measurement count_threes(const shark_board *board) {
    assert_true(shark_board_is_valid(board));
    shark_trace trace;
    fast_solve(board, &trace);
    int threes = 0;
    for (int meal = 0; meal < trace.count; meal++)
        threes += trace.meals[meal].distance == 3;
    readings.sites->numbers[0] = threes - readings.sites->limit;
    readings.sites->numbers[1] = readings.sites->limit - threes;
    return (measurement){trace.count, 2e-5};
}

TEST(the_search_drives_a_number_past_its_limit_and_only_full_checks_set_records) {
    static search_memory memory = {.random = {3}};
    static shared_records shared;
    search self = {&memory, &readings, &shared};
    const records *best = &memory.goals.best;
    for (int asked = 0; !has_record(best, FIRST_NUMBER) || best->at[FIRST_NUMBER].value < 0;) {
        assert_true(++asked < 500000);
        uint64_t offers = best->offers;
        proposal next = search_ask(self);
        search_tell(self, &next, count_threes(&next.board));
        assert_true(is_full_check(&next) || best->offers == offers);
    }
    count_threes(&best->boards[FIRST_NUMBER]);
    assert_true(readings.sites->numbers[0] >= 0);
}

TEST(a_limit_is_a_worry_only_if_random_boards_stay_far_from_it) {
    record by_design = {399, 1, .at_random = 399, .user_limit = 400};
    record roomy = {60, 1, .at_random = 21, .user_limit = 512};
    record tight = {60, 1, .at_random = 21, .user_limit = 63};
    assert_float_equal(overflow_risk(&by_design), 0, 1e-9);
    assert_true(overflow_risk(&tight) > overflow_risk(&roomy));
}

TEST(a_number_is_near_only_a_limit_that_it_has_not_left_behind) {
    const site byte = {.limit = 256, .kind = SITE_RANGE};
    assert_float_equal(nearness_to_limit(&byte, 0, 128).share, 0.5, 0.01);
    assert_int_equal(nearness_to_limit(&byte, 0, 260).stage, JUST_REACHED);
    assert_int_equal(nearness_to_limit(&byte, 0, 400).stage, NO_LIMIT);
    assert_float_equal(nearness_to_limit(readings.sites, 0, -30).share, 0.5, 0.02);
    assert_int_equal(nearness_to_limit(&(site){.kind = SITE_COUNT}, 0, 30).stage, NO_LIMIT);
}

TEST(a_hash_at_its_limit_gives_way_to_a_counter_that_is_further_off) {
    enum { HASH = FIRST_NUMBER, COUNTER, DRAWS = 1000 };
    static goal_table learned = {.best = {.numbers = 2}};
    rng random = {5};
    const site word = {.limit = 65536, .kind = SITE_RANGE};
    learned.best.at[HASH] = (record){65530, 1, .to_limit = nearness_to_limit(&word, 0, 65530)};
    learned.best.at[COUNTER] = (record){50000, 2, .to_limit = nearness_to_limit(&word, 0, 50000)};
    learned.efforts[HASH].small_loss = 10000;
    learned.efforts[COUNTER].small_loss = 10;
    int counters = 0;
    for (int i = 0; i < DRAWS; i++)
        counters += choose_number(&learned, &random) == COUNTER;
    assert_in_range(counters, DRAWS * 4 / 5, DRAWS);
}

TEST(a_shift_moves_the_whole_board_by_a_step) {
    rng random = {6};
    int moved = 0;
    for (int i = 0; i < 100; i++) {
        shark_board board = board_of("4  0 0 0 0  0 9 1 0  0 0 0 0  0 0 0 0");
        edit_shift(&board, &random);
        int shark = shark_board_find_shark(&board);
        assert_true(shark_board_is_valid(&board));
        assert_int_equal(board.cells[shark + 1], 1);
        moved += shark != 5;
    }
    assert_in_range(moved, 70, 100);
}

TEST(drawings_crossovers_and_moved_prey_are_valid_boards) {
    rng random = {7};
    for (int i = 0; i < 5000; i++) {
        shark_board board, other;
        generate_drawing(&board, ANY_SIDE, &random);
        generate_any(&other, ANY_SIDE, &random);
        assert_true(shark_board_is_valid(&board));
        cross_over(&board, &other, &random);
        assert_true(shark_board_is_valid(&board));
        move_prey(&board, &random);
        assert_true(shark_board_is_valid(&board));
    }
}

static double seconds_of_walks(bool walks_find) {
    schedule plan = {0};
    for (int turn = 0; turn < 10000; turn++) {
        strategy next = schedule_next_turn(&plan);
        schedule_charge(&plan, next, turn_seconds);
        if (walks_find && next == RARE_WALK)
            schedule_reward(&plan, next);
    }
    for (strategy each = 0; each < STRATEGIES; each++)
        assert_true(plan.efforts[each].seconds > 0.1);
    return plan.efforts[RARE_WALK].seconds;
}

TEST(time_goes_to_a_strategy_that_finds_things_and_none_starves) {
    assert_true(seconds_of_walks(true) > 2 * seconds_of_walks(false));
}

TEST(edits_that_have_only_derailed_a_game_are_seldom_run) {
    shark_board full = {SHARK_MAX_SIDE};
    memset(full.cells, 1, sizeof full.cells);
    full.cells[0] = SHARK_MARK;
    shark_board derailed = full, nearly_same = full;
    derailed.cells[1] = derailed.cells[SHARK_MAX_SIDE] = SHARK_MAX_FISH;
    nearly_same.cells[SHARK_MAX_CELLS - SHARK_MAX_SIDE] = 0;
    screen filter;
    effect_counts counts = {0};
    screen_set_board(&filter, &full);
    rng random = {8};
    double seconds = 0;
    int passed[2] = {0};
    for (int i = 0; i < 2000; i++) {
        bool is_good = i % 2;
        if (!screen_passes(&filter, &counts, is_good ? &nearly_same : &derailed, &seconds, &random))
            continue;
        passed[is_good]++;
        screen_learn(&filter, &counts, is_good ? 1 : -1);
    }
    assert_in_range(passed[true], 990, 1000);
    assert_in_range(passed[false], 10, 150);
}

TEST(a_weighted_choice_follows_its_weights) {
    rng random = {4};
    int counts[3] = {0};
    for (int i = 0; i < 4000; i++) {
        weighted_choice choice = choice_start();
        choice_offer(&choice, 0, 1, &random);
        choice_offer(&choice, 1, 0, &random);
        choice_offer(&choice, 2, 3, &random);
        counts[choice.chosen]++;
    }
    assert_in_range(counts[0], 900, 1100);
    assert_int_equal(counts[1], 0);
}

RUN_TESTS(T(measures_mean_what_they_say),
          T(mutated_boards_are_valid_and_have_one_step_of_each_measure),
          T(annealing_goes_far_beyond_random_boards), T(a_climb_raises_any_measure),
          T(a_limit_is_a_worry_only_if_random_boards_stay_far_from_it),
          T(the_search_drives_a_number_past_its_limit_and_only_full_checks_set_records),
          T(a_hash_at_its_limit_gives_way_to_a_counter_that_is_further_off),
          T(a_shift_moves_the_whole_board_by_a_step), T(a_weighted_choice_follows_its_weights),
          T(drawings_crossovers_and_moved_prey_are_valid_boards),
          T(time_goes_to_a_strategy_that_finds_things_and_none_starves),
          T(edits_that_have_only_derailed_a_game_are_seldom_run),
          T(a_number_is_near_only_a_limit_that_it_has_not_left_behind))
