/* When a campaign found something new: a feature of the game, an entry of a table, or a record that
 * is notably higher. A run that has stopped finding things has little more to show. */
#include "campaign/state.h"

#include "report/plot.h"

#include <math.h>

/* A long run's plot keeps no more points than it has room for. */
enum { MOST_POINTS = 1024 };

static find_count latest(const campaign *self) {
    if (self->finds->len == 0)
        return (find_count){0};
    return g_array_index(self->finds, find_count, self->finds->len - 1);
}

void count_finds(campaign *self) {
    const campaign_memory *shared = self->memory->bytes;
    find_count point = {self->fuzz_seconds, shared->new_features};
    for (int i = 0; i < self->job_count; i++)
        point.finds += self->jobs[i].memory->search.discoveries;
    if (point.finds == latest(self).finds)
        return;
    if (self->finds->len == MOST_POINTS)
        for (guint i = 0; i < MOST_POINTS / 2; i++)
            g_array_remove_index(self->finds, i);
    g_array_append_val(self->finds, point);
}

double seconds_since_find(const campaign *self) {
    return self->fuzz_seconds - latest(self).seconds;
}

static void draw_finds(const campaign *self, const char *path) {
    g_autoptr(GArray) points = g_array_new(false, false, sizeof(plot_point));
    plot_point point = {0, 0};
    g_array_append_val(points, point);
    for (guint i = 0; i < self->finds->len; i++) {
        find_count count = g_array_index(self->finds, find_count, i);
        point.x = count.seconds;
        g_array_append_val(points, point);
        point.y = (double)count.finds;
        g_array_append_val(points, point);
    }
    point.x = self->fuzz_seconds;
    g_array_append_val(points, point);
    plot_line line = {NULL, points};
    g_autofree char *picture =
        draw_plot((plot){"new features, table entries and records found so far",
                         "Seconds of fuzzing", point.x, point.y, &line, 1});
    write_file(path, picture, NULL);
}

void report_finds(campaign *self) {
    double since = seconds_since_find(self);
    g_autofree char *path = workspace_path(self->space, "finds.svg");
    draw_finds(self, path);
    json_object_set_new(self->space->extra, "last_find_seconds", json_real(round(since * 10) / 10));
    GString *lines = self->space->remarks;
    if (self->finds->len == 0)
        g_string_append_printf(lines, "It found nothing new in its %.0f s of fuzzing", since);
    else
        g_string_append_printf(lines,
                               "It last found something new %.0f s before the end of its %.0f s",
                               since, self->fuzz_seconds);
    g_string_append_printf(lines, " (see %s).\n", path);
}
