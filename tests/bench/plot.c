#include "faults.h"

#include <math.h>

enum { WIDTH = 760, HEIGHT = 380, LEFT = 60, RIGHT = 570, TOP = 50, BOTTOM = 320, SAMPLES = 200 };

static const double earliest = 0.05;

static double x_of(double seconds, double budget) {
    return LEFT + (RIGHT - LEFT) * log(seconds / earliest) / log(budget / earliest);
}

static double y_of(double share) {
    return BOTTOM - (BOTTOM - TOP) * share;
}

static void draw_axes(GString *out, double budget) {
    for (int percent = 0; percent <= 100; percent += 25)
        g_string_append_printf(out,
                               "<path d='M%d %.0fH%d' stroke='#d5dce3'/>"
                               "<text x='%d' y='%.0f' text-anchor='end'>%d%%</text>\n",
                               LEFT, y_of(percent / 100.0), RIGHT, LEFT - 8,
                               y_of(percent / 100.0) + 4, percent);
    static const double ticks[] = {0.1, 0.3, 1, 3, 10, 30, 100, 300};
    for (size_t i = 0; i < G_N_ELEMENTS(ticks) && ticks[i] <= budget; i++)
        g_string_append_printf(out, "<text x='%.0f' y='%d' text-anchor='middle'>%g</text>\n",
                               x_of(ticks[i], budget), BOTTOM + 20, ticks[i]);
    g_string_append_printf(
        out,
        "<text x='%d' y='%d' text-anchor='middle'>Seconds on one core, from an empty corpus (log "
        "scale)</text>\n",
        (LEFT + RIGHT) / 2, BOTTOM + 44);
}

char *plot_trials(const trial trials[], guint count, double budget) {
    static const char *const colours[PLOTTED] = {"#0b62c4", "#c64600", "#5b6b7b", "#1c2733"};
    static const char *const dashes[PLOTTED] = {"none", "none", "7 4", "2 4"};
    GString *out = g_string_new(NULL);
    g_string_append_printf(
        out,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='DejaVu Sans, Verdana, sans-serif' font-size='13' fill='#1c2733'>\n"
        "<rect width='100%%' height='100%%' rx='8' fill='#f7f9fb'/>\n"
        "<text x='%d' y='28' font-size='15'>Trials that have found their fault</text>\n",
        WIDTH, HEIGHT, WIDTH, HEIGHT, LEFT);
    draw_axes(out, budget);
    for (search_kind search = 0; search < PLOTTED; search++) {
        g_string_append_printf(
            out,
            "<g stroke='%s' stroke-dasharray='%s' stroke-width='2.5' fill='none'><polyline "
            "points='",
            colours[search], dashes[search]);
        double share = 0;
        for (int sample = 0; sample <= SAMPLES; sample++) {
            double seconds = earliest * pow(budget / earliest, (double)sample / SAMPLES);
            int found = 0;
            int tried = 0;
            for (const trial *next = trials; next < trials + count; next++) {
                tried += next->search == search;
                found += next->search == search && next->seconds <= seconds;
            }
            share = (double)found / tried;
            g_string_append_printf(out, " %.0f,%.0f", x_of(seconds, budget), y_of(share));
        }
        int legend = TOP + 24 * (int)search;
        g_string_append_printf(
            out, "'/><path d='M%d %dh24'/></g>\n<text x='%d' y='%d'>%s %.0f%%</text>\n", RIGHT + 12,
            legend, RIGHT + 42, legend + 4, search_titles[search], 100 * share);
    }
    return g_string_free(g_string_append(out, "</svg>\n"), false);
}
