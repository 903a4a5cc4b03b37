#include "report/details.h"

#include "report/explanation.h"
#include "report/story.h"

#include <stdlib.h>

enum { MEALS_SHOWN = 8 };

static void append_games(GString *out, const finding *found) {
    comparison games;
    char *text = NULL;
    size_t size = 0;
    FILE *lines = games_of(found, &games) ? open_memstream(&text, &size) : NULL;
    if (!lines)
        return;
    comparison_print(lines, &games, found->kind->noun);
    fclose(lines);
    g_string_append_printf(out, "%s\n", text);
    free(text);
}

static void append_certainty(GString *out, const finding *found) {
    g_autofree char *runs = grouped(found->runs);
    g_autofree char *odds = grouped(found->runs / MAX(found->failures, 1));
    g_autofree char *length = grouped(sequence_length(found->calls));
    if (found->certainty == NOT_REPEATED)
        g_string_append(out,
                        "An engine saw this, but it does not reproduce: not on the board alone, "
                        "after the boards\nbefore it, or under MSan. The machine may have "
                        "stalled. The engine's account is in logs/.\n\n");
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
    else if (found->certainty == FLAKY)
        g_string_append_printf(out,
                               "The program is not deterministic: %" G_GUINT64_FORMAT
                               " of %s more runs on this board did the same,\nso the board was not "
                               "shrunk. Look for uninitialized values, clocks and randomness.\n\n",
                               found->failures, runs);
    else if (!is_single(found->calls) && found->failure.kind == OUT_OF_MEMORY)
        g_string_append(out, "No one board is to blame: memory that each call keeps adds up.\n\n");
    else if (!is_single(found->calls))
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
