/* A site that is not enabled still costs a branch, and a tight loop has dozens. So each function
 * keeps its plain body too, and runs that unless one of its own sites is enabled. */
#ifndef SHARK_TWO_BODIES_H
#define SHARK_TWO_BODIES_H

#include <glib.h>

/* Both texts are one function in LLVM text, from `define` to its closing brace. Appends a function
 * that runs the instrumented body if the global `gate` is set or changes are being counted. */
void append_two_bodies(GString *out, const char *plain, const char *instrumented, const char *gate);

#endif
