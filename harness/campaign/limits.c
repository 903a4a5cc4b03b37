/* The table of the core's own limits that came nearest to running out. */
#include "campaign/state.h"

#include "report/summary.h"

#include <string.h>

enum { MOST_ROWS = 5 };

/* A row says nothing if it is far from its limit, or if the array was sized for any large board. */
static const double least_share_shown = 0.1, share_by_design = 0.8;

typedef struct {
    char place[LONGEST_LABEL]; /* FILE:LINE */
    char what[LONGEST_LABEL];
    record best;
    shark_board board;
    bool counts_entries; /* so index 59 of an array of 63 reads as 60 of 63 */
} limit_row;

static int most_worrying_first(gconstpointer left, gconstpointer right) {
    double a = worry_of(&((const limit_row *)left)->best);
    double b = worry_of(&((const limit_row *)right)->best);
    return (a < b) - (a > b);
}

static bool is_same_array(const limit_row *one, const limit_row *other) {
    return one->counts_entries && one->best.user_limit == other->best.user_limit &&
           g_str_equal(one->what, other->what);
}

/* Random boards may seldom take the path to one use of an array, and yet fill it at another. */
static void share_random_reach(GArray *rows) {
    limit_row *first = (limit_row *)(void *)rows->data;
    for (limit_row *row = first; row < first + rows->len; row++)
        for (const limit_row *other = first; other < first + rows->len; other++)
            if (is_same_array(row, other))
                row->best.at_random = MAX(row->best.at_random, other->best.at_random);
}

static GArray *all_rows(const campaign *self) {
    GArray *rows = g_array_new(false, false, sizeof(limit_row));
    const site_readings *readings = &self->jobs->memory->readings;
    for (int index = 0; index < sites_read(readings); index++) {
        int goal = FIRST_NUMBER + index * SITE_NUMBERS;
        const records *highest = highest_records(self, goal);
        g_autofree char *label = g_strndup(readings->labels[index], LONGEST_LABEL - 1);
        char *what = strrchr(label, '\t');
        if (!highest || highest->at[goal].user_limit == 0 || !what ||
            !shark_board_is_valid(&highest->boards[goal]))
            continue;
        *what++ = '\0';
        limit_row row = {.best = highest->at[goal], highest->boards[goal], strchr(what, '[')};
        g_strlcpy(row.place, label, sizeof row.place);
        g_strlcpy(row.what, what, sizeof row.what);
        FOR_EACH_JOB(each, self) {
            const records *own = &each->memory->search.goals.best;
            if (has_record(own, goal))
                row.best.at_random = MAX(row.best.at_random, own->at[goal].at_random);
        }
        g_array_append_val(rows, row);
    }
    share_random_reach(rows);
    g_array_sort(rows, most_worrying_first);
    return rows;
}

/* One array has a site at each use. Its highest speaks for all, and a ring's fill for its index. */
static bool is_spoken_for(const GArray *rows, const limit_row *row) {
    g_autofree char *as_ring = g_strconcat(row->what, " (ring)", NULL);
    for (guint i = 0; i < rows->len; i++) {
        const limit_row *other = &g_array_index(rows, limit_row, i);
        bool is_higher = other->best.value > row->best.value ||
                         (other->best.value == row->best.value && other < row);
        if (other->best.user_limit == row->best.user_limit &&
            (g_str_equal(other->what, as_ring) ||
             (is_higher && g_str_equal(other->what, row->what))))
            return true;
    }
    return false;
}

static bool is_telling(const record *best) {
    return best->value + 1 >= least_share_shown * best->user_limit &&
           best->at_random + 1 < share_by_design * best->user_limit;
}

static GArray *nearest_rows(const campaign *self) {
    g_autoptr(GArray) rows = all_rows(self);
    GArray *nearest = g_array_new(false, false, sizeof(limit_row));
    for (guint i = 0; i < rows->len && nearest->len < MOST_ROWS; i++) {
        const limit_row *row = &g_array_index(rows, limit_row, i);
        if (is_telling(&row->best) && !is_spoken_for(rows, row))
            g_array_append_vals(nearest, row, 1);
    }
    return nearest;
}

static json_int_t as_shown(const limit_row *row, double value) {
    /* A pointer may point just past a full array. */
    bool is_the_end = value == row->best.user_limit && g_str_has_suffix(row->what, "[]");
    return (json_int_t)value + (row->counts_entries && !is_the_end);
}

static char *reach_of(const limit_row *row) {
    g_autofree char *reached = grouped((guint64)as_shown(row, row->best.value));
    g_autofree char *limit = grouped((guint64)as_shown(row, row->best.user_limit - 1));
    return g_strdup_printf("%s of %s", reached, limit);
}

char *nearest_limit(const campaign *self) {
    g_autoptr(GArray) rows = nearest_rows(self);
    if (rows->len == 0 || search_is_opening(&self->jobs->memory->search))
        return g_strdup("");
    const limit_row *first = &g_array_index(rows, limit_row, 0);
    g_autofree char *reach = reach_of(first);
    return g_strdup_printf(", %s at %s", first->what, reach);
}

static bool has_random_reach(const limit_row *row) {
    return row->best.at_random != NO_VALUE;
}

static char *random_reach_of(const limit_row *row) {
    if (!has_random_reach(row))
        return g_strdup("no random board got here");
    g_autofree char *reach = grouped((guint64)MAX(as_shown(row, row->best.at_random), 0));
    return g_strconcat("random boards reach ", reach, NULL);
}

static json_t *row_json(const limit_row *row, const char *board) {
    const char *colon = strrchr(row->place, ':');
    g_autofree char *file = g_strndup(row->place, colon ? (gsize)(colon - row->place) : 0);
    return json_pack("{so sI so sI sI so? ss}", "file", json_text(file), "line",
                     (json_int_t)g_ascii_strtoll(colon ? colon + 1 : "", NULL, 10), "what",
                     json_text(row->what), "reached", as_shown(row, row->best.value), "limit",
                     as_shown(row, row->best.user_limit - 1), "random_boards_reach",
                     has_random_reach(row) ? json_integer(as_shown(row, row->best.at_random))
                                           : NULL,
                     "board", board);
}

void report_limits(campaign *self) {
    g_autoptr(GArray) rows = nearest_rows(self);
    int place_width = 0;
    int what_width = 0;
    for (guint i = 0; i < rows->len; i++) {
        place_width = MAX(place_width, (int)strlen(g_array_index(rows, limit_row, i).place));
        what_width = MAX(what_width, (int)strlen(g_array_index(rows, limit_row, i).what));
    }
    GString *lines = self->space->remarks;
    if (rows->len > 0)
        g_string_append_printf(lines,
                               "\nNearest limits, as far as this run reached (boards in %s)\n",
                               self->space->out);
    json_t *list = json_array();
    for (guint i = 0; i < rows->len; i++) {
        const limit_row *row = &g_array_index(rows, limit_row, i);
        g_autofree char *reach = reach_of(row);
        g_autofree char *board = record_name(&row->board);
        g_autofree char *at_random = random_reach_of(row);
        g_string_append_printf(lines, "  %-*s  %-*s %15s   %-25s %s\n", place_width, row->place,
                               what_width, row->what, reach, at_random, board);
        json_array_append_new(list, row_json(row, board));
    }
    g_string_append(lines, rows->len > 0 ? "\n" : "");
    json_object_set_new(self->space->extra, "limits", list);
}
