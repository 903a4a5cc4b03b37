#include "report/report.h"

static void tell_meal(GString *out, const shark_board *board, const game_facts *game, int index,
                      int time) {
    const meal_facts *meal = &game->meals[index];
    int size_after =
        index + 1 < game->values[MEASURE_MEALS] ? meal[1].size : game->values[MEASURE_SIZE];
    append(out, "%6d %4d %4d %5d %6d %5d", index + 1, meal->row + 1, meal->col + 1,
           board->cells[meal->row * board->side + meal->col], meal->distance, time);
    if (meal->decided_by != NO_TIE)
        append(out, "  %s of %d tied", meal->decided_by == TIE_BY_ROW ? "topmost" : "top left",
               meal->tied);
    if (size_after > meal->size)
        append(out, "%s grows to size %d", meal->decided_by != NO_TIE ? ";" : " ", size_after);
}

static void tell_ending(GString *out, const shark_board *board, const int values[]) {
    int left = -1 - values[MEASURE_MEALS];
    for (int cell = 0; cell < board->side * board->side; cell++)
        left += board->cells[cell] != 0;
    int stranded = values[MEASURE_STRANDED];
    append(out, "The game ends at time %d, with the shark at size %d: ", values[MEASURE_TOTAL],
           values[MEASURE_SIZE]);
    if (left == 0)
        g_string_append(out, "no fish is left.\n");
    else if (stranded == 0)
        append(out, "the %d fish left %s too big to eat.\n", left, left == 1 ? "is" : "are");
    else
        append(out, "%d edible fish %s walled in by bigger ones.\n", stranded,
               stranded == 1 ? "is" : "are");
}

char *game_table(const shark_board *board, int most_rows, int wrong_meal) {
    GString *out = new_string(NULL);
    game_facts game;
    measure_game(MEASURE_COUNT, board, &game);
    int meals = game.values[MEASURE_MEALS];
    if (meals > 0)
        g_string_append(out, "  meal  row  col  fish  steps  time\n");
    int time = 0;
    bool skipping = false;
    for (int i = 0; i < meals; i++) {
        time += game.meals[i].distance;
        bool at_an_end = i < most_rows / 2 || i >= meals - most_rows / 2;
        bool shown = at_an_end || (wrong_meal > 0 && abs(i + 1 - wrong_meal) <= 1);
        if (shown) {
            tell_meal(out, board, &game, i, time);
            g_string_append(out, i + 1 == wrong_meal ? "  <- it goes wrong here\n" : "\n");
        } else if (!skipping) {
            g_string_append(out, "   ...\n");
        }
        skipping = !shown;
    }
    tell_ending(out, board, game.values);
    return out->str;
}
