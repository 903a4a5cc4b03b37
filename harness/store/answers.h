/* The files in which people keep a board's answer. */
#ifndef SHARK_ANSWERS_H
#define SHARK_ANSWERS_H

#include "os/files.h"

enum { NO_ANSWER = -1 };

/* Whether it has the name of the answer to a file that is there: 1.out or 1.ans beside 1.in,
 * output1.txt beside input1.txt, or output/1.txt beside input/1.txt. */
bool is_named_as_answer(const char *path);

/* Sets `total` if the text is one whole number, in any way that a board may be saved. */
bool scan_answer(const GString *content, int *total);

/* Sets `answer` from the file that goes with that board, or to NO_ANSWER if there is none. */
bool read_answer(const char *board_path, int *answer, GError **error);

#endif
