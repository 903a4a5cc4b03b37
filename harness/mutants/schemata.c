/* Screens thousands of changes in the time that hundreds would take to build one by one.
 *
 * Changes to the same block of statements are built together, as mutant schemata: the block becomes
 * a chain of its changed copies, and a number in the probe chooses one. Each change then meets the
 * finding, and if it mends that, a sample of the other boards. */
#include "mutants/trial.h"

enum { MOST_COPIED_BYTES = 100000, MOST_COPIES = 200, MOST_SAMPLED = 80 };

/* A change that makes this many times as many stores as any board did before is taken to hang. */
enum { STORES_TO_HANG = 4, LEAST_STORES = 50000 };

/* A label would be defined once in each copy, so it is made local to that copy. */
static char *local_labels(const token *block) {
    char *labels = "";
    for (const token *at = block + 1; at < block->partner; at++)
        if (is_name(at) && is(at + 1, ":") && is(at - 1, "; { }") && !is(at, "default"))
            labels = formatted("%s__label__ %s; ", labels, at->text);
    return labels;
}

/* Returns the one change that puts a whole batch in. Each copy has a file name of its own, by which
 * the compiler tells those that it rejects. The choice itself must make no store. */
static mutant join_batch(const GPtrArray *batch) {
    const mutant *first = batch->pdata[0];
    const char *code = first->file->code;
    const token *open = first->block;
    const char *labels = local_labels(open);
    GString *text = new_string("{ extern int shark_mutant __asm__(\"shark_mutant\");");
    for (guint i = 0; i < batch->len; i++) {
        const mutant *change = batch->pdata[i];
        if (!change->is_tried)
            append(text, "\n#line 1 \"mutant-%u\"\nif (shark_mutant == %u) { %s%.*s %s %.*s else",
                   i, i + 1, labels, change->start - open->end, code + open->end,
                   change->replacement, open->partner->end - change->end, code + change->end);
    }
    append(text, "\n#line %d \"unchanged\"\n%.*s }", open->line, open->partner->end - open->start,
           code + open->start);
    return (mutant){SWAP, text->str, open->start, open->partner->end, first->file};
}

/* Marks the changes that a compiler's errors name as tried. Returns whether there were any. */
static bool reject_invalid(const GPtrArray *batch, const char *errors) {
    bool has_rejected = false;
    for (guint i = 0; i < batch->len; i++) {
        mutant *change = batch->pdata[i];
        if (!change->is_tried && matches(formatted("^mutant-%u:\\S* error: ", i), errors))
            has_rejected = change->is_tried = true;
    }
    return has_rejected;
}

static subject *build_batch(const trial *self, const GPtrArray *batch) {
    for (;;) {
        g_autoptr(GError) problem = NULL;
        mutant all = join_batch(batch);
        subject *probe = build_quickly(self, &all, &problem);
        if (probe || !reject_invalid(batch, problem->message))
            return probe;
    }
}

/* `stores` has those that the same build makes with no change. */
static void measure_change(const trial *self, subject *probe, const uint64_t stores[],
                           mutant *change) {
    if (run_on(self, probe, self->found->calls) != PASSED)
        return;
    change->passing_tried = (guint)self->some_passing.count;
    change->broken = change->passing_tried - count_passes(self, probe, self->some_passing);
    for (guint i = 0; i < change->passing_tried; i++) {
        double before = (double)stores[i];
        double after = (double)as_probe(probe)->block->stores[i];
        change->drift +=
            fabs(after - before) / fmax(fmax(before, after), 1) / change->passing_tried;
    }
    if (change->broken > self->most_broken)
        return;
    change->failing_tried = (guint)self->some_failing.count;
    change->fixed = count_passes(self, probe, self->some_failing);
}

/* So many copies may break a block's syntax, or overflow the stack. Then each of the smaller
 * changes is built alone, as those outside any block are. */
static void screen_batch(GPtrArray *batch, const trial *self) {
    if (interrupted() || now() > self->deadline)
        return;
    LOCAL_ARENA;
    subject *shared = ((mutant *)batch->pdata[0])->block ? build_batch(self, batch) : NULL;
    if (shared &&
        (run_on(self, shared, self->found->calls) == PASSED ||
         count_passes(self, shared, self->some_passing) < MIN(self->some_passing.count, 1)))
        shared = NULL;
    /* The copies alone add stores, since a function's result then needs a place of its own. */
    uint64_t stores[MOST_SAMPLED];
    memcpy(stores, as_probe(shared ? shared : self->subjects->pdata[0])->block->stores,
           sizeof stores);
    for (guint i = 0; i < batch->len && now() < self->deadline; i++) {
        LOCAL_ARENA;
        mutant *change = batch->pdata[i];
        if (shared ? change->is_tried : change->kind >= RENAME)
            continue;
        subject *probe = shared ? shared : build_quickly(self, change, NULL);
        change->is_tried = true;
        if (probe) {
            as_probe(probe)->block->mutant = (int)i + 1;
            measure_change(self, probe, stores, change);
        }
    }
}

/* The batches come in the order of their first changes. */
static GPtrArray *make_batches(const GPtrArray *mutants) {
    GPtrArray *batches = new_list();
    g_autoptr(GHashTable) unfilled = g_hash_table_new(NULL, NULL);
    FOR_EACH (mutant, change, mutants) {
        const token *block = change->block;
        GPtrArray *batch = block ? g_hash_table_lookup(unfilled, block) : NULL;
        if (!batch || batch->len == MOST_COPIES ||
            (int)batch->len * (block->partner->end - block->start) > MOST_COPIED_BYTES) {
            batch = new_list();
            g_ptr_array_add(batches, batch);
            g_hash_table_insert(unfilled, (token *)block, batch);
        }
        g_ptr_array_add(batch, change);
    }
    return batches;
}

void screen_mutants(trial *self) {
    self->some_failing = in_a_row(self->failing, MOST_SAMPLED, BOTH_WAYS);
    self->some_passing = in_a_row(self->passing, MOST_SAMPLED, BOTH_WAYS);
    subject *unchanged = self->subjects->pdata[0];
    count_passes(self, unchanged, self->some_passing);
    uint64_t most = self->passing->len > 0 ? LEAST_STORES : MOST_STORES;
    for (size_t i = 0; i < self->some_passing.count; i++)
        most = MAX(most, as_probe(unchanged)->block->stores[i]);
    self->most_stores = STORES_TO_HANG * most;
    work_through(self, make_batches(self->mutants), (GFunc)screen_batch, self);
}
