/* Draws a game on its board. */
#include "report/report.h"

enum { CELL = 44, MARGIN = 32, LINE = 20, LEAST_WIDTH = 440 };

/* Bigger fish are darker. There is a colour for every size that board text can hold. */
static const char *const fills[SHARK_MARK] = {"#ffffff", "#dcf3d4", "#bfe5cb", "#f3ebbd", "#ead5b0",
                                              "#c9ccd4", "#9fa8b5", "#8e98a8", "#7f8a9c"};

typedef struct {
    const shark_board *board;
    GString *svg;
    int captions;    /* This many lines have been written below the board. */
    game_state game; /* It is as far as the route has been drawn. */
} picture;

static int centre(int coordinate) {
    return MARGIN + coordinate * CELL + CELL / 2;
}

static spot spot_of(const shark_board *board, int cell) {
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): no board is empty. */
    return (spot){cell / board->side, cell % board->side};
}

static void draw_number(GString *svg, int x, int y, const char *colour, int number) {
    svg_text(svg, x, y, formatted("font-size='12' fill='%s'", colour), formatted("%d", number));
}

static void draw_square(GString *svg, spot at, const char *style) {
    append(svg, "<rect x='%d' y='%d' width='%d' height='%d' %s/>\n", centre(at.col) - CELL / 2,
           centre(at.row) - CELL / 2, CELL, CELL, style);
}

static void draw_circle(GString *svg, spot at, const char *style) {
    append(svg, "<circle cx='%d' cy='%d' r='13' %s/>\n", centre(at.col), centre(at.row), style);
}

static void draw_grid(GString *svg, const shark_board *board) {
    for (int i = 0; i < board->side; i++) {
        draw_number(svg, centre(i), MARGIN - 8, MUTED, i + 1);
        draw_number(svg, MARGIN / 2, centre(i) + 4, MUTED, i + 1);
    }
    for (int cell = 0; cell < board->side * board->side; cell++) {
        spot at = spot_of(board, cell);
        int fish = board->cells[cell] % SHARK_MARK;
        draw_square(svg, at, formatted("fill='%s' stroke='" RULED "'", fills[fish]));
        if (fish)
            draw_number(svg, centre(at.col) - CELL / 2 + 7, centre(at.row) - CELL / 2 + 13, INK,
                        fish);
    }
}

static void draw_path(GString *svg, const spot path[], int steps, int shift, const char *opening) {
    append(svg, "%s", opening);
    for (int swum = 0; swum <= steps; swum++)
        append(svg, " %d,%d", centre(path[swum].col) + shift, centre(path[swum].row) + shift);
    append(svg, "' fill='none' stroke-linejoin='round'/>\n");
}

static void draw_caption(picture *self, const char *colour, const char *words) {
    svg_text(self->svg, MARGIN, MARGIN + self->board->side * CELL + 6 + ++self->captions * LINE,
             formatted("text-anchor='start' fill='%s'", colour), words);
}

static void draw_cross(picture *self, spot at, const char *meaning) {
    append(self->svg,
           "<path stroke='" ORANGE "' stroke-width='3' d='M%d %dl12 12m0 -12l-12 12'/>\n",
           centre(at.col) + CELL / 2 - 15, centre(at.row) - CELL / 2 + 3);
    draw_caption(self, ORANGE, formatted("Cross: %s", meaning));
}

static void draw_badge(GString *svg, spot at, const char *colour, const char *label) {
    draw_circle(svg, at, formatted("fill='%s'", colour));
    svg_text(
        svg, centre(at.col), centre(at.row) + 4,
        formatted("font-size='%d' fill='#fff' font-weight='bold'", strlen(label) > 2 ? 11 : 13),
        label);
}

/* Draws the board, and the legs to that many meals and to the next. Each leg runs a little off
 * centre, so that legs through one corridor do not hide each other. */
static picture *start_picture(const shark_board *board, const char *title, int meals,
                              int more_captions) {
    picture *self = NEW(picture, 1);
    int size = board->side * CELL;
    self->board = board;
    self->svg =
        svg_start(MAX(2 * MARGIN + size, LEAST_WIDTH), MARGIN + size + (more_captions + 3) * LINE,
                  formatted("Baby Shark, N=%d. %s", board->side, title));
    draw_grid(self->svg, board);
    draw_caption(self, INK, title);
    game_state *game = &self->game;
    game_start(game, board);
    for (int meal = 0; meal <= meals && game_find_prey(game); meal++) {
        spot path[SHARK_MAX_CELLS];
        flood_path(&game->search, game->prey, game->search.depth, path);
        draw_path(self->svg, path, game->search.depth,
                  game->search.depth > 1 ? ((meal + 2) % 5 - 2) * 3 : 0,
                  "<polyline stroke='" BLUE "' stroke-opacity='.7' stroke-width='2' points='");
        if (meal < meals)
            game_eat(game);
    }
    return self;
}

