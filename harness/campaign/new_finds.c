/* Keeps track of when a campaign found something new: a feature of the game, an entry of a table,
 * or a record that is notably higher. A run that has stopped finding things has little more to
 * show. */
#include "campaign/state.h"

/* A long run's plot keeps no more points than it has room for. */
enum { MOST_POINTS = 1024 };

static plot_point latest(const campaign *self) {
    const GArray *points = self->new_finds;
    return points->len > 0 ? g_array_index(points, plot_point, points->len - 1) : (plot_point){0};
}

void count_new_finds(campaign *self) {
    const campaign_memory *shared = self->memory->bytes;
    plot_point point = {self->fuzz_seconds,
                        (double)(shared->new_features + SUM_OVER_JOBS(self, search.new_finds))};
    if (point.y == latest(self).y)
        return;
    if (self->new_finds->len == MOST_POINTS)
        for (guint i = 0; i < MOST_POINTS / 2; i++)
            g_array_remove_index(self->new_finds, i);
    g_array_append_val(self->new_finds, point);
}

double seconds_since_new_find(const campaign *self) {
    return self->fuzz_seconds - latest(self).x;
}

void report_new_finds(campaign *self) {
    double since = seconds_since_new_find(self);
    const char *picture =
        draw_plot("new features, table entries and records found so far", "Seconds of fuzzing",
                  (plot_point){self->fuzz_seconds, latest(self).y}, self->new_finds);
    write_own_file(self->space->files, "finds.svg", picture, NULL);
    add_keys(self->space, "{so}", "last_find_seconds", json_rounded(since, 1));
    if (self->new_finds->len == 0)
        remark(self->space, "It found nothing new in its %.0f s of fuzzing", since);
    else
        remark(self->space, "It last found something new %.0f s before the end of its %.0f s",
               since, self->fuzz_seconds);
    remark(self->space, " (see %s).\n", workspace_path(self->space, "finds.svg"));
}
