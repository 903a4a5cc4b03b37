#include "report/picture.h"

#include "game/player.h"
#include "report/explanation.h"
#include "shark_board.h"

#include <stdlib.h>

/* The picture brings its own paper, so it reads the same on light and dark pages. Blue and orange
 * stay apart for colour-blind readers, and the marks differ in shape too. */
#define PAPER "#f7f9fb"
#define INK "#1c2733"
#define MUTED "#5b6b7b"
#define BLUE "#0b62c4"
#define ORANGE "#c64600"

enum { CELL = 44, MARGIN = 32, LINE = 20, LEAST_WIDTH = 440 };

static const char *const fish_fills[SHARK_MAX_FISH + 1] = {
    "#ffffff", "#dcf3d4", "#bfe5cb", "#f3ebbd", "#ead5b0", "#c9ccd4", "#9fa8b5"};

static int centre(int coordinate) {
    return MARGIN + coordinate * CELL + CELL / 2;
}

static void draw_text(GString *out, int x, int y, int size, const char *style, const char *words) {
    g_string_append_printf(out, "<text x='%d' y='%d' font-size='%d' %s>%s</text>\n", x, y, size,
                           style, words);
}

static void draw_number(GString *out, int x, int y, const char *style, int number) {
    g_autofree char *digits = g_strdup_printf("%d", number);
    draw_text(out, x, y, 12, style, digits);
}

static void draw_cell(GString *out, int x, int y, int fish) {
    g_string_append_printf(
        out, "<rect x='%d' y='%d' width='%d' height='%d' fill='%s' stroke='#d5dce3'/>\n", x, y,
        CELL, CELL, fish_fills[fish]);
    if (fish)
        draw_number(out, x + 7, y + 13, "fill='" INK "'", fish);
}

static void draw_grid(GString *out, const shark_board *board) {
    for (int i = 0; i < board->side; i++) {
        draw_number(out, centre(i), MARGIN - 8, "fill='" MUTED "'", i + 1);
        draw_number(out, MARGIN / 2, centre(i) + 4, "fill='" MUTED "'", i + 1);
    }
    for (int row = 0; row < board->side; row++)
        for (int col = 0; col < board->side; col++)
            draw_cell(out, centre(col) - CELL / 2, centre(row) - CELL / 2,
                      board->cells[row * board->side + col] % SHARK_MARK);
}

/* Each leg runs a little off centre, so that legs through one corridor do not hide each other. */
static void draw_leg(GString *out, const player *game, int number) {
    spot path[SHARK_MAX_CELLS];
    flood_path(&game->search, game->prey, game->search.depth, path);
    int shift = game->search.depth > 1 ? (number % 5 - 2) * 3 : 0;
    g_string_append(out,
                    "<polyline fill='none' stroke='" BLUE "' stroke-opacity='.7' stroke-width='2' "
                    "stroke-linejoin='round' points='");
    for (int swum = 0; swum <= game->search.depth; swum++)
        g_string_append_printf(out, " %d,%d", centre(path[swum].col) + shift,
                               centre(path[swum].row) + shift);
    g_string_append(out, "'/>\n");
}

static void draw_badge(GString *out, spot at, const char *fill, const char *label) {
    g_string_append_printf(out, "<circle cx='%d' cy='%d' r='13' fill='%s'/>\n", centre(at.col),
                           centre(at.row), fill);
    draw_text(out, centre(at.col), centre(at.row) + 4, label[1] && label[2] ? 11 : 13,
              "fill='#fff' font-weight='bold'", label);
}

static void draw_caption(GString *out, int side, int line, const char *colour, const char *words) {
    g_autofree char *style = g_strdup_printf("text-anchor='start' fill='%s'", colour);
    draw_text(out, MARGIN, MARGIN + side * CELL + 6 + line * LINE, 13, style, words);
}

