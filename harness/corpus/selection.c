/* From the last board to the first, an optional one goes if it holds no record and each of its
 * features is on another board that has not gone. So none that is left is needless. */
#include "corpus/corpus.h"

/* A number is well past another if it is higher by this part of it. */
static const double notable_rise = 0.25;

struct selection {
    GPtrArray *candidates;
    records *best;
    GPtrArray *offerers; /* It has the candidate of each offer to `best`. */
    records *bar;        /* Unless it is NULL, it has the records that must be well passed. */
    guint boards_with[FEATURE_COUNT + PROBE_EDGES];
};

selection *selection_new(void) {
    selection *self = COPY(&(selection){new_list(), NEW(records, 1), new_list()});
    return self;
}

static void add_features(selection *self, candidate *owner, const uint8_t has[], guint first,
                         guint count) {
    for (guint feature = first; feature < first + count; feature++) {
        if (has[feature - first]) {
            g_array_append_val(owner->features, feature);
            self->boards_with[feature]++;
        }
    }
}

candidate *selection_add(selection *self, const board_file *file, bool is_optional) {
    candidate *added =
        COPY(&(candidate){file, is_optional, !is_optional, new_array(sizeof(guint))});
    g_ptr_array_add(self->candidates, added);
    features found;
    features_of(board_in(file), &found);
    add_features(self, added, found.has, 0, FEATURE_COUNT);
    records_offer_board(self->best, board_in(file));
    g_ptr_array_add(self->offerers, added);
    return added;
}

void selection_add_run(selection *self, const uint8_t edges[PROBE_EDGES],
                       const site_readings *readings) {
    candidate *last = self->candidates->pdata[self->candidates->len - 1];
    const shark_board *board = board_in(last->file);
    add_features(self, last, edges, FEATURE_COUNT, PROBE_EDGES);
    if (!readings)
        return;
    records_offer_numbers(self->best, board, readings,
                          (number_source){count_meals(board), .traced = true});
    g_ptr_array_add(self->offerers, last);
}

void selection_raise_the_bar(selection *self) {
    self->bar = COPY(self->best);
}

static bool clears_the_bar(const selection *self, int goal) {
    if (!self->bar || goal < FIRST_NUMBER || !has_record(self->bar, goal))
        return true;
    double before = self->bar->at[goal].value;
    return self->best->at[goal].value > before + notable_rise * fabs(before);
}

GPtrArray *selection_finish(selection *self) {
    for (int goal = 0; goal < goal_count(self->best); goal++)
        if (has_record(self->best, goal) && clears_the_bar(self, goal))
            ((candidate *)self->offerers->pdata[self->best->at[goal].offer - 1])->is_kept = true;
    for (guint left = self->candidates->len; left > 0; left--) {
        candidate *next = self->candidates->pdata[left - 1];
        const guint *own = (guint *)(void *)next->features->data;
        for (guint i = 0; i < next->features->len; i++)
            next->is_kept |= self->boards_with[own[i]] == 1;
        for (guint i = 0; !next->is_kept && i < next->features->len; i++)
            self->boards_with[own[i]]--;
    }
    return self->candidates;
}
