/* Which one rule a subject breaks, where its mistake has no name. Silence is better than a wrong
 * lead, so a rule is claimed only if it explains every one of many failing boards, and does not
 * explain made-up answers as easily. */
#ifndef SHARK_BROKEN_RULE_H
#define SHARK_BROKEN_RULE_H

#include "game/measures.h"
#include "mistakes/open_rule.h"
#include "mistakes/questions.h"

typedef struct {
    rule broken; /* or NO_RULE, and then the rest means nothing */
    deviation way;
    int boards; /* that failed, all of which it explains; or 0 if a named mistake gave the rule */
    bool has_game;
    wrong_game game; /* on the counterexample */

    /* Where there is no rule: a measure that is above 0 in every game that failed, and in few of
     * the others; or MEASURE_LEG. `boards` is set then too. */
    measure in_every_failure;
    int same_total; /* that it gave on all of them; or NO_TOTAL */

    /* For RULE_END. */
    int shortest_leg_failed, longest_leg_swum;
} rule_verdict;

/* The other boards are made at random and by editing `board`. Their games are at most a little
 * longer than its game, since a long one can end with almost any total, and may show a second
 * mistake that has no part in this failure. */
void find_broken_rule(const shark_board *board, const reply *wrong, respondent subject,
                      rule_verdict *out);

/* Moves a verdict to another failing board. Returns false if the rule does not explain that one. */
bool explain_by_rule(rule_verdict *verdict, const shark_board *board, const reply *wrong);

/* Whether breaking the rule in that way could change the total. `tree` is room to work in. */
bool rule_matters(const rule_verdict *verdict, const shark_board *board, game_tree *tree);

/* The verdict on a board that a variant gets wrong. */
void rule_of_variant(variant wrong, const shark_board *board, rule_verdict *out);

#endif
