/* The body of a report. Each paragraph ends with an empty line. */
#include "report/report.h"

#include "reference.h"
#include "report/story.h"

#include <stdlib.h>

enum { MEALS_SHOWN = 8 };

bool games_of(const finding *found, comparison *games) {
    *games = found->seen.games;
    if (found->seen.compared || found->mistake.which == NO_MISTAKE ||
        found->seen.kind != WRONG_ANSWER)
        return found->seen.compared;
    games->expected.total = reference_solve(finding_board(found), &games->expected.trace);
    games->got.total = games->got.total_without_trace =
        variant_solve(found->mistake, finding_board(found), &games->got.trace);
    compare_games(games);
    return true;
}

static void append_games(GString *out, const finding *found) {
    comparison games;
    char *text = NULL;
    size_t size = 0;
    FILE *lines = games_of(found, &games) ? open_memstream(&text, &size) : NULL;
    if (!lines)
        return;
    comparison_print(lines, &games, found->is_core ? "core" : "program");
    fclose(lines);
    g_string_append_printf(out, "%s\n", text);
    free(text);
}

static void append_certainty(GString *out, const finding *found) {
    g_autofree char *runs = grouped(found->runs);
    g_autofree char *odds = grouped(found->runs / MAX(found->failures, 1));
    g_autofree char *length = grouped(sequence_length(finding_calls(found)));
    if (found->certainty == NOT_REPEATED)
        g_string_append(out,
                        "An engine saw this, but it does not reproduce: not on the board alone, "
                        "after the boards\nbefore it, or under MSan. The machine may have "
                        "stalled. The engine's account is in logs/.\n\n");
    else if (found->certainty == FLAKY && found->is_core)
        g_string_append_printf(
            out,
            "The core is not deterministic: %" G_GUINT64_FORMAT
            " of %s boards in a row failed, about 1 in %s.\nThe saved sequence repeats the "
            "board until a failure is all but sure. Look for clocks,\nrandomness "
            "and addresses. This is one failure that was seen.\n\n",
            found->failures, runs, odds);
    else if (found->certainty == FLAKY && found->seen.kind == TOO_SLOW)
        g_string_append(out, "It finished in time when run again, so it is near the limit or not "
                             "deterministic.\n\n");
    else if (found->certainty == FLAKY)
        g_string_append_printf(out,
                               "The program is not deterministic: %" G_GUINT64_FORMAT
                               " of %s more runs on this board did the same,\nso the board was not "
                               "shrunk. Look for uninitialized values, clocks and randomness.\n\n",
                               found->failures, runs);
    else if (!is_single(finding_calls(found)) && found->seen.kind == OUT_OF_MEMORY)
        g_string_append(out, "No one board is to blame: memory that each call keeps adds up.\n\n");
    else if (!is_single(finding_calls(found)))
        g_string_append_printf(out, "It fails at the last of %s boards given to one process%s.\n\n",
                               length,
                               found->certainty == CONFIRMED
                                   ? ", and not on that board alone,\nso the core keeps something "
                                     "from call to call"
                                   : "");
}

static void append_conditions(GString *out, const finding *found) {
    if (found->cut_short && found->certainty == CONFIRMED && found->seen.kind != OUT_OF_MEMORY &&
        !found->finite)
        g_string_append(out, "Shrinking ran out of time, so a simpler board may fail too.\n\n");
    if (found->finite && found->seen.kind == TOO_SLOW)
        g_string_append(out, "Smaller boards do finish, so it may be slow and not endless.\n\n");
    if (found->needs_leftovers)
        g_string_append(out, "It passes when the cells past N*N are 0, so it reads them. They may "
                             "hold anything.\n\n");
    if (found->needs_seed)
        g_string_append(out, "It passes under some hash seeds, so it depends on the order of a set "
                             "of strings.\n\n");
    if (*found->seen.stuck_at)
        g_string_append_printf(out, "When its time ran out it was at %s.\n\n",
                               found->seen.stuck_at);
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

static void append_hints(GString *out, const finding *found) {
    static const char *const plain[FACTS] = {[FACT_NO_MEAL] = "the shark never eats",
                                             [FACT_TOP_ROW] = "the shark starts in the top row",
                                             [FACT_LEFT_COLUMN] =
                                                 "the shark starts in the leftmost column"};
    g_string_append_printf(
        out, "True of all %u boards that failed, and of %u of the %u that passed:\n",
        found->hints->failing, found->hints->passing_with_it, found->hints->passing);
    for (const hint *next = found->hints; next < found->hints + found->hint_count; next++) {
        if (plain[next->fact])
            g_string_append_printf(out, "  - %s\n", plain[next->fact]);
        else
            g_string_append_printf(
                out, "  - %s: %d or more\n",
                next->fact == FACT_SIDE ? "N" : measure_infos[next->fact].meaning, next->least);
    }
    g_string_append_c(out, '\n');
}

void append_details(GString *out, const finding *found) {
    const outcome *seen = &found->seen;
    append_certainty(out, found);
    append_conditions(out, found);
    if (*seen->output)
        g_string_append_printf(out, "The end of its output:\n%s\n", seen->output);
    if (*seen->errors)
        g_string_append_printf(out, "%s%s\n", found->is_core ? "" : "Its standard error:\n",
                               seen->errors);
    if (found->mistake.which != NO_MISTAKE)
        append_mistake(out, found->mistake);
    append_games(out, found);
    if (!found->is_core && seen->kind != DEBUG_PRINTS) {
        tell_game(g_string_append(out, "The right game:\n"), finding_board(found), MEALS_SHOWN);
        g_string_append_c(out, '\n');
    }
    if (found->hint_count > 0)
        append_hints(out, found);
    if (found->remark)
        g_string_append_printf(out, "%s\n", found->remark);
}
