/* The program's other parts, found relative to itself: beside it in a build folder, and one
 * level up once it is installed. */
#ifndef SHARK_PARTS_H
#define SHARK_PARTS_H

#include "os/files.h"

/* A path in libexec/sharkfuzz, and one in share/sharkfuzz. Neither need exist. */
char *tool_path(const char *name);
char *data_path(const char *name);

/* A build folder's data only links to the checkout, and an install has copies. */
bool is_installed(void);

/* Where data_path leads, from the current folder. */
char *real_data_path(const char *name);

/* The corpus that came with the program. */
char *own_corpus(void);

/* From the current folder, so that a command with it also works in another checkout. A path that
 * has no folder in common with this one stays as it is. */
char *relative_path(const char *path);

/* How to run this program from the current folder, as the start of a shell command. */
GString *own_command(void);

/* Whether a program is on the PATH. If not, the error names the Debian package that has it. */
bool require_program(const char *program, const char *package, GError **error);

#endif
