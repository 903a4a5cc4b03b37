#ifndef SHARK_ENVIRONMENT_H
#define SHARK_ENVIRONMENT_H

#include <glib.h>

/* The environment that every child starts from: the user's, without the variables that change how
 * a compiler, an engine, a sanitizer or a language's runtime behaves. */
GStrv child_environment(void);

#endif
