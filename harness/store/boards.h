/* Boards on disk: people's text, sequences, engines' raw artifacts, and folders of them.
 *
 * This folder reads and writes what users keep, so its formats never change. It stands apart from
 * corpus/ because reports need boards on disk, while the corpus needs reports. */
#ifndef SHARK_BOARDS_H
#define SHARK_BOARDS_H

#include "store/answers.h"
#include "store/format.h"

/* What a file's place in a campaign's folder says of it. */
typedef enum {
    ANY_BOARD,
    WORKING_BOARD,  /* in the working corpus */
    RECORD_BOARD,   /* it holds a record of some core's own numbers */
    UNSHRUNK_BOARD, /* a finding's original, or another board with the same bug */
} board_role;

typedef struct {
    board_role role;
    sequence calls;
    char *path;
    bool raw;   /* it was not board text, and was decoded */
    bool hangs; /* the core under test is known to */
    int answer; /* from the file that goes with it, or NO_ANSWER */
} board_file;

static inline const shark_board *board_in(const board_file *file) {
    return &file->calls.last->board;
}

/* Reads board text from a file, or standard input for "-". */
bool read_board(const char *path, shark_board *board, GError **error);

/* A list that owns its board_files. */
GPtrArray *boards_new(void);
board_file *boards_add(GPtrArray *list, sequence calls, const char *path);

/* Adds a file, or every board in and below a folder. A file named *.in or *.txt must be board
 * text, and one named *.seq a sequence; any other may be a raw artifact. NAME.in stands for
 * NAME.seq where both exist. */
bool boards_load(GPtrArray *list, const char *path, GError **error);

/* The same for each of a list of paths, which ends with NULL. */
bool boards_load_all(GPtrArray *list, char *const paths[], GError **error);

/* For paths that a user typed: also says what was decoded, and refuses a path with no board. */
GPtrArray *boards_load_named(char *const paths[], GError **error);

/* Simplest first, and equal boards by path. */
void boards_sort(GPtrArray *list);

#endif