/* Numbers that many meals, on top of all the routes. */
static char *end_picture(picture *self, int meals) {
    shark_trace trace;
    fast_solve(self->board, &trace);
    draw_badge(self->svg, spot_of(self->board, shark_board_find_shark(self->board)), INK, "S");
    for (int meal = 0; meal < MIN(meals, trace.count); meal++)
        draw_badge(self->svg, (spot){trace.meals[meal].row, trace.meals[meal].col}, BLUE,
                   formatted("%d", meal + 1));
    draw_caption(self, MUTED, "S: start. Discs: meals in order. Corners: fish sizes.");
    return svg_end(self->svg);
}

static char *describe_game(const shark_board *board) {
    int meals = count_meals(board);
    return formatted("%d meal%s, total time %d", meals, plural((guint64)meals),
                     fast_solve(board, NULL));
}

char *draw_game(const shark_board *board) {
    return end_picture(start_picture(board, describe_game(board), SHARK_MAX_CELLS, 0),
                       SHARK_MAX_CELLS);
}

static bool find_path(spot from, bitboard open, const shark_meal *meal, spot path[]) {
    bitboard goal = {{0}};
    spot to = {meal->row, meal->col};
    bitboard_flip(&goal, to);
    bitboard_add(&open, &goal);
    flood reach;
    flood_layers(&reach, from, &open, &goal);
    if (reach.hit && reach.depth == meal->distance)
        flood_path(&reach, to, reach.depth, path);
    return reach.hit && reach.depth == meal->distance;
}

/* Draws a path of the length that the subject counted: with the blamed cell the other way round, or
 * by the rules. If there is none, it is a straight line. */
static void draw_wrong_move(picture *self, const shark_meal *meal, const explanation *why) {
    enum { BESIDE = 7 };
    const game_state *game = &self->game;
    bitboard misjudged = game->open;
    if (why->blame)
        bitboard_flip(&misjudged, why->blamed_cell);
    spot path[SHARK_MAX_CELLS] = {game->shark, {meal->row, meal->col}};
    bool has_path = find_path(game->shark, misjudged, meal, path) ||
                    find_path(game->shark, game->open, meal, path);
    draw_path(self->svg, path, has_path ? meal->distance : 1, BESIDE,
              "<path stroke='" ORANGE "' stroke-width='2.5' stroke-dasharray='6 4' d='M");
    draw_square(self->svg, (spot){meal->row, meal->col},
                "fill='none' stroke='" ORANGE "' stroke-width='3' stroke-dasharray='7 4'");
}

static const char *describe_move(const shark_meal *meal) {
    return meal ? formatted("row %d, column %d, distance %d", counted_from_1(meal->row),
                            counted_from_1(meal->col), meal->distance)
                : "ends the game";
}

static char *draw_wrong_meal(const finding *found, const char *totals) {
    const shark_board *board = finding_board(found);
    const comparison *games = &found->failure.games;
    const char *noun = found->tested.kind->noun;
    const shark_meal *right = trace_meal(&games->expected.trace, games->wrong_meal);
    const shark_meal *wrong = trace_meal(&games->got.trace, games->wrong_meal);
    const char *title = formatted("%s. They part at meal %d.", totals, games->wrong_meal + 1);
    picture *self = start_picture(board, title, games->wrong_meal, found->why.blame ? 3 : 2);
    if (wrong && wrong->row < board->side && wrong->col < board->side)
        draw_wrong_move(self, wrong, &found->why);
    if (right)
        draw_circle(self->svg, (spot){right->row, right->col},
                    "fill='none' stroke='" BLUE "' stroke-width='4'");
    draw_caption(self, BLUE, formatted("Reference (solid ring): %s", describe_move(right)));
    draw_caption(self, ORANGE,
                 formatted("%c%s (dashed square): %s", g_ascii_toupper(*noun), noun + 1,
                           describe_move(wrong)));
    if (found->why.blame)
        draw_cross(self, found->why.blamed_cell, found->why.blame);
    return end_picture(self, games->wrong_meal);
}

char *draw_finding(const finding *found) {
    const shark_board *board = finding_board(found);
    const outcome *failure = &found->failure;
    /* Nothing shows how far a game got that crashed or hung, so no route is drawn. */
    if (!found->tested.kind->tells_right_game && !failure->compared &&
        failure->kind != STALE_ANSWER)
        return end_picture(start_picture(board, "The board on which the core fails", -1, 0), 0);
    bool has_games = failure->compared || found->why.has_games;
    const char *totals = formatted("Totals: reference %d, %s %d", failure->games.expected.total,
                                   found->tested.kind->noun, failure->games.got.total);
    if (has_games && failure->games.wrong_meal >= 0 && failure->kind != HARNESS_FAULT)
        return draw_wrong_meal(found, totals);
    picture *self = start_picture(board, has_games ? totals : describe_game(board), SHARK_MAX_CELLS,
                                  found->neighbour.found);
    if (found->neighbour.found)
        draw_cross(self, spot_of(board, found->neighbour.cell),
                   formatted("with %d in this cell, it passes", found->neighbour.content));
    return end_picture(self, SHARK_MAX_CELLS);
}
