#include "report/picture.h"

#include "game/player.h"
#include "shark_board.h"
#include "system/text.h"

#include <math.h>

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

static void draw_text(FILE *out, int x, int y, int size, const char *style, const char *words) {
    fprintf(out, "<text x='%d' y='%d' font-size='%d' %s>%s</text>\n", x, y, size, style, words);
}

static void draw_grid(FILE *out, const shark_board *board) {
    for (int i = 0; i < board->side; i++) {
        text number = text_of("%d", i + 1);
        draw_text(out, centre(i), MARGIN - 8, 12, "fill='" MUTED "'", number.s);
        draw_text(out, MARGIN / 2, centre(i) + 4, 12, "fill='" MUTED "'", number.s);
    }
    for (int cell = 0; cell < board->side * board->side; cell++) {
        int fish = board->cells[cell] % SHARK_MARK;
        int x = centre(cell % board->side) - CELL / 2;
        int y = centre(cell / board->side) - CELL / 2;
        fprintf(out, "<rect x='%d' y='%d' width='%d' height='%d' fill='%s' stroke='#d5dce3'/>\n", x,
                y, CELL, CELL, fish_fills[fish]);
        if (fish)
            draw_text(out, x + 7, y + 13, 12, "fill='" INK "'", text_of("%d", fish).s);
    }
}

/* Each leg runs a little off centre, so that legs through one corridor do not hide each other. */
static void draw_leg(FILE *out, const player *game, int number) {
    spot path[SHARK_MAX_CELLS];
    flood_path(&game->search, game->prey, game->search.depth, path);
    int shift = game->search.depth > 1 ? (number % 5 - 2) * 3 : 0;
    fputs("<polyline fill='none' stroke='" BLUE "' stroke-opacity='.7' stroke-width='2' "
          "stroke-linejoin='round' points='",
          out);
    for (int step = 0; step <= game->search.depth; step++)
        fprintf(out, " %d,%d", centre(path[step].col) + shift, centre(path[step].row) + shift);
    fputs("'/>\n", out);
}

static void draw_badge(FILE *out, spot at, const char *fill, const char *label) {
    fprintf(out, "<circle cx='%d' cy='%d' r='13' fill='%s'/>\n", centre(at.col), centre(at.row),
            fill);
    draw_text(out, centre(at.col), centre(at.row) + 4, label[1] && label[2] ? 11 : 13,
              "fill='#fff' font-weight='bold'", label);
}

/* Returns the caption. */
static text draw_choice(FILE *out, int side, const shark_meal *meal, bool is_reference) {
    const char *solver = is_reference ? "Reference (solid ring)" : "Core (dashed square)";
    if (!meal)
        return text_of("%s: ends the game", solver);
    int x = centre(meal->col);
    int y = centre(meal->row);
    if (is_reference)
        fprintf(out,
                "<circle cx='%d' cy='%d' r='13' fill='none' stroke='" BLUE "' stroke-width='4'/>\n",
                x, y);
    else if (meal->row < side && meal->col < side)
        fprintf(out,
                "<rect x='%d' y='%d' width='%d' height='%d' fill='none' stroke='" ORANGE
                "' stroke-width='3' stroke-dasharray='7 4'/>\n",
                x - CELL / 2, y - CELL / 2, CELL, CELL);
    return text_of("%s: row %d, column %d, distance %d", solver, meal->row + 1, meal->col + 1,
                   meal->distance);
}

static void draw_caption(FILE *out, int side, int line, const char *colour, const char *words) {
    draw_text(out, MARGIN, MARGIN + side * CELL + 6 + line * LINE, 13,
              text_of("text-anchor='start' fill='%s'", colour).s, words);
}

static void draw_route(FILE *out, const shark_board *board, const shark_trace *trace, int meals) {
    player game;
    player_start(&game, board);
    spot start = game.shark;
    for (int meal = 0; meal < meals && player_look(&game); meal++, player_eat(&game))
        draw_leg(out, &game, meal + 2);
    draw_badge(out, start, INK, "S");
    for (int meal = 0; meal < meals; meal++)
        draw_badge(out, (spot){trace->meals[meal].row, trace->meals[meal].col}, BLUE,
                   text_of("%d", meal + 1).s);
}

void draw_game(FILE *out, const shark_board *board, const comparison *mismatch) {
    shark_trace trace;
    int total = player_solve(board, &trace);
    int side = board->side;
    bool parts = mismatch && mismatch->parting >= 0 && mismatch->result != PLAYER_DIFFERS;
    int width = (int)fmax(2 * MARGIN + side * CELL, LEAST_WIDTH);
    int height = MARGIN + side * CELL + (parts ? 5 : 3) * LINE;
    text title =
        text_of("%d meal%s, total time %d", trace.count, plural((size_t)trace.count), total);
    if (mismatch)
        title =
            text_of("Totals: reference %d, core %d", mismatch->expected.total, mismatch->got.total);
    if (parts)
        text_add(&title, ". They part at meal %d.", mismatch->parting + 1);

    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='DejaVu Sans, Verdana, sans-serif' text-anchor='middle'>\n"
            "<title>Baby Shark, N=%d. %s</title>\n"
            "<rect width='100%%' height='100%%' rx='8' fill='" PAPER "'/>\n",
            width, height, width, height, side, title.s);
    draw_grid(out, board);
    draw_route(out, board, &trace, parts ? mismatch->parting : trace.count);
    draw_caption(out, side, 1, INK, title.s);
    if (parts) {
        const shark_meal *right = trace_meal(&mismatch->expected.trace, mismatch->parting);
        const shark_meal *wrong = trace_meal(&mismatch->got.trace, mismatch->parting);
        draw_caption(out, side, 2, BLUE, draw_choice(out, side, right, true).s);
        draw_caption(out, side, 3, ORANGE, draw_choice(out, side, wrong, false).s);
    }
    draw_caption(out, side, parts ? 4 : 2, MUTED,
                 "S: start. Discs: meals in order. Corners: fish sizes.");
    fputs("</svg>\n", out);
}
