/* A small line plot, as SVG: of a campaign's finds, and of the benchmark's trials. */
#ifndef SHARK_PLOT_H
#define SHARK_PLOT_H

#include <glib.h>

typedef struct {
    double x, y;
} plot_point;

typedef struct {
    const char *name; /* for the legend, or NULL */
    const GArray *points;
} plot_line;

enum { MOST_PLOT_LINES = 4 };

/* Both axes start at 0. */
typedef struct {
    const char *title, *x_label;
    double most_x, most_y;
    const plot_line *lines;
    int line_count;
} plot;

/* For the caller to g_free. */
char *draw_plot(plot what);

#endif
