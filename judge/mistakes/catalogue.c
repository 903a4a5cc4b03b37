#include "mistakes/mistakes.h"

#define TIE_RULE "Of the nearest fish, the shark eats the topmost, and of those the leftmost."
#define TIE_FIX "Collect every edible fish at the least distance, and take the least (row, column)."
#define PATH_RULE "Distance is the length of the shortest path around bigger fish."
#define SIZE_RULE "The shark swims through a fish of its own size, and eats only smaller ones."
#define GROWTH_RULE "After as many meals as its size, the shark grows by one and counts afresh."
#define MARK_RULE "The 9 only marks where the shark starts; that cell is empty water."
#define MARK_FIX "Set that cell to 0 as soon as you have read the board."
#define END_RULE "The game ends, at no cost, when no edible fish can be reached."

const char *const rule_names[RULES] = {NULL,      "tie",    "choice", "distance",
                                       "passage", "growth", "end"};

const mistake_info mistake_infos[MISTAKES] = {
    [TIE_LAST] = {"tie-last", RULE_TIE, 1, 3, false, "A tie goes to the bottom or to the right.",
                  TIE_RULE, "Check which way your comparisons of rows and of columns point."},
    [TIE_FIRST_MET] = {"tie-first-met", RULE_TIE, 0, 0, true,
                       "It eats the first fish that its search meets. No order of directions "
                       "gives the tie rule.",
                       TIE_RULE, TIE_FIX},
    [TIE_COLUMN_FIRST] = {"tie-column-first", RULE_TIE, 0, 0, false,
                          "In a tie it compares columns before rows.", TIE_RULE,
                          "Compare the row first; check that x and y are not swapped."},
    [TIE_ROW_ONLY] = {"tie-row-only", RULE_TIE, 0, 1, true,
                      "In a tie it compares rows, and never columns.", TIE_RULE,
                      "When the rows are equal, take the smaller column."},
    [TIE_SMALLEST_FISH] = {"tie-smallest-fish", RULE_TIE, 0, 0, false,
                           "A tie goes to the smallest fish.", TIE_RULE,
                           "Leave the fish's size out of the comparison."},
    [TIE_NEEDS_ROW_AND_COLUMN] = {"tie-needs-row-and-column", RULE_TIE, 0, 2, true,
                                  "A tied fish replaces the best only if both its row and its "
                                  "column are better.",
                                  TIE_RULE,
                                  "Use: row < best_row, or row == best_row and col < best_col."},
    [LAYER_CUT_SHORT] = {"layer-cut-short", RULE_TIE, 0, 0, true,
                         "Its search stops at the first cell beside a fish, before it has seen "
                         "the other fish at that distance.",
                         TIE_RULE, TIE_FIX},
    [TIE_AS_TEXT] =
        {"tie-as-text", RULE_TIE, 0, 1, false,
         "It sorts the tied fish as text, so row 10 comes before row 9.", TIE_RULE,
         "Compare rows and columns as numbers. In JavaScript, give sort() a comparator."},
    [DISTANCE_AS_TEXT] = {"distance-as-text", RULE_CHOICE, 0, 0, false,
                          "It sorts the fish as text, so a distance of 10 comes before one of 9.",
                          "The shark goes to the nearest edible fish.",
                          "Compare distances as numbers. In JavaScript, give sort() a comparator."},
    [MANHATTAN_COST] = {"manhattan-cost", RULE_DISTANCE, 0, 0, false,
                        "It counts the Manhattan distance as the time that a meal takes.",
                        PATH_RULE, "Add the distance that the search found."},
    [MANHATTAN_CHOICE] = {"manhattan-choice", RULE_CHOICE, 0, 1, false,
                          "It chooses the fish by Manhattan distance.", PATH_RULE,
                          "Choose by the distance that the search found."},
    [MANHATTAN_TIE] = {"manhattan-tie", RULE_TIE, 0, 0, false,
                       "It breaks ties by Manhattan distance.", TIE_RULE, TIE_FIX},
    [WALLS_IGNORED] = {"walls-ignored", RULE_PASSAGE, 0, 0, false,
                       "It swims through bigger fish, so every distance is the Manhattan one.",
                       PATH_RULE, "Search breadth first, and enter no cell with a bigger fish."},
    [SMALLEST_FIRST] = {"smallest-first", RULE_CHOICE, 0, 0, false,
                        "It eats the smallest fish that it can reach, and not the nearest.",
                        "The shark goes to the nearest edible fish, whatever its size.",
                        "Order the fish by (distance, row, column)."},
    [NOT_SHORTEST] = {"not-shortest", RULE_DISTANCE, 0, 1, true,
                      "Its search goes depth first, so its paths are not the shortest.", PATH_RULE,
                      "Use a queue: take cells from the front, and add them at the back."},
    [JOINED_DIGITS_KEY] = {"joined-digits-key", RULE_PASSAGE, 0, 2, true,
                           "Its visited key joins the digits of row and column, so two cells "
                           "such as (1, 11) and (11, 1) share one.",
                           PATH_RULE, "Use a pair, a grid, or row * N + column as the key."},
    [EQUAL_BLOCKS] = {"equal-blocks", RULE_PASSAGE, 0, 0, false,
                      "A fish of its own size blocks the shark.", SIZE_RULE,
                      "Enter a cell if fish <= size."},
    [EQUAL_EATEN] = {"equal-eaten", RULE_CHOICE, 0, 0, false,
                     "The shark eats a fish of its own size.", SIZE_RULE,
                     "Eat only if 0 < fish < size."},
    [GROWTH_CARRIED] = {"growth-carried", RULE_GROWTH, 0, 0, false,
                        "It does not restart the count of meals after growing.", GROWTH_RULE,
                        "Set the count to 0 when the size goes up."},
    [GROWTH_CAPPED] = {"growth-capped", RULE_GROWTH, 2, SHARK_MAX_FISH, false,
                       "The shark stops growing.",
                       "The shark grows without limit, and needs size 7 to eat a fish of size 6.",
                       "Remove the cap on its size."},
    [GROWTH_MISCOUNTED] = {"growth-miscounted", RULE_GROWTH, 0, 4, false,
                           "The shark grows after the wrong number of meals.", GROWTH_RULE,
                           "Count one for each meal, and grow when the count equals the size."},
    [MARK_IS_WALL] = {"mark-is-wall", RULE_PASSAGE, 0, 2, false,
                      "The 9 stays on the board, and blocks the shark like a big fish.", MARK_RULE,
                      MARK_FIX},
    [MARK_IS_FOOD] = {"mark-is-food", RULE_CHOICE, 0, 1, false,
                      "A 9 stays on the board, and at size 10 the shark takes it for food.",
                      MARK_RULE, MARK_FIX},
    [EATEN_IS_WALL] =
        {"eaten-is-wall", RULE_PASSAGE, 0, 2, false,
         "A cell where it has eaten blocks the shark afterwards.",
         "An eaten fish leaves water, which the shark may cross again.",
         "Set the cell to 0 when the shark leaves it, and clear the visited marks for "
         "each search."},
    [MARKS_ON_POP] =
        {"marks-on-pop", NO_RULE, 0, 1, false,
         "It marks a cell when that leaves the queue, so in open water the queue fills "
         "with copies.",
         "A search needs each cell only once.",
         "Mark a cell as visited when you add it to the queue."},
    [COLUMN_ZERO] = {"column-zero", RULE_END, 0, 1, false,
                     "It misses a shark in the leftmost column.",
                     "The shark may start in any cell.",
                     "Do not take an index of 0 for 'not found'."},
    [UNREACHABLE_COST] = {"unreachable-cost", RULE_END, 0, 3, false,
                          "It adds the time of a last search that finds nothing.", END_RULE,
                          "Add to the total only when a fish is eaten."},
    [UNREACHABLE_HANG] = {"unreachable-hang", RULE_END, 0, 1, false,
                          "It searches for ever when a fish is edible but walled in.", END_RULE,
                          "Stop when a search finds no fish, not when none is left."},
    [UNREACHABLE_LOST] = {"unreachable-lost", RULE_END, 0, 0, false,
                          "It gives up for good on a fish that it once could not reach.",
                          "A walled-in fish may be reached after the shark has grown.",
                          "Consider every fish again for each meal."},
    [WALL_IS_20] = {"wall-is-20", RULE_PASSAGE, 0, 0, false,
                    "Its border is a fish of size 20, which the shark outgrows.",
                    "The shark never leaves the board, and can reach size 28.",
                    "Check the bounds, or make the border far bigger."},
    [SMALL_INFINITY] = {"infinity", RULE_END, 2, LARGEST_INFINITY + SIDE_INFINITIES, false,
                        "Its 'infinity' is too small, so it takes a far fish for unreachable.",
                        "A path can wind through over half of the board's cells.",
                        "Start the best distance at N * N or more."},
    [TIME_LIMIT] = {"time-limit", RULE_END, 0, 4, false, "It gives up when the total gets large.",
                    "The game has no time limit, and a total can pass 1,400.",
                    "Loop until no fish can be reached."},
};

