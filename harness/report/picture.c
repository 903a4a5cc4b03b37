#include "report/picture.h"

#include "game/player.h"
#include "os/text.h"
#include "shark_board.h"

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
    for (int step = 0; step <= game->search.depth; step++)
        g_string_append_printf(out, " %d,%d", centre(path[step].col) + shift,
                               centre(path[step].row) + shift);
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

/* `solver` is NULL for the reference. */
static void draw_choice(GString *out, int side, const shark_meal *meal, const char *solver) {
    g_autoptr(GString) caption = g_string_new(solver ? solver : "Reference");
    g_string_append(caption, solver ? " (dashed square): " : " (solid ring): ");
    if (meal)
        g_string_append_printf(caption, "row %d, column %d, distance %d", counted_from_1(meal->row),
                               counted_from_1(meal->col), meal->distance);
    else
        g_string_append(caption, "ends the game");
    draw_caption(out, side, solver ? 3 : 2, solver ? ORANGE : BLUE, caption->str);
    if (!meal || meal->row >= side || meal->col >= side)
        return;
    int x = centre(meal->col);
    int y = centre(meal->row);
    if (solver)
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

/* The leg after the last numbered meal leads to where two games part. */
static void draw_route(GString *out, const shark_board *board, const shark_trace *trace,
                       int meals) {
    player game;
    player_start(&game, board);
    spot start = game.shark;
    for (int meal = 0; meal <= meals && player_look(&game); meal++, player_eat(&game))
        draw_leg(out, &game, meal + 2);
    draw_badge(out, start, INK, "S");
    for (int meal = 0; meal < meals; meal++) {
        g_autofree char *number = g_strdup_printf("%d", meal + 1);
        draw_badge(out, (spot){trace->meals[meal].row, trace->meals[meal].col}, BLUE, number);
    }
}

char *draw_game(const shark_board *board, const comparison *mismatch, bool of_core) {
    shark_trace trace;
    int total = player_solve(board, &trace);
    int side = board->side;
    bool parts = mismatch && mismatch->parting >= 0 && mismatch->result != PLAYER_DIFFERS;
    int width = MAX(2 * MARGIN + side * CELL, LEAST_WIDTH);
    int height = MARGIN + side * CELL + (parts ? 5 : 3) * LINE;
    g_autoptr(GString) title = g_string_new(NULL);
    if (mismatch)
        g_string_printf(title, "Totals: reference %d, %s %d", mismatch->expected.total,
                        of_core ? "core" : "program", mismatch->got.total);
    else
        g_string_printf(title, "%d meal%s, total time %d", trace.count,
                        plural((guint64)trace.count), total);
    if (parts)
        g_string_append_printf(title, ". They part at meal %d.", mismatch->parting + 1);

    GString *out = g_string_new(NULL);
    g_string_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='DejaVu Sans, Verdana, sans-serif' text-anchor='middle'>\n"
        "<title>Baby Shark, N=%d. %s</title>\n"
        "<rect width='100%%' height='100%%' rx='8' fill='" PAPER "'/>\n",
        width, height, width, height, side, title->str);
    draw_grid(out, board);
    draw_route(out, board, &trace, parts ? mismatch->parting : trace.count);
    draw_caption(out, side, 1, INK, title->str);
    if (parts) {
        draw_choice(out, side, trace_meal(&mismatch->expected.trace, mismatch->parting), NULL);
        draw_choice(out, side, trace_meal(&mismatch->got.trace, mismatch->parting),
                    of_core ? "Core" : "Program");
    }
    draw_caption(out, side, parts ? 4 : 2, MUTED,
                 "S: start. Discs: meals in order. Corners: fish sizes.");
    return g_string_free(g_string_append(out, "</svg>\n"), false);
}
