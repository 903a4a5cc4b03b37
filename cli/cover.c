#include "cover.h"

#include "system/status.h"

#include <string.h>

enum { FIRST_RECORD = FEATURE_COUNT, FIRST_EDGE = FIRST_RECORD + RECORD_COUNT };

/* What any board costs, in cells, beyond its own. */
enum { COST_OF_A_BOARD = 20 };

static void mark(coverage *set, int bit) {
    set->bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

static void unite(coverage *set, const coverage *more) {
    for (int i = 0; i < COVER_WORDS; i++)
        set->bits[i] |= more->bits[i];
}

static int count_new(const coverage *shown, const coverage *covered) {
    int count = 0;
    for (int i = 0; i < COVER_WORDS; i++)
        for (uint64_t bits = shown->bits[i] & ~covered->bits[i]; bits; bits &= bits - 1)
            count++;
    return count;
}

cover_entry *cover_measure(const board_list *boards) {
    cover_entry *entries = resize_array(NULL, boards->count, sizeof *entries);
    for (size_t i = 0; i < boards->count; i++) {
        entries[i] = (cover_entry){.file = &boards->items[i]};
        game_facts game;
        features seen;
        measure_game(&boards->items[i].board, &game);
        features_of(&boards->items[i].board, &game, &seen);
        memcpy(entries[i].measures, game.values, sizeof game.values);
        for (int feature = 0; feature < FEATURE_COUNT; feature++)
            if (seen.has[feature])
                mark(&entries[i].shows, feature);
    }
    return entries;
}

void cover_add_edges(cover_entry *entry, const uint8_t edges[PROBE_EDGES]) {
    for (int edge = 0; edge < PROBE_EDGES; edge++)
        if (edges[edge])
            mark(&entry->shows, FIRST_EDGE + edge);
}

static void mark_record_holders(cover_entry entries[], size_t count) {
    records best = {0};
    for (size_t i = 0; i < count; i++)
        if (!entries[i].barred)
            records_offer(&best, &entries[i].file->board, entries[i].measures);
    for (size_t i = 0; i < count; i++)
        for (int slot = 0; slot < RECORD_COUNT; slot++)
            if (best.values[slot] > 0 && record_value(slot, &entries[i].file->board,
                                                      entries[i].measures) == best.values[slot])
                mark(&entries[i].shows, FIRST_RECORD + slot);
}

static size_t choose_greedily(const cover_entry entries[], size_t count, coverage covered,
                              size_t chosen[]) {
    for (size_t taken = 0;; taken++) {
        double best_gain = 0;
        for (size_t i = 0; i < count; i++) {
            int side = entries[i].file->board.side;
            double gain =
                count_new(&entries[i].shows, &covered) / (double)(COST_OF_A_BOARD + side * side);
            if (gain > best_gain && !entries[i].barred) {
                best_gain = gain;
                chosen[taken] = i;
            }
        }
        if (best_gain == 0)
            return taken;
        unite(&covered, &entries[chosen[taken]].shows);
    }
}

size_t cover_choose(cover_entry entries[], size_t count, size_t chosen[]) {
    mark_record_holders(entries, count);
    coverage fixed = {{0}};
    for (size_t i = 0; i < count; i++)
        if (entries[i].fixed)
            unite(&fixed, &entries[i].shows);

    size_t taken = choose_greedily(entries, count, fixed, chosen);
    for (size_t suspect = taken; suspect-- > 0;) {
        coverage others = fixed;
        for (size_t i = 0; i < taken; i++)
            if (i != suspect)
                unite(&others, &entries[chosen[i]].shows);
        if (count_new(&entries[chosen[suspect]].shows, &others) == 0)
            memmove(&chosen[suspect], &chosen[suspect + 1], (--taken - suspect) * sizeof *chosen);
    }
    return taken;
}
