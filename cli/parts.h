/* The program's other parts, found relative to itself: beside it in a build folder, and one
 * level up once it is installed. */
#ifndef SHARK_PARTS_H
#define SHARK_PARTS_H

#include "system/text.h"

/* A file in libexec/sharkfuzz. If it is missing, the program ends, naming `packages`. */
text find_tool(const char *name, const char *packages);

/* A file or folder in share/sharkfuzz. */
text find_data(const char *name);

/* `chosen` if it is not NULL, and otherwise the corpus that came with the program. */
text corpus_folder(const char *chosen);

/* Whether that corpus is an installed copy and not a checkout's own. */
bool corpus_is_installed(void);

/* How to run this program from the current folder, as a shell word. */
text own_command(void);

#endif
