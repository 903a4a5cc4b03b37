/* Says why a program's answer is wrong, by its mistake or its rule. */
#include "mistakes/mistakes.h"

enum { LINE_WIDTH = 96 };

static const char *const rule_summaries[RULES] = {
    [RULE_TIE] = "A wrong choice in a tie",
    [RULE_CHOICE] = "Eating a fish that is not the nearest",
    [RULE_DISTANCE] = "Miscounting the steps to the right fish",
    [RULE_PASSAGE] = "Misjudging which cells can be crossed",
    [RULE_GROWTH] = "Growing at another meal",
    [RULE_END] = "Stopping early",
};

static char *place_of(const shark_meal *at) {
    return formatted("row %d, column %d", at->row + 1, at->col + 1);
}

static char *steps_of(int steps) {
    return formatted("%d step%s", steps, plural((guint64)steps));
}

static const char *describe_cell(const shark_board *board, const wrong_game *game) {
    int content = board->cells[game->cell.row * board->side + game->cell.col];
    if (game->crossed)
        return "The fish there is bigger than the shark.";
    for (int meal = 0; meal < game->meal; meal++)
        if (game->trace.meals[meal].row == game->cell.row &&
            game->trace.meals[meal].col == game->cell.col)
            return "Its fish has been eaten, so that cell is water.";
    if (content == SHARK_MARK)
        return "The shark started there, and left water.";
    return content ? "The shark may swim through a fish of its own size." : "That cell is water.";
}

static char *describe_wrong_fish(int meal, const shark_meal *right, const shark_meal *wrong) {
    const char *eating = formatted("eating the fish at %s %s.", place_of(wrong),
                                   meal == 0 ? "first" : formatted("as meal %d", meal + 1));
    if (right->distance == wrong->distance)
        return formatted("%s It ties with the one at %s, which is %s.", eating, place_of(right),
                         right->row < wrong->row ? "higher" : "further left");
    return formatted("%s It is %s away, and the one at %s is only %s.", eating,
                     steps_of(wrong->distance), place_of(right), steps_of(right->distance));
}

/* Returns the rest of a sentence that starts "Your 7 is what comes of". */
static char *describe_wrong_move(const shark_board *board, const rule_verdict *verdict) {
    const wrong_game *game = &verdict->game;
    shark_trace right_game;
    reference_solve(board, &right_game);
    const shark_meal *right = &right_game.meals[game->meal];
    const shark_meal *wrong = &game->trace.meals[game->meal];
    switch (verdict->broken) {
    case RULE_DISTANCE:
        return formatted("counting %s to the fish at %s. The shortest path takes %s%s.",
                         steps_of(wrong->distance), place_of(right), steps_of(right->distance),
                         verdict->way == COUNTS_STRAIGHT_LINE
                             ? ": it goes round bigger fish, and the straight line does not"
                             : "");
    case RULE_PASSAGE:
        return formatted("%s %s on the way to meal %d. %s",
                         game->crossed ? "swimming through" : "being stopped at",
                         place_of(&game->cell), game->meal + 1, describe_cell(board, game));
    case RULE_GROWTH:
        return formatted("%sgrowing after meal %d%s. The shark grows after as many meals as its "
                         "size, and then counts afresh.",
                         game->grows ? "" : "not ", game->meal + 1,
                         game->grows ? ", which is too soon" : "");
    case RULE_END:
        return formatted("stopping %s. The fish at %s can still be reached, in %s.",
                         game->meal == 0 ? "before the first meal"
                                         : formatted("after meal %d", game->meal),
                         place_of(right), steps_of(right->distance));
    default:
        return describe_wrong_fish(game->meal, right, wrong);
    }
}

