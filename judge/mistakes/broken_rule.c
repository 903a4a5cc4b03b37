#include "mistakes/mistakes.h"

/* On a small board, a rule often fits an answer by chance. So it is claimed only once it explains
 * this many failures, and this many of them in a way that chance would not. */
enum { LEAST_FAILURES = 25, LEAST_TELLING = 10, MOST_FAILURES = 120 };

/* While another rule fits too, this many more boards are tried on which the two could differ. */
enum { BOARDS_TO_TELL_APART = 250 };

/* A subject that seems to stop early is offered a later meal on this many boards. */
enum { LATER_MEALS_OFFERED = 25 };

enum { MOST_QUESTIONS = 4000, MOST_PROPOSALS = 40000 };

/* With fewer failures than one in this many questions, they are rare. */
enum { QUESTIONS_FOR_A_RARE_FAILURE = 20 };

/* The other games may be this much longer than the counterexample's. */
enum { EXTRA_MEALS = 2, MEALS_ALWAYS_ALLOWED = 4 };

/* In a longer game, a few steps more or less could come from anywhere. */
enum { MOST_MEALS_FOR_A_MISCOUNT = 3 };

/* A way that has had too many games to count on this many boards in a row is left undecided. */
enum { MOST_UNCOUNTED = 3 };

/* In a longer game nearly any rule matters, and finding out costs more than a run. */
enum { MOST_MEALS_TO_FILTER = 8 };

/* Made-up answers are this near to the real one. */
enum { DECOY_REACH = 4 };

typedef struct {
    bool fits;
    int uncounted; /* This many boards in a row have not counted. */
    /* It explains this many boards, and this many where that could not be luck. */
    int explained, telling;
} support;

typedef struct {
    respondent program;
    game_tree *tree;
    rng random;
    int most_meals;           /* A board that is asked about has this many at most. */
    int least[MEASURE_COUNT]; /* These are the least measures of the boards that have failed. */
    int questions;
    bool out_of_time;
    support ways[DEVIATIONS];

    int failures;
    shark_board failing[MOST_FAILURES];
    /* These digests keep one failure from being counted in many guises. */
    uint64_t games[MOST_FAILURES];
    int shortest_leg_failed, longest_leg_swum;
    int same_total;
    int passes, passes_with[MEASURE_COUNT];
} investigation;

/* Any route's length has the parity of where it ends, so odd and even decoys are counted apart. */
static bool could_be_luck(const total_set *totals, int total, int expected) {
    for (int parity = 1; parity <= 2; parity++) {
        int decoys = 0;
        int explained = 0;
        for (int gap = parity; gap <= DECOY_REACH; gap += 2) {
            for (int decoy = total - gap; decoy <= total + gap; decoy += 2 * gap) {
                decoys += decoy >= 0 && decoy != expected;
                explained += decoy != expected && has_total(totals, decoy);
            }
        }
        if (2 * explained > decoys)
            return true;
    }
    return false;
}

static bool is_in_play(const support *its) {
    return its->fits && its->uncounted < MOST_UNCOUNTED;
}

/* Returns the narrowest way that still fits, or DEVIATIONS. */
static deviation leader(const investigation *self) {
    deviation way = 0;
    while (way < DEVIATIONS && !self->ways[way].fits)
        way++;
    return way;
}

/* This counts as if the program had played rightly until its total was reached. */
static void note_legs(investigation *self, const shark_trace *right, int total) {
    for (int meal = 0; meal < right->count; meal++) {
        int leg = right->meals[meal].distance;
        if (total < leg) {
            if (self->shortest_leg_failed == 0 || leg < self->shortest_leg_failed)
                self->shortest_leg_failed = leg;
            return;
        }
        total -= leg;
        if (leg > self->longest_leg_swum)
            self->longest_leg_swum = leg;
    }
}

static uint64_t digest_of(const shark_board *board, const game_facts *game) {
    rng digest = {board->side};
    for (const meal_facts *meal = game->meals; meal < game->meals + game->values[MEASURE_MEALS];
         meal++)
        digest.state =
            rng_next(&digest) + (uint64_t)(meal->row << 24 | meal->col << 16 | meal->distance);
    return digest.state;
}

