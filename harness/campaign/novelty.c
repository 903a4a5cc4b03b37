/* When a campaign found something new: a feature of the game, an entry of a table, or a record that
 * is notably higher. A run that has stopped finding things has little more to show. */
#include "campaign/state.h"

#include "report/plot.h"

#include <math.h>

/* A long run's plot keeps no more points than it has room for. */
enum { MOST_POINTS = 1024 };

static novelty latest(const campaign *self) {
    if (self->novelties->len == 0)
        return (novelty){0};
    return g_array_index(self->novelties, novelty, self->novelties->len - 1);
}

void count_novelties(campaign *self) {
    const campaign_memory *shared = self->memory->bytes;
    novelty point = {self->fuzz_seconds, shared->new_features};
    point.count += SUM_OVER_JOBS(self, search.discoveries);
    if (point.count == latest(self).count)
        return;
    if (self->novelties->len == MOST_POINTS)
        for (guint i = 0; i < MOST_POINTS / 2; i++)
            g_array_remove_index(self->novelties, i);
    g_array_append_val(self->novelties, point);
}

double seconds_since_novelty(const campaign *self) {
    return self->fuzz_seconds - latest(self).seconds;
}

static void draw_novelties(const campaign *self) {
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(plot_point));
    plot_point point = {0, 0};
    g_array_append_val(points, point);
    for (guint i = 0; i < self->novelties->len; i++) {
        novelty count = g_array_index(self->novelties, novelty, i);
        point.x = count.seconds;
        g_array_append_val(points, point);
        point.y = (double)count.count;
        g_array_append_val(points, point);
    }
    point.x = self->fuzz_seconds;
    g_array_append_val(points, point);
    plot_line line = {NULL, points};
    g_autofree char *picture =
        draw_plot((plot){"new features, table entries and records found so far",
                         "Seconds of fuzzing", point.x, point.y, &line, 1});
    write_own_file(self->space->files, "finds.svg", picture, NULL);
}

void report_novelties(campaign *self) {
    double since = seconds_since_novelty(self);
    g_autofree char *path = workspace_path(self->space, "finds.svg");
    draw_novelties(self);
    json_object_set_new(self->space->extra, "last_find_seconds", json_real(round(since * 10) / 10));
    GString *lines = self->space->remarks;
    if (self->novelties->len == 0)
        g_string_append_printf(lines, "It found nothing new in its %.0f s of fuzzing", since);
    else
        g_string_append_printf(lines,
                               "It last found something new %.0f s before the end of its %.0f s",
                               since, self->fuzz_seconds);
    g_string_append_printf(lines, " (see %s).\n", path);
}
