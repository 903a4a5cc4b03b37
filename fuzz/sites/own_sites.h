/* The sites of this program, which the linker gathers. Only an instrumented build has any. */
#ifndef SHARK_OWN_SITES_H
#define SHARK_OWN_SITES_H

#include "sites/site.h"

/* Clears and enables the sites that readings->focus names. */
void sites_begin_run(site_readings *readings);

/* Copies them to `readings`, and disables them. */
void sites_end_run(site_readings *readings);

#endif