/* Lines break between sentences, so that no phrase is split. */
static void append_sentences(GString *out, const char *text) {
    size_t column = LINE_WIDTH;
    for (char **sentence = split(replace_all("(?<=\\.) ", text, "\n"), "\n"); *sentence;
         sentence++) {
        bool starts_line = column + strlen(*sentence) >= LINE_WIDTH;
        append(out, "%s%s", starts_line ? "\n  " : " ", *sentence);
        column = (starts_line ? 2 : column + 1) + strlen(*sentence);
    }
    g_string_append(out, "\n\n");
}

static void append_rule(GString *out, const finding *found, const rule_verdict *verdict,
                        bool knows_move) {
    int total = found->failure.got;
    GString *text = new_string(
        knows_move
            ? formatted("Your %d is what comes of %s", total,
                        describe_wrong_move(finding_board(found), verdict))
            : formatted(
                  "Several such games end with %d, so the total does not show where it goes wrong.",
                  total));
    if (verdict->boards > 1)
        append(text,
               " %s explains all %d boards that failed, of those with games about this short.",
               rule_summaries[verdict->broken], verdict->boards);
    if (verdict->broken == RULE_END && verdict->boards > 0)
        append(text,
               " The shortest leg that it failed to swim was %s, and the longest that it swam %d.",
               steps_of(verdict->shortest_leg_failed), verdict->longest_leg_swum);
    append(out, "The rule that it breaks: %s", rule_names[verdict->broken]);
    append_sentences(out, text->str);
}

static void append_observations(GString *out, const rule_verdict *verdict) {
    if (verdict->broken != NO_RULE || verdict->boards == 0 ||
        (!verdict->common_trait && verdict->same_total < 0))
        return;
    g_string_append(out, "What was seen:\n");
    if (verdict->common_trait)
        append(out, "  Each of the %d failing boards has %s.\n", verdict->boards,
               verdict->common_trait);
    if (verdict->same_total >= 0)
        append(out, "  It prints %d on all %d failing boards.\n", verdict->same_total,
               verdict->boards);
    g_string_append_c(out, '\n');
}

/* Puts the program's game beside the right one. */
static void infer_games(finding *found, variant named, const wrong_game *game) {
    comparison *games = &found->failure.games;
    games->got = (answer){game->total, .trace = game->trace};
    if (named.which != NO_MISTAKE)
        games->got.total = variant_solve(named, finding_board(found), &games->got.trace);
    games->got.total_without_trace = games->got.total;
    games->expected.total = reference_solve(finding_board(found), &games->expected.trace);
    compare_games(games);
    found->why.has_games = true;
    found->why.wrong_meal = games->wrong_meal + 1;
}

void write_explanation(finding *found, variant named, const rule_verdict *verdict,
                       bool ran_out_of_time) {
    const mistake_info *info = &mistake_infos[named.which];
    const wrong_game *game = &verdict->game;
    GString *out = new_string(NULL);
    /* A total fits many games, so a move is named only if a known mistake shows it, or if no other
     * game that breaks the rule has that total. */
    bool knows_move = verdict->has_game && (info->name || game->is_only_fit);
    if (info->name)
        append(out, "The mistake: %s\n  %s\n%s  The rule: %s\n  The usual fix: %s\n\n", info->name,
               info->what, describe_variant(named), info->rule, info->fix);
    if (verdict->has_game)
        append_rule(out, found, verdict, knows_move);
    append_observations(out, verdict);
    if (ran_out_of_time && !info->name)
        g_string_append(out, "Naming its mistake ran out of time, so it may have a name that is "
                             "not given here.\n\n");

    found->why = (explanation){info->name, rule_names[verdict->broken], out->str,
                               .blamed_cell = {game->cell.row, game->cell.col}};
    if (found->failure.kind == WRONG_ANSWER && (info->name || knows_move))
        infer_games(found, named, game);
    if (knows_move)
        found->why.wrong_meal = game->meal + 1;
    if (knows_move && game->has_cell)
        found->why.blame =
            game->crossed ? "the bigger fish that it swims through" : "the cell that stops it";
}
