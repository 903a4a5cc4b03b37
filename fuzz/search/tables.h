/* No extreme leads to one wrong entry of a table, or to a bad state deep in a machine. So the
 * search remembers each board that reads an entry for the first time, and walks among the boards
 * that read a rare one. */
#ifndef SHARK_TABLES_H
#define SHARK_TABLES_H

#include "random.h"
#include "shark.h"
#include "sites/site.h"

enum { ENTRY_BOARDS = 2048 };

typedef struct {
    int slot; /* of the entry */
    shark_board board;
} entry_board;

typedef struct {
    int count;
    entry_board boards[ENTRY_BOARDS];
    double seconds, seconds_without_entry;

    int walking; /* from this one of `boards` */
    int edits_left;
} table_walk;

/* Starts a walk. Returns false if the code under test has no table. */
bool tables_choose(table_walk *self, const site_readings *readings, rng *random);

shark_board tables_propose(table_walk *self, const site_readings *readings, rng *random);

/* After a run of a board that was proposed here. */
void tables_judge(table_walk *self, const site_readings *readings, const shark_board *board,
                  int meals, rng *random);

/* After any run with sites. Returns whether it read a new entry. */
bool tables_take_run(table_walk *self, const site_readings *readings, const shark_board *board,
                     rng *random);

/* Counts time spent on walks. Returns the part of their usual share that they deserve now. */
double tables_spend(table_walk *self, double seconds);

#endif