/* `subject_name` is NULL for the reference. */
static void draw_choice(GString *out, int side, const shark_meal *meal, const char *subject_name) {
    g_autoptr(GString) caption = g_string_new(subject_name ? subject_name : "Reference");
    g_string_append(caption, subject_name ? " (dashed square): " : " (solid ring): ");
    if (meal)
        g_string_append_printf(caption, "row %d, column %d, distance %d", counted_from_1(meal->row),
                               counted_from_1(meal->col), meal->distance);
    else
        g_string_append(caption, "ends the game");
    draw_caption(out, side, subject_name ? 3 : 2, subject_name ? ORANGE : BLUE, caption->str);
    if (!meal || meal->row >= side || meal->col >= side)
        return;
    int x = centre(meal->col);
    int y = centre(meal->row);
    if (subject_name)
        g_string_append_printf(
            out,
            "<rect x='%d' y='%d' width='%d' height='%d' fill='none' stroke='" ORANGE
            "' stroke-width='3' stroke-dasharray='7 4'/>\n",
            x - CELL / 2, y - CELL / 2, CELL, CELL);
    else
        g_string_append_printf(out,
                               "<circle cx='%d' cy='%d' r='13' fill='none' stroke='" BLUE
                               "' stroke-width='4'/>\n",
                               x, y);
}

/* Draws the legs to that many meals and to the next, and leaves `walker` just before that. */
static void draw_route(GString *out, const shark_board *board, int meals, player *walker) {
    player_start(walker, board);
    for (int meal = 0; meal <= meals && player_look(walker); meal++) {
        draw_leg(out, walker, meal + 2);
        if (meal < meals)
            player_eat(walker);
    }
}

static spot spot_of(const shark_board *board, int cell) {
    div_t place = div(cell, board->side);
    return (spot){place.quot, place.rem};
}

static void draw_badges(GString *out, const shark_board *board, const shark_trace *trace,
                        int meals) {
    draw_badge(out, spot_of(board, shark_board_find_shark(board)), INK, "S");
    for (int meal = 0; meal < meals; meal++) {
        g_autofree char *number = g_strdup_printf("%d", meal + 1);
        draw_badge(out, (spot){trace->meals[meal].row, trace->meals[meal].col}, BLUE, number);
    }
}

static bool find_path(const player *walker, const bitboard *open, const shark_meal *meal,
                      spot path[]) {
    bitboard goal = {{0}};
    spot to = {meal->row, meal->col};
    bitboard_flip(&goal, to);
    bitboard through = *open;
    bitboard_add(&through, &goal);
    flood search;
    flood_layers(&search, walker->shark, &through, &goal);
    if (!search.hit || search.depth != meal->distance)
        return false;
    flood_path(&search, to, search.depth, path);
    return true;
}

/* A path of the length that the subject counted: by the rules, or with the blamed cell the other
 * way round. If there is none, it is a straight line. */
static void draw_wrong_leg(GString *out, const player *walker, const shark_meal *meal,
                           const rule_verdict *verdict) {
    enum { BESIDE = 7 };
    bitboard misjudged = walker->open;
    if (verdict->has_game && verdict->game.has_cell)
        bitboard_flip(&misjudged, (spot){verdict->game.cell.row, verdict->game.cell.col});
    spot path[SHARK_MAX_CELLS] = {walker->shark, {meal->row, meal->col}};
    bool has_path =
        find_path(walker, &misjudged, meal, path) || find_path(walker, &walker->open, meal, path);
    g_string_append(out, "<path fill='none' stroke='" ORANGE "' stroke-width='2.5' "
                         "stroke-dasharray='6 4' stroke-linejoin='round' d='M");
    for (int swum = 0; swum <= (has_path ? meal->distance : 1); swum++)
        g_string_append_printf(out, " %d,%d", centre(path[swum].col) + BESIDE,
                               centre(path[swum].row) + BESIDE);
    g_string_append(out, "'/>\n");
}

static void draw_cross(GString *out, int row, int col) {
    g_string_append_printf(out,
                           "<path stroke='" ORANGE "' stroke-width='3' d='M%d %dl12 12m0 -12l-12 "
                           "12'/>\n",
                           centre(col) + CELL / 2 - 15, centre(row) - CELL / 2 + 3);
}

