/* Makes the table of the core's own limits that came nearest to running out. */
#include "campaign/state.h"

enum { MOST_ROWS = 5 };

/* A row says nothing if it is far from its limit, or if the array was sized for any large board. */
static const double least_share_shown = 0.1, least_headroom = 0.2;

typedef struct {
    const char *place, *what; /* The place is FILE:LINE. */
    record best;
    shark_board board;
} limit_row;

static int riskiest_first(gconstpointer left, gconstpointer right) {
    double a = overflow_risk(&(*(limit_row *const *)left)->best);
    double b = overflow_risk(&(*(limit_row *const *)right)->best);
    return (a < b) - (a > b);
}

static char *key_of(const char *what, const record *best) {
    return formatted("%s %.0f", what, best->user_limit);
}

/* An array has a site at each use, and gets one row, from the use that went highest. Random boards
 * may seldom take the path to that use, and yet fill the array at another. */
static void add_site(const campaign *self, int index, GHashTable *by_key, GPtrArray *rows) {
    int goal = FIRST_NUMBER + index * SITE_NUMBERS;
    const records *highest = highest_records(self, goal);
    if (!highest || highest->at[goal].user_limit == 0 ||
        !shark_board_is_valid(&highest->boards[goal]))
        return;
    char *place = formatted("%.*s", LONGEST_LABEL - 1, first_job(self)->readings.labels[index]);
    char *what = strrchr(place, '\t');
    if (!what)
        return;
    *what++ = '\0';
    limit_row *row = g_hash_table_lookup(by_key, key_of(what, &highest->at[goal]));
    if (!row) {
        row = NEW(limit_row, 1);
        row->best = (record){NO_VALUE, .at_random = NO_VALUE};
        g_hash_table_insert(by_key, key_of(what, &highest->at[goal]), row);
        g_ptr_array_add(rows, row);
    }
    double at_random = row->best.at_random;
    FOR_EACH (const job, each, self->jobs)
        if (has_record(&each->memory->search.goals.best, goal))
            at_random = MAX(at_random, each->memory->search.goals.best.at[goal].at_random);
    if (highest->at[goal].value > row->best.value)
        *row = (limit_row){place, what, highest->at[goal], highest->boards[goal]};
    row->best.at_random = at_random;
}

static GPtrArray *nearest_rows(const campaign *self) {
    GHashTable *by_key = new_table();
    GPtrArray *rows = new_list();
    GPtrArray *nearest = new_list();
    for (int index = 0; index < sites_read(&first_job(self)->readings); index++)
        add_site(self, index, by_key, rows);
    g_ptr_array_sort(rows, riskiest_first);
    FOR_EACH (limit_row, row, rows) {
        const record *best = &row->best;
        /* A ring's index always reaches its end, so the row for its fill is shown instead. */
        bool is_ring_index =
            g_hash_table_contains(by_key, key_of(formatted("%s (ring)", row->what), best));
        if (nearest->len < MOST_ROWS && !is_ring_index &&
            best->value + 1 >= least_share_shown * best->user_limit &&
            headroom_of(best) > least_headroom)
            g_ptr_array_add(nearest, row);
    }
    return nearest;
}

/* Index 59 of an array of 63 reads as 60 of 63. A pointer may point just past a full array. */
static json_int_t as_shown(const limit_row *row, double value) {
    bool is_the_end = value == row->best.user_limit && g_str_has_suffix(row->what, "[]");
    return (json_int_t)value + (strchr(row->what, '[') && !is_the_end);
}

static char *reach_of(const limit_row *row) {
    return formatted("%s of %s", grouped((guint64)as_shown(row, row->best.value)),
                     grouped((guint64)as_shown(row, row->best.user_limit - 1)));
}

const char *nearest_limit(const campaign *self) {
    const GPtrArray *rows = nearest_rows(self);
    const limit_row *first =
        rows->len > 0 && !in_deterministic_stage(&first_job(self)->search) ? rows->pdata[0] : NULL;
    return first ? formatted(", %s at %s", first->what, reach_of(first)) : "";
}

static json_t *row_json(const limit_row *row) {
    const char *line = strrchr(row->place, ':');
    return json_pack(
        "{so si so sI sI so ss}", "file", json_text(replace_all(":\\d*$", row->place, "")), "line",
        line ? (int)strtol(line + 1, NULL, 10) : 0, "what", json_text(row->what), "reached",
        as_shown(row, row->best.value), "limit", as_shown(row, row->best.user_limit - 1),
        "random_boards_reach",
        row->best.at_random == NO_VALUE ? json_null()
                                        : json_integer(as_shown(row, row->best.at_random)),
        "board", record_name(&row->board));
}

static const char *describe_passed_limits(const GPtrArray *rows) {
    GString *words = new_string(NULL);
    FOR_EACH (const limit_row, row, rows)
        if (as_shown(row, row->best.value) > as_shown(row, row->best.user_limit - 1))
            g_string_append_printf(words, "At %s, %s went past its limit: it reached %s.\n",
                                   row->place, row->what, reach_of(row));
    if (words->len > 0)
        g_string_append(words, "No answer was wrong for that. Unless it is by design, it is a bug "
                               "that has not shown yet.\n\n");
    return words->str;
}

void report_limits(campaign *self) {
    const GPtrArray *rows = nearest_rows(self);
    if (rows->len == 0)
        return;
    if (self->space->findings->len == 0)
        self->passed_limits = describe_passed_limits(rows);
    int place_width = 0;
    int what_width = 0;
    FOR_EACH (const limit_row, row, rows) {
        place_width = MAX(place_width, (int)strlen(row->place));
        what_width = MAX(what_width, (int)strlen(row->what));
    }
    remark(self->space, "\nNearest limits, as far as this run reached (boards in %s)\n",
           self->space->out);
    json_t *list = json_array();
    FOR_EACH (const limit_row, row, rows) {
        const char *at_random =
            row->best.at_random == NO_VALUE
                ? "no random board got here"
                : formatted("random boards reach %s",
                            grouped((guint64)MAX(as_shown(row, row->best.at_random), 0)));
        remark(self->space, "  %-*s  %-*s %15s   %-25s %s\n", place_width, row->place, what_width,
               row->what, reach_of(row), at_random, record_name(&row->board));
        json_array_append_new(list, row_json(row));
    }
    remark(self->space, "\n");
    add_keys(self->space, "{so}", "limits", list);
}