static bool has_failed_before(const investigation *self, uint64_t game) {
    for (int i = 0; i < self->failures; i++)
        if (self->games[i] == game)
            return true;
    return false;
}

static bool is_new_failure(investigation *self, const shark_board *board, uint64_t game) {
    if (has_failed_before(self, game) || self->failures == MOST_FAILURES)
        return false;
    self->games[self->failures] = game;
    self->failing[self->failures++] = *board;
    return true;
}

/* Returns whether the total was wrong. */
static bool weigh(investigation *self, const shark_board *board, int given) {
    shark_trace right;
    int expected = fast_solve(board, &right);
    if (given < 0)
        return false;
    note_legs(self, &right, given);
    game_facts game;
    measure_game(MEASURE_COUNT, board, &game);
    if (given == expected) {
        self->passes++;
        for (measure which = 0; which < MEASURE_COUNT; which++)
            self->passes_with[which] += game.values[which] > 0;
        return false;
    }
    self->same_total = self->failures == 0 || self->same_total == given ? given : NO_TOTAL;
    for (int which = 0; which < MEASURE_COUNT; which++)
        if (self->failures == 0 || game.values[which] < self->least[which])
            self->least[which] = game.values[which];
    bool counts = is_new_failure(self, board, digest_of(board, &game));
    for (deviation way = 0; way < DEVIATIONS; way++) {
        support *its = &self->ways[way];
        total_set totals;
        if (!is_in_play(its))
            continue;
        if (!open_totals(self->tree, board, way, &totals)) {
            its->uncounted++;
            continue;
        }
        its->uncounted = 0;
        its->fits = has_total(&totals, given);
        its->explained += counts;
        its->telling += counts && !could_be_luck(&totals, given, expected);
    }
    return true;
}

static bool question(investigation *self, const shark_board *board) {
    int given = self->program.ask(board, true, self->program.context);
    self->questions++;
    self->out_of_time = given == NO_REPLY;
    return weigh(self, board, given);
}

/* The same fish, anywhere on a board that is at least as large. */
static void scatter_again(shark_board *board, rng *random) {
    const shark_board old = *board;
    int side = old.side + rng_below(random, old.side);
    *board = (shark_board){.side = (uint8_t)(side < SHARK_MAX_SIDE ? side : SHARK_MAX_SIDE)};
    int cells = board->side * board->side;
    for (int cell = 0; cell < old.side * old.side; cell++)
        if (old.cells[cell] != 0 && old.cells[cell] != SHARK_MARK)
            board->cells[rng_below(random, cells)] = old.cells[cell];
    move_shark(board, rng_below(random, cells));
}

static shark_board propose(investigation *self) {
    enum { EDITED, RESIZED, ANEW, SCATTERED, TIED, TURNED, KINDS };
    static const double weights[KINDS] = {6, 3, 6, 2, 2, 1};
    static board_move *const moves[KINDS] = {small_edit,    edit_resize,    NULL,
                                             scatter_again, place_in_layer, edit_turn};
    int kind = choose_by_weight(weights, KINDS, &self->random);
    shark_board board = self->failing[rng_below(&self->random, self->failures)];
    if (kind == ANEW)
        generate_any(&board, rng_between(&self->random, 3, 7), &self->random);
    else
        moves[kind](&board, &self->random);
    if (kind == RESIZED)
        small_edit(&board, &self->random);
    return board;
}

static bool is_in_scope(const investigation *self, const shark_board *board) {
    return count_meals(board) <= self->most_meals;
}

static bool may_go_on(const investigation *self) {
    return leader(self) < DEVIATIONS && is_in_play(&self->ways[leader(self)]) &&
           !self->out_of_time && self->questions < MOST_QUESTIONS;
}

static bool is_proven(const investigation *self) {
    const support *best = &self->ways[leader(self)];
    return best->explained >= LEAST_FAILURES && best->telling >= LEAST_TELLING;
}

/* A rare failure needs much of something, such as many tied fish. So then no question is spent on a
 * game that has less of any measure than every failure had, whatever rule is in the lead, nor on
 * one that has failed already. */
