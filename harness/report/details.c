#include "report/report.h"

enum { MEALS_SHOWN = 8 };

#define paragraph(out, ...) append(out, "%s\n\n", formatted(__VA_ARGS__))

/* The trace is right up to the first wrong meal, so the board's state there is known. Returns why
 * the core's move is impossible, or NULL if it is possible or the core ends the game. */
static const char *objection_to_move(const shark_board *board, const comparison *games) {
    const shark_meal *wrong = trace_meal(&games->got.trace, games->wrong_meal);
    if (!wrong)
        return NULL;
    if (wrong->row >= board->side || wrong->col >= board->side)
        return "That cell is off the board.";
    game_state game;
    game_start(&game, board);
    for (int meal = 0; meal < games->wrong_meal && game_find_prey(&game); meal++) {
        if (game.prey.row == wrong->row && game.prey.col == wrong->col)
            return formatted("That fish was already eaten, at meal %d.", meal + 1);
        game_eat(&game);
    }
    int fish = board->cells[wrong->row * board->side + wrong->col] % SHARK_MARK;
    bitboard goal = {{0}};
    bitboard_flip(&goal, (spot){wrong->row, wrong->col});
    flood_layers(&game.search, game.shark, &game.open, &goal);
    if (fish == 0)
        return "There is no fish in that cell.";
    if (fish >= game.size)
        return formatted("That fish is too big: it has size %d, and the shark %d.", fish,
                         game.size);
    if (!game.search.hit)
        return "That fish cannot be reached: bigger ones wall it in.";
    return game.search.depth != wrong->distance
               ? formatted("That fish is at distance %d.", game.search.depth)
               : NULL;
}

const char *rule_of(const finding *found) {
    const comparison *games = &found->failure.games;
    if (!found->failure.compared || found->failure.kind != WRONG_ANSWER)
        return found->why.rule;
    const shark_meal *right = trace_meal(&games->expected.trace, games->wrong_meal);
    const shark_meal *wrong = trace_meal(&games->got.trace, games->wrong_meal);
    if (!right || !wrong)
        return right && games->got.trace.count == games->wrong_meal ? "end" : NULL;
    if (right->row == wrong->row && right->col == wrong->col)
        return "distance";
    if (objection_to_move(finding_board(found), games))
        return NULL;
    return right->distance == wrong->distance ? "tie" : "choice";
}

static void append_games(GString *out, const finding *found) {
    const comparison *games = &found->failure.games;
    char text[1024] = "";
    FILE *lines = fmemopen(text, sizeof text, "w");
    if (lines) {
        comparison_print(lines, games, found->tested.kind->noun);
        fclose(lines);
    }
    if (found->why.has_games)
        g_string_append(out,
                        "Its moves were not seen. These are of the game that fits its total.\n");
    g_string_append(out, text);
    if (found->failure.compared && found->failure.kind == WRONG_ANSWER &&
        trace_meal(&games->got.trace, games->wrong_meal)) {
        const char *objection = objection_to_move(finding_board(found), games);
        append(out, "%s\n",
               objection ? objection
                         : "The shark could make that move, but the rules choose the other.");
    }
    g_string_append_c(out, '\n');
}

static void append_certainty(GString *out, const finding *found) {
    if (found->why.doubt)
        paragraph(out, "%s", found->why.doubt);
    else if (found->certainty == NOT_REPEATED && !found->is_carried_over)
        paragraph(
            out,
            "This was seen once, and does not reproduce: not on the board alone, nor after the "
            "boards\nbefore it. If an engine saw it, its account is in logs/.");
    else if (found->certainty == FLAKY && found->failures == 0)
        paragraph(
            out, "It failed in a fresh process too, and then no more, so it is not deterministic.");
    else if (found->certainty == FLAKY)
        paragraph(
            out,
            "The core is not deterministic: %s of %s boards in a row failed, about 1 in %s.\nThe "
            "saved sequence repeats the board until a failure is all but sure. Look for "
            "clocks,\nrandomness and addresses. This is one failure that was seen.",
            grouped(found->failures), grouped(found->runs), grouped(found->runs / found->failures));
    else if (!is_single(found->calls) && found->failure.kind == OUT_OF_MEMORY)
        paragraph(out, "No one board is to blame: memory that each call keeps adds up.");
    else if (sequence_length(found->calls) > 1)
        paragraph(
            out, "It fails at the last of %s boards given to one process%s.",
            grouped(sequence_length(found->calls)),
            is_single(found->original)
                ? ""
                : ", and not on that board alone,\nso the core keeps something from call to call");
}

static void append_conditions(GString *out, const finding *found) {
    const run_limits *limits = &found->tested.limits;
    if (found->cut_short && found->certainty == CONFIRMED && is_single(found->calls) &&
        !found->finite)
        paragraph(out, "Shrinking ran out of time, so a simpler board may fail too.");
    if (found->finite && found->failure.kind == TOO_SLOW)
        paragraph(out, "Smaller boards do finish, so it may be slow and not endless.");
    if (found->failure.kind == TOO_SLOW && limits->set_up_seconds > 0)
        paragraph(out,
                  "Work that is done once, such as building a table, may take %g s. --timeout "
                  "raises both limits.",
                  limits->set_up_seconds);
    if (limits->stack_mb > 0 && g_str_equal(found->failure.signature.error, STACK_OVERFLOW))
        paragraph(out, "It needs more than the %zu MB of stack that this build has.",
                  limits->stack_mb);
    if (found->needs_garbage)
        paragraph(
            out,
            "It passes when the cells past N*N are 0, so it reads them. They may hold anything.");
    if (found->needs_seed)
        paragraph(
            out,
            "It passes under some hash seeds, so it depends on the order of a set of strings.");
    if (*found->failure.stuck_at)
        paragraph(out, "When its time ran out it was at %s.", found->failure.stuck_at);
}

static void append_neighbour(GString *out, const finding *found) {
    shark_board board = *finding_board(found);
    int changed = found->neighbour.cell;
    board.cells[changed] = found->neighbour.content;
    append(out,
           "The nearest board that passes has %d in place of the %d at row %d, "
           "column %d. Its answer is %d:",
           board.cells[changed], finding_board(found)->cells[changed], changed / board.side + 1,
           changed % board.side + 1, reference_solve(&board, NULL));
    GString *rows = new_string(NULL);
    for (int cell = 0; cell < board.side * board.side; cell++)
        append(rows, cell == changed ? "%s[%d]" : "%s %d ", cell % board.side ? "" : "\n ",
               board.cells[cell]);
    paragraph(out, "%s", replace_all(" +$", rows->str, ""));
}

char *details_of(const finding *found) {
    const outcome *failure = &found->failure;
    GString *out = new_string(NULL);
    append_certainty(out, found);
    append_conditions(out, found);
    if (*failure->output)
        append(out, "The end of its output:\n%s\n", failure->output);
    if (*failure->errors)
        append(out, "%s%s\n", found->tested.kind->errors_heading, failure->errors);
    if (found->why.paragraphs)
        g_string_append(out, found->why.paragraphs);
    if (found->neighbour.found)
        append_neighbour(out, found);
    if (failure->compared || found->why.has_games)
        append_games(out, found);
    if (found->tested.kind->tells_right_game && failure->kind != DEBUG_PRINTS)
        append(out, "The right game:\n%s\n",
               game_table(finding_board(found), MEALS_SHOWN, found->why.wrong_meal));
    if (found->remark)
        append(out, "%s\n", found->remark);
    return out->str;
}
