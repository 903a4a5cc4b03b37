#include "corpus/cover.h"

#include <string.h>

enum { FIRST_RECORD = FEATURE_COUNT, FIRST_EDGE = FIRST_RECORD + FIRST_NUMBER };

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
        if (shown->bits[i] & ~covered->bits[i])
            count += __builtin_popcountll(shown->bits[i] & ~covered->bits[i]);
    return count;
}

void cover_measure(cover_entry *entry, const shark_board *board) {
    *entry = (cover_entry){.board = board};
    game_facts game;
    features found;
    measure_game(board, &game);
    features_of(board, &game, &found);
    memcpy(entry->measures, game.values, sizeof game.values);
    for (int feature = 0; feature < FEATURE_COUNT; feature++)
        if (found.has[feature])
            mark(&entry->shows, feature);
}

void cover_add_edges(cover_entry *entry, const uint8_t edges[PROBE_EDGES]) {
    for (int edge = 0; edge < PROBE_EDGES; edge++)
        if (edges[edge])
            mark(&entry->shows, FIRST_EDGE + edge);
}

static void mark_records(cover_entry *entry, const records *best) {
    for (int goal = 0; goal < FIRST_NUMBER; goal++) {
        int value = game_value(goal, entry->board, entry->measures);
        if (value > 0 && value == record_of_game(best, goal))
            mark(&entry->shows, FIRST_RECORD + goal);
    }
}

/* A board's gain only falls, so one whose last gain does not beat the best is not counted again. */
static size_t choose_greedily(cover_entry entries[], size_t count, coverage covered,
                              size_t chosen[]) {
    for (size_t i = 0; i < count; i++)
        entries[i].gain = entries[i].barred ? 0 : COVER_WORDS * 64;
    for (size_t taken = 0;; taken++) {
        double best_gain = 0;
        for (size_t i = 0; i < count; i++) {
            cover_entry *entry = &entries[i];
            if (entry->gain > best_gain)
                entry->gain = count_new(&entry->shows, &covered) /
                              (double)(COST_OF_A_BOARD + entry->board->side * entry->board->side);
            if (entry->gain > best_gain) {
                best_gain = entry->gain;
                chosen[taken] = i;
            }
        }
        if (best_gain == 0)
            return taken;
        unite(&covered, &entries[chosen[taken]].shows);
    }
}

size_t cover_choose(cover_entry entries[], size_t count, const records *best, size_t chosen[]) {
    coverage fixed = {{0}};
    for (size_t i = 0; i < count; i++) {
        mark_records(&entries[i], best);
        if (entries[i].fixed && !entries[i].barred)
            unite(&fixed, &entries[i].shows);
    }

    size_t taken = choose_greedily(entries, count, fixed, chosen);
    for (size_t suspect = taken; suspect-- > 0;) {
        coverage others = fixed;
        for (size_t i = 0; i < taken; i++)
            if (i != suspect)
                unite(&others, &entries[chosen[i]].shows);
        if (count_new(&entries[chosen[suspect]].shows, &others) > 0)
            continue;
        taken--;
        memmove(&chosen[suspect], &chosen[suspect + 1], (taken - suspect) * sizeof *chosen);
    }
    return taken;
}