static bool is_worth_asking(const investigation *self, const shark_board *board) {
    game_facts game;
    measure_game(MEASURE_MEALS, board, &game);
    bool are_rare = self->questions > QUESTIONS_FOR_A_RARE_FAILURE * self->failures;
    if (are_rare && has_failed_before(self, digest_of(board, &game)))
        return false;
    for (int which = 0; are_rare && which < HEADLINE_MEASURES; which++)
        if (game.values[which] < self->least[which])
            return false;
    /* If only luck is still in doubt, the shortest games leave the least room for it. */
    bool has_enough = self->ways[leader(self)].explained >= LEAST_FAILURES;
    return game.values[MEASURE_MEALS] <=
           (has_enough ? self->least[MEASURE_MEALS] : self->most_meals);
}

static void gather_failures(investigation *self) {
    for (int proposals = 0; proposals < MOST_PROPOSALS && may_go_on(self); proposals++) {
        if (is_proven(self) || self->failures == MOST_FAILURES)
            return;
        shark_board board = propose(self);
        if (is_worth_asking(self, &board))
            question(self, &board);
    }
}

/* Returns one of the ways that fit and that belong to another rule than the leader's, or -1. */
static int choose_rival(investigation *self) {
    weighted_choice choice = choice_start();
    for (deviation way = leader(self); way < DEVIATIONS; way++)
        if (is_in_play(&self->ways[way]) &&
            rule_of_deviation[way] != rule_of_deviation[leader(self)])
            choice_offer(&choice, (int)way, 1, &self->random);
    return choice.chosen;
}

static bool could_differ(investigation *self, const shark_board *board, deviation rival) {
    total_set own;
    total_set other;
    if (!open_totals(self->tree, board, leader(self), &own))
        return false;
    if (!open_totals(self->tree, board, rival, &other))
        return true;
    for (int word = 0; word < TOTAL_WORDS; word++)
        if (other.bits[word] & ~own.bits[word])
            return true;
    return false;
}

static void tell_rules_apart(investigation *self) {
    int asked = 0;
    for (int proposals = 0; proposals < MOST_PROPOSALS / 8 && may_go_on(self); proposals++) {
        int rival = choose_rival(self);
        if (rival < 0 || asked == BOARDS_TO_TELL_APART)
            return;
        shark_board board = propose(self);
        if (is_in_scope(self, &board) && could_differ(self, &board, (deviation)rival)) {
            question(self, &board);
            asked++;
        }
    }
}

/* Every cell keeps its row and column, and there is water below and to the right. */
static shark_board with_more_water(const shark_board *board, int side) {
    shark_board larger = {.side = (uint8_t)side};
    for (int cell = 0; cell < board->side * board->side; cell++)
        larger.cells[cell / board->side * side + cell % board->side] = board->cells[cell];
    return larger;
}

/* Adds a small fish. Returns whether that is the right game's last meal. */
static bool add_later_meal(shark_board *board, rng *random) {
    *board = with_more_water(board, rng_between(random, board->side, SHARK_MAX_SIDE));
    int cell = rng_below(random, board->side * board->side);
    if (board->cells[cell] == SHARK_MARK)
        return false;
    board->cells[cell] = 1;
    shark_trace right;
    fast_solve(board, &right);
    const shark_meal *last = trace_meal(&right, right.count - 1);
    return last && last->row * board->side + last->col == cell;
}

/* On a shrunk board, any mistake that loses the last fish looks like stopping early. A subject that
 * has really stopped leaves a later fish too. */
static void offer_later_meals(investigation *self) {
    int asked = 0;
    for (int proposals = 0; proposals < MOST_PROPOSALS && may_go_on(self); proposals++) {
        if (leader(self) != STOPS_EARLY || asked == LATER_MEALS_OFFERED)
            return;
        shark_board board = self->failing[rng_below(&self->random, self->failures)];
        if (add_later_meal(&board, &self->random) && is_in_scope(self, &board))
            asked += question(self, &board);
    }
}

/* Bisects on one corridor, if the leg that it failed to swim fails there too. */
static void find_shortest_failing_leg(investigation *self) {
    if (self->shortest_leg_failed <= self->longest_leg_swum + 1)
        return;
    shark_board corridor = long_corridor(&self->random);
    shark_board board = corridor_with_leg(&corridor, self->shortest_leg_failed);
    if (!question(self, &board))
        return;
    int passes = 0;
    int fails = self->shortest_leg_failed;
    while (fails - passes > 1 && may_go_on(self)) {
        int middle = (passes + fails) / 2;
        board = corridor_with_leg(&corridor, middle);
        if (question(self, &board))
            fails = middle;
        else
            passes = middle;
    }
}

