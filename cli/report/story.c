#include "report/story.h"

#include "game/measures.h"
#include "shark_board.h"
#include "system/files.h"

static void tell_meal(FILE *out, const shark_board *board, const game_facts *game, int index,
                      int time) {
    const meal_facts *meal = &game->meals[index];
    int size_after =
        index + 1 < game->values[MEASURE_MEALS] ? meal[1].size : game->values[MEASURE_SIZE];
    fprintf(out, "%6d %4d %4d %5d %6d %5d", index + 1, meal->row + 1, meal->col + 1,
            board->cells[meal->row * board->side + meal->col], meal->distance, time);
    if (meal->decided_by != NO_TIE)
        fprintf(out, "  %s of %d tied", meal->decided_by == TIE_BY_ROW ? "topmost" : "top left",
                meal->tied);
    if (size_after > meal->size)
        fprintf(out, "%s grows to size %d", meal->decided_by != NO_TIE ? ";" : " ", size_after);
    fputc('\n', out);
}

static void tell_ending(FILE *out, const shark_board *board, const int values[]) {
    int left = -1 - values[MEASURE_MEALS];
    for (int cell = 0; cell < board->side * board->side; cell++)
        left += board->cells[cell] != 0;
    int stranded = values[MEASURE_STRANDED];
    fprintf(out, "The game ends at time %d, with the shark at size %d: ", values[MEASURE_TOTAL],
            values[MEASURE_SIZE]);
    if (left == 0)
        fputs("no fish is left.\n", out);
    else if (stranded == 0)
        fprintf(out, "the %d fish left %s too big to eat.\n", left, left == 1 ? "is" : "are");
    else
        fprintf(out, "%d edible fish %s walled in by bigger ones.\n", stranded,
                stranded == 1 ? "is" : "are");
}

char *tell_game(const shark_board *board, int most_rows) {
    game_facts game;
    measure_game(board, &game);
    int meals = game.values[MEASURE_MEALS];
    draft story;
    draft_open(&story);
    if (meals > 0)
        fputs("  meal  row  col  fish  steps  time\n", story.stream);
    for (int i = 0, time = 0; i < meals; i++) {
        time += game.meals[i].distance;
        if (meals <= most_rows || i < most_rows / 2 || i >= meals - most_rows / 2)
            tell_meal(story.stream, board, &game, i, time);
        else if (i == most_rows / 2)
            fputs("   ...\n", story.stream);
    }
    tell_ending(story.stream, board, game.values);
    fclose(story.stream);
    return story.printed.bytes;
}

text tell_oddities(const shark_board *board) {
    /* A measure is worth a line from `notable` up. */
    static const struct {
        measure which;
        int notable;
        const char *before, *after;
    } remarks[] = {
        {MEASURE_LEG, 2 * SHARK_MAX_SIDE - 1, "one leg is ", " steps"},
        {MEASURE_SIZE, SHARK_MAX_FISH + 1, "the shark reaches size ", ""},
        {MEASURE_MEALS, 40, "the shark eats ", " fish"},
        {MEASURE_TOTAL, 256, "the total is large: ", ""},
        {MEASURE_LAYER, 2 * SHARK_MAX_SIDE, "a search has ", " cells at one distance"},
        {MEASURE_RIVAL, 2 * SHARK_MAX_SIDE - 1, "a fish is passed over at ", " steps away"},
        {MEASURE_DETOUR, 1, "bigger fish force a detour of ", " extra steps"},
        {MEASURE_STRANDED, 1, "a fish is walled in for good (", " in all)"},
        {MEASURE_FREED, 1, "a fish is walled in until the shark grows (", " in all)"},
        {MEASURE_ROW_TIES, 1, "a tie goes to the topmost fish (", " in all)"},
        {MEASURE_COLUMN_TIES, 1, "a tie in one row goes to the leftmost fish (", " in all)"},
    };
    game_facts game;
    measure_game(board, &game);
    text lines = text_of("%s", "");
    for (size_t i = 0; i < COUNT_OF(remarks); i++)
        if (game.values[remarks[i].which] >= remarks[i].notable)
            text_add(&lines, "  - %s%d%s\n", remarks[i].before, game.values[remarks[i].which],
                     remarks[i].after);
    if (game.values[MEASURE_MEALS] == 0)
        text_add(&lines, "  - the shark never eats\n");
    int shark = shark_board_find_shark(board);
    if (shark % board->side == 0)
        text_add(&lines, "  - the shark starts in the leftmost column\n");
    if (shark < board->side)
        text_add(&lines, "  - the shark starts in the top row\n");
    return lines;
}
