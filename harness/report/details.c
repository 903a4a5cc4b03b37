#include "report/details.h"

#include "game/player.h"
#include "report/explanation.h"
#include "report/story.h"
#include "subject/crash.h"

#include <stdlib.h>

enum { MEALS_SHOWN = 8 };

/* The trace is right up to this meal, so the board's state there is known. */
static void append_impossible_move(GString *out, const shark_board *board,
                                   const comparison *games) {
    const shark_meal *wrong = trace_meal(&games->got.trace, games->parting);
    if (!wrong)
        return;
    if (wrong->row >= board->side || wrong->col >= board->side) {
        g_string_append(out, "That cell is off the board.\n");
        return;
    }
    player game;
    player_start(&game, board);
    for (int meal = 0; meal < games->parting && player_look(&game); meal++) {
        if (game.prey.row == wrong->row && game.prey.col == wrong->col) {
            g_string_append_printf(out, "That fish was already eaten, at meal %d.\n", meal + 1);
            return;
        }
        player_eat(&game);
    }
    int fish = board->cells[wrong->row * board->side + wrong->col] % SHARK_MARK;
    bitboard goal = {{0}};
    bitboard_flip(&goal, (spot){wrong->row, wrong->col});
    flood_layers(&game.search, game.shark, &game.open, &goal);
    if (fish == 0)
        g_string_append(out, "There is no fish in that cell.\n");
    else if (fish >= game.size)
        g_string_append_printf(out, "That fish is too big: it has size %d, and the shark %d.\n",
                               fish, game.size);
    else if (!game.search.hit)
        g_string_append(out, "That fish cannot be reached: bigger ones wall it in.\n");
    else if (game.search.depth != wrong->distance)
        g_string_append_printf(out, "That fish is at distance %d.\n", game.search.depth);
}

static void append_games(GString *out, const finding *found) {
    comparison games;
    char *text = NULL;
    size_t size = 0;
    FILE *lines = games_of(found, &games) ? open_memstream(&text, &size) : NULL;
    if (!lines)
        return;
    comparison_print(lines, &games, found->kind->noun);
    fclose(lines);
    if (!found->failure.compared)
        g_string_append(out,
                        "Its moves were not seen. These are of the game that fits its total.\n");
    g_string_append(out, text);
    free(text);
    if (found->failure.compared && found->failure.kind == WRONG_ANSWER)
        append_impossible_move(out, finding_board(found), &games);
    g_string_append_c(out, '\n');
}

static void append_certainty(GString *out, const finding *found) {
    g_autofree char *runs = grouped(found->runs);
    g_autofree char *odds = grouped(found->runs / MAX(found->failures, 1));
    g_autofree char *length = grouped(sequence_length(found->calls));
    if (found->certainty == NOT_REPEATED && found->kind->keeps_state)
        g_string_append(
            out, "This was seen once, and does not reproduce: not on the board alone, nor after "
                 "the boards\nbefore it. If an engine saw it, its account is in logs/.\n\n");
    else if (found->certainty == NOT_REPEATED)
        g_string_append_printf(out,
                               "This was seen once, and not in %s more runs on this board. So the "
                               "program is not deterministic,\nor it is very near a limit.\n\n",
                               runs);
    else if (found->certainty == FLAKY && found->kind->keeps_state && found->failures > 0)
        g_string_append_printf(
            out,
            "The core is not deterministic: %" G_GUINT64_FORMAT
            " of %s boards in a row failed, about 1 in %s.\nThe saved sequence repeats the "
            "board until a failure is all but sure. Look for clocks,\nrandomness "
            "and addresses. This is one failure that was seen.\n\n",
            found->failures, runs, odds);
    else if (found->certainty == FLAKY && found->failure.kind == TOO_SLOW)
        g_string_append(out, "It finished in time when run again, so it is near the limit or not "
                             "deterministic.\n\n");
    else if (found->certainty == FLAKY && found->failures == 0)
        g_string_append(out, "The program is not deterministic: in many more runs it failed "
                             "again, at no fixed one.\nSo the board was not shrunk. Look for "
                             "uninitialized values, clocks and randomness.\n\n");
    else if (found->certainty == FLAKY)
        g_string_append_printf(out,
                               "The program is not deterministic: %" G_GUINT64_FORMAT
                               " of %s more runs on this board did the same,\nso the board was not "
                               "shrunk. Look for uninitialized values, clocks and randomness.\n\n",
                               found->failures, runs);
    else if (!is_single(found->calls) && found->failure.kind == OUT_OF_MEMORY)
        g_string_append(out, "No one board is to blame: memory that each call keeps adds up.\n\n");
    else if (sequence_length(found->calls) > 1)
        g_string_append_printf(out, "It fails at the last of %s boards given to one process%s.\n\n",
                               length,
                               !is_single(found->original)
                                   ? ", and not on that board alone,\nso the core keeps something "
                                     "from call to call"
                                   : "");
}

static void append_conditions(GString *out, const finding *found) {
    if (found->cut_short && found->certainty == CONFIRMED && is_single(found->calls) &&
        !found->finite)
        g_string_append(out, "Shrinking ran out of time, so a simpler board may fail too.\n\n");
    if (found->finite && found->failure.kind == TOO_SLOW)
        g_string_append(out, "Smaller boards do finish, so it may be slow and not endless.\n\n");
    if (found->failure.kind == TOO_SLOW && found->limits.set_up_seconds > 0)
        g_string_append_printf(out,
                               "Work that is done once, such as building a table, may take %g s. "
                               "--timeout raises both limits.\n\n",
                               found->limits.set_up_seconds);
    if (found->limits.stack_mb > 0 && g_str_equal(found->failure.signature.error, STACK_OVERFLOW))
        g_string_append_printf(out,
                               "It needs more than the %zu MB of stack that this build has.\n\n",
                               found->limits.stack_mb);
    if (found->needs_leftovers)
        g_string_append(out, "It passes when the cells past N*N are 0, so it reads them. They may "
                             "hold anything.\n\n");
    if (found->needs_seed)
        g_string_append(out, "It passes under some hash seeds, so it depends on the order of a set "
                             "of strings.\n\n");
    if (*found->failure.stuck_at)
        g_string_append_printf(out, "When its time ran out it was at %s.\n\n",
                               found->failure.stuck_at);
}

void append_details(GString *out, const finding *found) {
    const outcome *failure = &found->failure;
    append_certainty(out, found);
    append_conditions(out, found);
    if (*failure->output)
        g_string_append_printf(out, "The end of its output:\n%s\n", failure->output);
    if (*failure->errors)
        g_string_append_printf(out, "%s%s\n", found->kind->errors_heading, failure->errors);
    append_explanation(out, found);
    append_games(out, found);
    if (found->kind->tells_right_game && failure->kind != DEBUG_PRINTS) {
        tell_game(g_string_append(out, "The right game:\n"), finding_board(found), MEALS_SHOWN,
                  first_wrong_meal(found));
        g_string_append_c(out, '\n');
    }
    if (found->remark)
        g_string_append_printf(out, "%s\n", found->remark);
}
