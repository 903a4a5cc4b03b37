/* Draws a small line plot, of a campaign's finds or of a search in the benchmark. */
#include "report/report.h"

enum { HEIGHT = 300, LEFT = 70, RIGHT = 560, TOP = 50, BOTTOM = 245, EDGE = 30 };
static const double most_ticks = 6;

/* Returns 1, 2 or 5 times a power of ten, and at least 1. */
static double tick_for(double most) {
    double tick = 1;
    for (int i = 0; tick * most_ticks < most; i++)
        tick *= i % 3 == 1 ? 2.5 : 2;
    return tick;
}

static plot_point on_paper(plot_point most, double x, double y) {
    return (plot_point){(double)LEFT + (RIGHT - LEFT) * x / most.x,
                        (double)BOTTOM - (BOTTOM - TOP) * y / most.y};
}

static void draw_line(GString *svg, plot_point most, const GArray *points) {
    append(svg, "<path stroke='" BLUE "' stroke-width='2.5' fill='none' d='M%d %d", LEFT, BOTTOM);
    for (guint i = 0; i < points->len; i++) {
        plot_point point = g_array_index(points, plot_point, i);
        point = on_paper(most, point.x, point.y);
        append(svg, "H%.0fV%.0f", point.x, point.y);
    }
    append(svg, "H%d'/>\n", RIGHT);
}

char *draw_plot(const char *title, const char *x_label, plot_point most, const GArray *points) {
    plot_point tick = {tick_for(most.x), tick_for(most.y)};
    most = (plot_point){fmax(most.x, 1), fmax(ceil(most.y / tick.y), 1) * tick.y};
    GString *svg = svg_start(RIGHT + EDGE, HEIGHT, formatted("sharkfuzz: %s", title));
    svg_text(svg, LEFT, 28, "text-anchor='start' font-size='15'",
             formatted("%c%s", g_ascii_toupper(*title), title + 1));
    for (int i = 0; i * tick.y <= most.y; i++) {
        double y = on_paper(most, 0, i * tick.y).y;
        append(svg, "<path d='M%d %.0fH%d' stroke='" RULED "'/>", LEFT, y, RIGHT);
        svg_text(svg, LEFT - 8, y + 4, "text-anchor='end'", grouped((guint64)(i * tick.y)));
    }
    for (int i = 0; i * tick.x <= most.x; i++)
        svg_text(svg, on_paper(most, i * tick.x, 0).x, BOTTOM + 20, "",
                 grouped((guint64)(i * tick.x)));
    svg_text(svg, (LEFT + RIGHT) / 2.0, BOTTOM + 42, "", x_label);
    draw_line(svg, most, points);
    return svg_end(svg);
}