static GString *start_picture(const shark_board *board, const char *title, int caption_lines) {
    int width = MAX(2 * MARGIN + board->side * CELL, LEAST_WIDTH);
    int height = MARGIN + board->side * CELL + (caption_lines + 1) * LINE;
    GString *out = g_string_new(NULL);
    g_string_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='DejaVu Sans, Verdana, sans-serif' text-anchor='middle'>\n"
        "<title>Baby Shark, N=%d. %s</title>\n"
        "<rect width='100%%' height='100%%' rx='8' fill='" PAPER "'/>\n",
        width, height, width, height, board->side, title);
    draw_grid(out, board);
    draw_caption(out, board->side, 1, INK, title);
    draw_caption(out, board->side, caption_lines, MUTED,
                 "S: start. Discs: meals in order. Corners: fish sizes.");
    return out;
}

static char *end_picture(GString *out) {
    return g_string_free(g_string_append(out, "</svg>\n"), false);
}

static GString *draw_whole_game(const shark_board *board, const char *own_title,
                                int caption_lines) {
    shark_trace trace;
    int total = player_solve(board, &trace);
    g_autofree char *title = g_strdup_printf("%d meal%s, total time %d", trace.count,
                                             plural((guint64)trace.count), total);
    GString *out = start_picture(board, own_title ? own_title : title, caption_lines);
    player walker;
    draw_route(out, board, trace.count, &walker);
    draw_badges(out, board, &trace, trace.count);
    return out;
}

char *draw_game(const shark_board *board) {
    return end_picture(draw_whole_game(board, NULL, 2));
}

static char *draw_parting(const finding *found, const comparison *games, const char *totals) {
    const shark_board *board = finding_board(found);
    const rule_verdict *verdict = &found->rule;
    bool blames_cell = verdict->broken != NO_RULE && verdict->has_game && verdict->game.has_cell;
    g_autofree char *title =
        g_strdup_printf("%s. They part at meal %d.", totals, games->parting + 1);
    GString *out = start_picture(board, title, blames_cell ? 5 : 4);
    player walker;
    draw_route(out, board, games->parting, &walker);
    const shark_meal *wrong = trace_meal(&games->got.trace, games->parting);
    if (wrong && wrong->row < board->side && wrong->col < board->side)
        draw_wrong_leg(out, &walker, wrong, verdict);
    draw_badges(out, board, &games->expected.trace, games->parting);

    g_autofree char *subject_name = g_strdup(found->kind->noun);
    subject_name[0] = g_ascii_toupper(subject_name[0]);
    draw_choice(out, board->side, trace_meal(&games->expected.trace, games->parting), NULL);
    draw_choice(out, board->side, wrong, subject_name);
    if (blames_cell) {
        draw_cross(out, verdict->game.cell.row, verdict->game.cell.col);
        draw_caption(out, board->side, 4, ORANGE,
                     verdict->game.crossed ? "Cross: the bigger fish that it swims through"
                                           : "Cross: the cell that stops it");
    }
    return end_picture(out);
}

char *draw_finding(const finding *found) {
    const shark_board *board = finding_board(found);
    /* Nothing shows how far a game got that crashed or hung, so no route is drawn. */
    if (found->kind->keeps_state && !found->failure.compared &&
        found->failure.kind != STALE_ANSWER) {
        GString *out = start_picture(board, "The board on which the core fails", 2);
        draw_badges(out, board, NULL, 0);
        return end_picture(out);
    }
    comparison games;
    g_autofree char *totals = NULL;
    if (games_of(found, &games))
        totals = g_strdup_printf("Totals: reference %d, %s %d", games.expected.total,
                                 found->kind->noun, games.got.total);
    if (totals && games.parting >= 0 && found->failure.kind != HARNESS_FAULT)
        return draw_parting(found, &games, totals);
    GString *out = draw_whole_game(board, totals, found->neighbour.found ? 3 : 2);
    if (found->neighbour.found) {
        g_autofree char *caption =
            g_strdup_printf("Cross: with %d in this cell, it passes", found->neighbour.content);
        spot changed = spot_of(board, found->neighbour.cell);
        draw_cross(out, changed.row, changed.col);
        draw_caption(out, board->side, 2, ORANGE, caption);
    }
    return end_picture(out);
}
