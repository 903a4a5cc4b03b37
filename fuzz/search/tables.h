/* No extreme leads to one wrong entry of a table, or to a bad state deep in a machine. So the
 * search keeps each board that reads an entry for the first time, and edits those whose entries are
 * rare. */
#ifndef SHARK_TABLES_H
#define SHARK_TABLES_H

#include "search/searcher.h"

/* Edits such boards for about that long. */
void explore_tables(searcher *self, double seconds);

#endif
