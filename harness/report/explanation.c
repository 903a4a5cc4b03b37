#include "report/explanation.h"

#include "reference.h"

#include <string.h>

enum { LINE_WIDTH = 96 };

/* A total fits many games, so a move is named only if a trace or a known mistake shows it, or if no
 * other game that breaks the rule has that total. */
static bool knows_wrong_move(const finding *found) {
    const rule_verdict *verdict = &found->rule;
    return verdict->broken != NO_RULE && verdict->has_game &&
           (found->failure.compared || found->mistake.which != NO_MISTAKE ||
            verdict->game.is_only_fit);
}

bool games_of(const finding *found, comparison *games) {
    const shark_board *board = finding_board(found);
    *games = found->failure.games;
    if (found->failure.compared || found->failure.kind != WRONG_ANSWER)
        return found->failure.compared;
    if (found->mistake.which != NO_MISTAKE) {
        games->got.total = variant_solve(found->mistake, board, &games->got.trace);
    } else if (knows_wrong_move(found)) {
        games->got.total = found->rule.game.total;
        games->got.trace = found->rule.game.trace;
    } else {
        return false;
    }
    games->got.total_without_trace = games->got.total;
    games->expected.total = reference_solve(board, &games->expected.trace);
    compare_games(games);
    return true;
}

int first_wrong_meal(const finding *found) {
    comparison games;
    if (knows_wrong_move(found))
        return found->rule.game.meal;
    return games_of(found, &games) ? games.parting : -1;
}

static void append_mistake(GString *out, variant wrong) {
    const mistake_info *info = &mistake_infos[wrong.which];
    char parameter[100];
    describe_variant(wrong, parameter, sizeof parameter);
    g_string_append_printf(out, "The mistake: %s\n  %s\n", info->name, info->what);
    if (*parameter)
        g_string_append_printf(out, "  %s\n", parameter);
    g_string_append_printf(out, "  The rule: %s\n  The usual fix: %s\n\n", info->rule, info->fix);
}

static void append_place(GString *out, const char *before, const shark_meal *at,
                         const char *after) {
    g_string_append_printf(out, "%s row %d, column %d%s", before, at->row + 1, at->col + 1, after);
}

static void append_steps(GString *out, const char *before, int steps, const char *after) {
    g_string_append_printf(out, "%s %d step%s%s", before, steps, plural((guint64)steps), after);
}

/* The rest of a sentence that starts "The core's trace shows it". */
typedef void fault_teller(GString *out, const finding *found, const shark_meal *right,
                          const shark_meal *wrong);

static void append_wrong_fish(GString *out, const finding *found, const shark_meal *wrong) {
    int meal = found->rule.game.meal;
    append_place(out, "eating the fish at", wrong, "");
    if (meal == 0)
        g_string_append(out, " first.");
    else
        g_string_append_printf(out, " as meal %d.", meal + 1);
}

static void tell_tie(GString *out, const finding *found, const shark_meal *right,
                     const shark_meal *wrong) {
    append_wrong_fish(out, found, wrong);
    append_place(out, " It ties with the one at", right,
                 right->row < wrong->row ? ", which is higher." : ", which is further left.");
}

static void tell_choice(GString *out, const finding *found, const shark_meal *right,
                        const shark_meal *wrong) {
    if (right->distance == wrong->distance) {
        tell_tie(out, found, right, wrong);
        return;
    }
    append_wrong_fish(out, found, wrong);
    append_steps(out, " It is", wrong->distance, " away,");
    append_place(out, " and the one at", right, "");
    append_steps(out, " is only", right->distance, ".");
}

static void tell_distance(GString *out, const finding *found, const shark_meal *right,
                          const shark_meal *wrong) {
    append_steps(out, "counting", wrong->distance, "");
    append_place(out, " to the fish at", right, ".");
    append_steps(out, " The shortest path takes", right->distance, "");
    g_string_append(out, found->rule.way == COUNTS_STRAIGHT_LINE
                             ? ": it goes round bigger fish, and the straight line does not."
                             : ".");
}

static const char *describe_cell(const finding *found) {
    const wrong_game *game = &found->rule.game;
    const shark_board *board = finding_board(found);
    int content = board->cells[game->cell.row * board->side + game->cell.col];
    for (int meal = 0; meal < game->meal; meal++)
        if (game->trace.meals[meal].row == game->cell.row &&
            game->trace.meals[meal].col == game->cell.col)
            return "Its fish has been eaten, so that cell is water.";
    if (content == SHARK_MARK)
        return "The shark started there, and left water.";
    return content ? "The shark may swim through a fish of its own size." : "That cell is water.";
}

static void tell_passage(GString *out, const finding *found, const shark_meal *right,
                         const shark_meal *wrong) {
    (void)right, (void)wrong;
    const wrong_game *game = &found->rule.game;
    append_place(out, game->crossed ? "swimming through" : "being stopped at", &game->cell, "");
    g_string_append_printf(out, " on the way to meal %d. %s", game->meal + 1,
                           game->crossed ? "The fish there is bigger than the shark."
                                         : describe_cell(found));
}

static void tell_growth(GString *out, const finding *found, const shark_meal *right,
                        const shark_meal *wrong) {
    (void)right, (void)wrong;
    const wrong_game *game = &found->rule.game;
    g_string_append_printf(out,
                           game->grows ? "growing after meal %d, which is too soon."
                                       : "not growing after meal %d.",
                           game->meal + 1);
    g_string_append(out,
                    " The shark grows after as many meals as its size, and then counts afresh.");
}