/* Telling rules apart can drop the leader, and the next may need more failures. */
static void investigate(investigation *self) {
    deviation examined = DEVIATIONS;
    while (may_go_on(self) && leader(self) != examined) {
        gather_failures(self);
        examined = leader(self);
        tell_rules_apart(self);
        offer_later_meals(self);
        if (leader(self) == STOPS_EARLY)
            find_shortest_failing_leg(self);
    }
}

bool explain_by_rule(rule_verdict *verdict, const shark_board *board, int total) {
    LOCAL_ARENA;
    game_tree *tree = game_tree_new();
    total_set totals;
    verdict->has_game =
        open_totals(tree, board, verdict->way, &totals) && has_total(&totals, total);
    if (verdict->has_game)
        open_game(tree, total, &verdict->game);
    return verdict->has_game && verdict->game.meal >= 0;
}

static const char *find_common_trait(const investigation *self) {
    static const struct {
        measure which;
        const char *words;
    } traits[] = {{MEASURE_STRANDED, "an edible fish that stays walled in"},
                  {MEASURE_FREED, "an edible fish that is walled in for a while"},
                  {MEASURE_DETOUR, "a path that must go round bigger fish"},
                  {MEASURE_TIED_LEG, "a tie between fish"}};
    for (size_t i = 0; i < G_N_ELEMENTS(traits); i++)
        if (self->least[traits[i].which] > 0 &&
            2 * self->passes_with[traits[i].which] < self->passes)
            return traits[i].words;
    return NULL;
}

rule_verdict find_broken_rule(const shark_board *board, int total, respondent program) {
    int meals = count_meals(board);
    investigation *self = COPY(&(investigation){program, game_tree_new()});
    self->most_meals = MAX(meals + EXTRA_MEALS, MEALS_ALWAYS_ALLOWED);
    for (deviation way = 0; way < DEVIATIONS; way++)
        self->ways[way].fits =
            meals <= MOST_MEALS_FOR_A_MISCOUNT || (way != COUNTS_ONE_SHORT && way != COUNTS_LONGER);
    if (!weigh(self, board, total))
        return (rule_verdict){NO_RULE};
    investigate(self);

    /* A program that prints 0 whenever it fails may have played the whole game first. Only a length
     * of leg that it never swims shows that it stopped. */
    deviation way = leader(self);
    bool may_only_misprint = way == STOPS_EARLY && self->same_total == 0 &&
                             self->shortest_leg_failed <= self->longest_leg_swum;
    if (way == DEVIATIONS || may_only_misprint || !is_proven(self))
        return (rule_verdict){.boards = self->failures >= LEAST_FAILURES ? self->failures : 0,
                              .common_trait = find_common_trait(self),
                              self->same_total};
    rule_verdict verdict = {rule_of_deviation[way], way, self->ways[way].explained,
                            .shortest_leg_failed = self->shortest_leg_failed,
                            self->longest_leg_swum};
    return explain_by_rule(&verdict, board, total) ? verdict : (rule_verdict){NO_RULE};
}

bool rule_matters(const rule_verdict *verdict, const shark_board *board, game_tree *tree) {
    total_set totals;
    if (count_meals(board) > MOST_MEALS_TO_FILTER ||
        !open_totals(tree, board, verdict->way, &totals))
        return true;
    int count = 0;
    for (int word = 0; word < TOTAL_WORDS; word++)
        count += __builtin_popcountll(totals.bits[word]);
    return count > 1;
}

/* The game that breaks the rule must be the variant's own, meal for meal. */
rule_verdict rule_of_variant(variant wrong, const shark_board *board) {
    answer played = {0};
    played.total = variant_solve(wrong, board, &played.trace);
    rule_verdict verdict = {mistake_infos[wrong.which].broken};
    for (; verdict.way < DEVIATIONS; verdict.way++)
        if (rule_of_deviation[verdict.way] == verdict.broken &&
            explain_by_rule(&verdict, board, played.total) &&
            answers_agree(&played,
                          &(answer){played.total, played.total, .trace = verdict.game.trace}))
            return verdict;
    return (rule_verdict){verdict.broken};
}
