/* The stock core, core/solve.c. A build folder links to the checkout's file, and an install has a
 * copy. */
#ifndef SHARK_STOCK_H
#define SHARK_STOCK_H

#include "os/files.h"

#define STOCK_NAME "core/solve.c"

/* Its path from the current folder. */
char *stock_source(void);

/* Whether these sources, which may be NULL, are that one file. */
bool is_stock(char *const sources[]);

/* Whether this is an install whose programs were built from its copy as that is now. They need no
 * compiler. In a checkout, any header may have changed, so there the compiler is always asked. */
bool stock_comes_built(void);

#endif