static void tell_end(GString *out, const finding *found, const shark_meal *right,
                     const shark_meal *wrong) {
    (void)wrong;
    int meal = found->rule.game.meal;
    if (meal == 0)
        g_string_append(out, "stopping before the first meal.");
    else
        g_string_append_printf(out, "stopping after meal %d.", meal);
    append_place(out, " The fish at", right, "");
    append_steps(out, " can still be reached, in", right->distance, ".");
}

static const struct {
    fault_teller *tell;
    const char *summary;
} rules[RULES] = {
    [RULE_TIE] = {tell_tie, "A wrong choice in a tie"},
    [RULE_CHOICE] = {tell_choice, "Eating a fish that is not the nearest"},
    [RULE_DISTANCE] = {tell_distance, "Miscounting the steps to the right fish"},
    [RULE_PASSAGE] = {tell_passage, "Misjudging which cells can be crossed"},
    [RULE_GROWTH] = {tell_growth, "Growing at another meal"},
    [RULE_END] = {tell_end, "Stopping early"},
};

/* Sentence by sentence, so that no phrase is broken over two lines. */
static void append_sentences(GString *out, const char *text) {
    g_auto(GStrv) sentences = g_regex_split_simple("(?<=\\.) ", text, 0, 0);
    size_t column = 0;
    for (char **sentence = sentences; *sentence; sentence++) {
        if (column > 0 && column + strlen(*sentence) >= LINE_WIDTH) {
            g_string_append_c(out, '\n');
            column = 0;
        }
        const char *gap = column == 0 ? "  " : " ";
        g_string_append_printf(out, "%s%s", gap, *sentence);
        column += strlen(gap) + strlen(*sentence);
    }
    g_string_append(out, "\n\n");
}

static void append_rule(GString *out, const finding *found) {
    const rule_verdict *verdict = &found->rule;
    const wrong_game *game = &verdict->game;
    shark_trace right;
    reference_solve(finding_board(found), &right);
    g_autoptr(GString) text = g_string_new(NULL);
    if (found->failure.compared)
        g_string_printf(text, "The %s's trace shows it ", found->kind->noun);
    else if (knows_wrong_move(found))
        g_string_printf(text, "%s %d is what comes of ", found->kind->owner, found->failure.got);
    else
        g_string_printf(
            text, "Several such games end with %d, so the total does not show where it goes wrong.",
            found->failure.got);
    if (knows_wrong_move(found))
        rules[verdict->broken].tell(text, found, trace_meal(&right, game->meal),
                                    trace_meal(&game->trace, game->meal));
    if (verdict->boards > 1)
        g_string_append_printf(text,
                               " %s explains all %d boards that failed, of those with games "
                               "about this short.",
                               rules[verdict->broken].summary, verdict->boards);
    if (verdict->broken == RULE_END && verdict->boards > 0) {
        append_steps(text, " The shortest leg that it failed to swim was",
                     verdict->shortest_leg_failed, "");
        g_string_append_printf(text, ", and the longest that it swam %d.",
                               verdict->longest_leg_swum);
    }
    g_string_append_printf(out, "The rule that it breaks: %s\n", rule_names[verdict->broken]);
    append_sentences(out, text->str);
}

static void append_observation(GString *out, const rule_verdict *verdict) {
    static const char *const traits[MEASURE_COUNT] = {
        [MEASURE_STRANDED] = "an edible fish that stays walled in",
        [MEASURE_FREED] = "an edible fish that is walled in for a while",
        [MEASURE_DETOUR] = "a path that must go round bigger fish",
        [MEASURE_TIED_LEG] = "a tie between fish"};
    const char *trait = traits[verdict->in_every_failure];
    if (verdict->broken != NO_RULE || verdict->boards == 0 || (!trait && verdict->same_total < 0))
        return;
    g_string_append(out, "What was seen:\n");
    if (trait)
        g_string_append_printf(out, "  Each of the %d failing boards has %s.\n", verdict->boards,
                               trait);
    if (verdict->same_total >= 0)
        g_string_append_printf(out, "  It prints %d on all %d failing boards.\n",
                               verdict->same_total, verdict->boards);
    g_string_append_c(out, '\n');
}

static void append_neighbour(GString *out, const finding *found) {
    shark_board board = *finding_board(found);
    int changed = found->neighbour.cell;
    int was = board.cells[changed];
    board.cells[changed] = found->neighbour.content;
    g_string_append_printf(out,
                           "The nearest board that passes has %d in place of the %d at row %d, "
                           "column %d. Its answer is %d:\n",
                           board.cells[changed], was, changed / board.side + 1,
                           changed % board.side + 1, reference_solve(&board, NULL));
    for (int cell = 0; cell < board.side * board.side; cell++) {
        bool ends_row = cell % board.side == board.side - 1;
        if (cell % board.side == 0)
            g_string_append_c(out, ' ');
        if (cell == changed)
            g_string_append_printf(out, "[%d]", board.cells[cell]);
        else
            g_string_append_printf(out, ends_row ? " %d" : " %d ", board.cells[cell]);
        if (ends_row)
            g_string_append_c(out, '\n');
    }
    g_string_append_c(out, '\n');
}

void append_explanation(GString *out, const finding *found) {
    if (found->mistake.which != NO_MISTAKE)
        append_mistake(out, found->mistake);
    if (found->rule.broken != NO_RULE && found->rule.has_game)
        append_rule(out, found);
    append_observation(out, &found->rule);
    if (found->unexplained && found->mistake.which == NO_MISTAKE)
        g_string_append(out, "Naming its mistake ran out of time, so it may have a name that is "
                             "not given here.\n\n");
    if (found->neighbour.found)
        append_neighbour(out, found);
}
