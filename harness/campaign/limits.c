/* Makes the table of the core's own limits that came nearest to running out. */
#include "campaign/state.h"

enum { MOST_ROWS = 5 };

/* A row says nothing if it is far from its limit, if the array was sized for any large board, or if
 * the search has hardly got further than random boards. */
static const double least_share_shown = 0.1, least_headroom = 0.2, least_gain = 1.1;

typedef struct {
    limit_reach reach;
    record best;
    shark_board board;
} limit_row;

static int riskiest_first(gconstpointer left, gconstpointer right) {
    return HIGHEST_FIRST(overflow_risk(&(*(limit_row *const *)left)->best),
                         overflow_risk(&(*(limit_row *const *)right)->best));
}

static const char *key_of(const char *what, double limit) {
    return interned("%s %.0f", what, limit);
}

/* An array has a site at each use, and gets one row, from the use that went highest. Random boards
 * may seldom take the path to that use, and yet fill the array at another. */
static void add_site(const campaign *self, int index, GHashTable *by_key, GPtrArray *rows) {
    int goal = FIRST_NUMBER + index * SITE_NUMBERS;
    const records *highest = highest_records(self, goal);
    if (!highest || !shark_board_is_valid(&highest->boards[goal]))
        return;
    limit_reach reach = {.value = highest->at[goal].value, .limit = highest->at[goal].user_limit};
    if (!name_limit(&first_job(self)->readings, index, &reach))
        return;
    limit_row *row = g_hash_table_lookup(by_key, key_of(reach.what, reach.limit));
    if (!row) {
        row = COPY(&(limit_row){.best = {NO_VALUE, .at_random = NO_VALUE}});
        g_hash_table_insert(by_key, (char *)key_of(reach.what, reach.limit), row);
        g_ptr_array_add(rows, row);
    }
    double at_random = row->best.at_random;
    FOR_EACH (const job, each, self->jobs)
        if (has_record(&each->memory->search.goals.best, goal))
            at_random = MAX(at_random, each->memory->search.goals.best.at[goal].at_random);
    if (highest->at[goal].value > row->best.value)
        *row = (limit_row){reach, highest->at[goal], highest->boards[goal]};
    row->best.at_random = at_random;
}

static bool says_something(const limit_row *row) {
    const limit_reach *reach = &row->reach;
    return reach->value + 1 >= least_share_shown * reach->limit &&
           headroom_of(&row->best) > least_headroom &&
           reach->value + 1 > least_gain * (row->best.at_random + 1);
}

static GPtrArray *nearest_rows(const campaign *self) {
    GHashTable *by_key = new_table();
    GPtrArray *rows = new_list();
    GPtrArray *nearest = new_list();
    for (int index = 0; index < sites_read(&first_job(self)->readings); index++)
        add_site(self, index, by_key, rows);
    g_ptr_array_sort(rows, riskiest_first);
    FOR_EACH (limit_row, row, rows) {
        const limit_reach *reach = &row->reach;
        /* A ring's index always reaches its end, so the row for its fill is shown instead. */
        bool is_ring_index = g_hash_table_contains(
            by_key, key_of(formatted("%s (ring)", reach->what), reach->limit));
        bool has_room = nearest->len < MOST_ROWS || is_past_limit(reach);
        if (g_hash_table_contains(self->shown_past_limit, key_of(reach->what, reach->limit)) ||
            (has_room && !is_ring_index && says_something(row)))
            g_ptr_array_add(nearest, row);
    }
    return nearest;
}

const char *nearest_limit(const campaign *self) {
    const GPtrArray *rows = nearest_rows(self);
    if (rows->len == 0 || in_deterministic_stage(&first_job(self)->search))
        return "";
    const limit_reach *first = &((const limit_row *)rows->pdata[0])->reach;
    if (is_past_limit(first))
        g_hash_table_add(self->shown_past_limit, (char *)key_of(first->what, first->limit));
    return formatted(", %s at %s", first->what, reach_of(first));
}

static json_t *row_json(const limit_row *row) {
    const limit_reach *reach = &row->reach;
    const char *line = strrchr(reach->place, ':');
    return json_pack(
        "{so si so sI sI so ss}", "file", json_text(replace_all(":\\d*$", reach->place, "")),
        "line", line ? (int)strtol(line + 1, NULL, 10) : 0, "what", json_text(reach->what),
        "reached", as_shown(reach, reach->value), "limit", as_shown(reach, reach->limit - 1),
        "random_boards_reach",
        row->best.at_random == NO_VALUE ? json_null()
                                        : json_integer(as_shown(reach, row->best.at_random)),
        "board", record_name(&row->board));
}

/* A number that random boards take past its limit too, with no harm, gets its row and no alarm. */
static void advise_on_overruns(workspace *space, const GPtrArray *rows) {
    FOR_EACH (const limit_row, row, rows)
        if (is_past_limit(&row->reach) && says_something(row))
            advise(space,
                   "At %s, %s went past its limit: it reached %s. No answer was wrong for that. "
                   "Unless it is by design, make it larger: it is a bug that has not shown yet.",
                   row->reach.place, row->reach.what, reach_of(&row->reach));
}

void report_limits(campaign *self) {
    const GPtrArray *rows = nearest_rows(self);
    if (rows->len == 0)
        return;
    if (self->space->findings->len == 0)
        advise_on_overruns(self->space, rows);
    int place_width = 0;
    int what_width = 0;
    FOR_EACH (const limit_row, row, rows) {
        place_width = MAX(place_width, (int)strlen(row->reach.place));
        what_width = MAX(what_width, (int)strlen(row->reach.what));
    }
    remark(self->space, "\nNearest limits, as far as this run reached (boards in %s)\n",
           self->space->out);
    json_t *list = json_array();
    FOR_EACH (const limit_row, row, rows) {
        const limit_reach *reach = &row->reach;
        const char *at_random =
            row->best.at_random == NO_VALUE
                ? "no random board got here"
                : formatted("random boards reach %s",
                            grouped((guint64)MAX(as_shown(reach, row->best.at_random), 0)));
        remark(self->space, "  %-*s  %-*s %15s   %-25s %s\n", place_width, reach->place, what_width,
               reach->what, reach_of(reach), at_random, record_name(&row->board));
        json_array_append_new(list, row_json(row));
    }
    remark(self->space, "\n");
    add_keys(self->space, "{so}", "limits", list);
}