size_t list_variants(variant out[MOST_VARIANTS]) {
    size_t count = 0;
    for (mistake which = NO_MISTAKE + 1; which < MISTAKES; which++) {
        const mistake_info *info = &mistake_infos[which];
        int orders = info->order_matters ? DIRECTION_ORDERS : 1;
        for (int form = info->first_form; form <= info->last_form; form++)
            for (int order = 0; order < orders; order++)
                out[count++] = (variant){which, form, order};
    }
    return count;
}

int direction_in_order(int order, int turn) {
    int left[4] = {0, 1, 2, 3};
    int chosen = 0;
    for (int taken = 0; taken <= turn; taken++) {
        int pick = order % (4 - taken);
        order /= 4 - taken;
        chosen = left[pick];
        for (int i = pick; i < 3; i++)
            left[i] = left[i + 1];
    }
    return chosen;
}

int time_limit_of(int form) {
    static const int limits[] = {100, 200, 400, 500, 1000};
    return limits[form];
}

const char *describe_variant(variant wrong) {
    static const char *const directions[] = {"up", "left", "right", "down"};
    GStrv order = NULL;
    for (int turn = 0; turn < 4; turn++)
        append_word(&order, directions[direction_in_order(wrong.order, turn)]);
    if (wrong.which == TIE_FIRST_MET)
        return formatted("  It answers as a search in the order %s does.\n", joined(order, ", "));
    if (wrong.which == SMALL_INFINITY && wrong.form <= LARGEST_INFINITY)
        return formatted("  It never eats a fish that is %d or more steps away.\n", wrong.form);
    if (wrong.which == GROWTH_CAPPED)
        return formatted("  It stays at size %d.\n", wrong.form);
    return wrong.which == TIME_LIMIT
               ? formatted("  It stops at time %d.\n", time_limit_of(wrong.form))
               : "";
}
