/* The files in which people keep a board's answer. */
#ifndef SHARK_ANSWERS_H
#define SHARK_ANSWERS_H

#include "os/files.h"

enum { NO_ANSWER = -1 };

/* Whether the name is one of the usual ones, such as 1.out, 1.ans, output1.txt or output/1.txt. */
bool is_named_as_answer(const char *path);

/* Sets `answer` from the file that goes with that board, or to NO_ANSWER if there is none. */
bool read_answer(const char *board_path, int *answer, GError **error);

#endif
