/* The stored forms of boards and sequences. docs/corpus.md specifies them. */
#ifndef SHARK_FORMAT_H
#define SHARK_FORMAT_H

#include "os/files.h"
#include "shark_board.h"
#include "store/sequence.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sequence, sequence_clear)

/* A file name that depends on nothing but the boards, such as "n07-3fa91c02be77". */
char *name_of(sequence calls);

/* Board text, or for more than one board the text of a .seq file. */
char *text_of(sequence calls);

static inline const char *extension_of(sequence calls) {
    return is_single(calls) ? ".in" : ".seq";
}

bool is_sequence_text(const char *text);

/* Appends the steps in the text of a .seq file, which it spoils, to `out`. */
bool parse_sequence(char *text, const char *name, sequence *out, GError **error);

/* Sets the reference's total, and returns whether the fast player has the same. */
bool has_agreed_answer(const shark_board *board, int *total);

/* Writes STEM.out if there is an agreed answer, STEM.seq for a sequence, and the last board to
 * STEM.in. In that order, a board is never seen without the rest. It replaces no file. */
bool store_boards(const char *stem, sequence calls, GError **error);

#endif
