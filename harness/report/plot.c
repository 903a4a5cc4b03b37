#include "report/plot.h"

#include "os/text.h"

#include <math.h>

enum {
    HEIGHT = 300,
    LEFT = 70,
    RIGHT = 560,
    TOP = 50,
    BOTTOM = 245,
    LEGEND_WIDTH = 170,
    EDGE = 30
};
enum { MOST_TICKS = 6 };

/* 1, 2 or 5 times a power of ten, and at least 1. */
static double tick_for(double most) {
    double power = pow(10, floor(log10(fmax(most / MOST_TICKS, 1))));
    static const double factors[] = {1, 2, 5};
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++)
        if (power * factors[i] * MOST_TICKS >= most)
            return power * factors[i];
    return power * 10;
}

static double x_of(const plot *what, double x) {
    return LEFT + (RIGHT - LEFT) * x / what->most_x;
}

static double y_of(const plot *what, double y) {
    return BOTTOM - (BOTTOM - TOP) * y / what->most_y;
}

static void draw_axes(GString *out, const plot *what) {
    double step = tick_for(what->most_y);
    for (int tick = 0; tick * step <= what->most_y; tick++) {
        g_autofree char *label = grouped((guint64)(tick * step));
        double y = y_of(what, tick * step);
        g_string_append_printf(out,
                               "<path d='M%d %.0fH%d' stroke='#d5dce3'/>"
                               "<text x='%d' y='%.0f' text-anchor='end'>%s</text>\n",
                               LEFT, y, RIGHT, LEFT - 8, y + 4, label);
    }
    step = tick_for(what->most_x);
    for (int tick = 0; tick * step <= what->most_x; tick++)
        g_string_append_printf(out, "<text x='%.0f' y='%d' text-anchor='middle'>%.0f</text>\n",
                               x_of(what, tick * step), BOTTOM + 20, tick * step);
    g_string_append_printf(out, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n",
                           (LEFT + RIGHT) / 2, BOTTOM + 42, what->x_label);
}

/* The lines differ in their dashes too, for colour-blind readers. */
static void draw_line(GString *out, const plot *what, int number) {
    static const char *const colours[MOST_PLOT_LINES] = {"#0b62c4", "#c64600", "#5b6b7b",
                                                         "#1c2733"};
    static const char *const dashes[MOST_PLOT_LINES] = {"none", "none", "7 4", "2 4"};
    const plot_line *line = &what->lines[number];
    g_string_append_printf(
        out,
        "<g stroke='%s' stroke-dasharray='%s' stroke-width='2.5' fill='none'><polyline points='",
        colours[number], dashes[number]);
    for (guint i = 0; i < line->points->len; i++) {
        plot_point point = g_array_index(line->points, plot_point, i);
        g_string_append_printf(out, " %.0f,%.0f", x_of(what, point.x), y_of(what, point.y));
    }
    int legend = TOP + 24 * number;
    if (line->name)
        g_string_append_printf(out, "'/><path d='M%d %dh24'/></g>\n<text x='%d' y='%d'>%s</text>\n",
                               RIGHT + 12, legend, RIGHT + 42, legend + 4, line->name);
    else
        g_string_append(out, "'/></g>\n");
}

char *draw_plot(plot what) {
    what.most_x = fmax(what.most_x, 1);
    what.most_y = fmax(ceil(what.most_y / tick_for(what.most_y)), 1) * tick_for(what.most_y);
    int width = RIGHT + (what.lines->name ? LEGEND_WIDTH : EDGE);
    GString *out = g_string_new(NULL);
    g_string_append_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='DejaVu Sans, Verdana, sans-serif' font-size='13' fill='#1c2733'>\n"
        "<title>sharkfuzz: %s</title>\n<rect width='100%%' height='100%%' rx='8' fill='#f7f9fb'/>\n"
        "<text x='%d' y='28' font-size='15'>%c%s</text>\n",
        width, HEIGHT, width, HEIGHT, what.title, LEFT, g_ascii_toupper(what.title[0]),
        what.title + 1);
    draw_axes(out, &what);
    for (int i = 0; i < what.line_count; i++)
        draw_line(out, &what, i);
    return g_string_free(g_string_append(out, "</svg>\n"), false);
}
