/* Boards on disk: people's text, sequences, engines' raw artifacts, and folders of them. */
#ifndef SHARK_BOARDS_H
#define SHARK_BOARDS_H

#include "os/files.h"
#include "sequence.h"
#include "shark_board.h"

enum { NO_ANSWER = -1 };

typedef struct {
    sequence calls;
    char *path;
    bool raw;   /* it was not board text, and was decoded */
    int answer; /* from NAME.out beside NAME.in, or NO_ANSWER */
} board_file;

static inline const shark_board *board_in(const board_file *file) {
    return &last_step(file->calls)->board;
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

/* For paths that a user typed: also says what was decoded, and refuses a path with no board. */
GPtrArray *boards_load_named(char *const paths[], GError **error);

/* Simplest first, and equal boards by path. */
void boards_sort(GPtrArray *list);

/* A file name that depends on nothing but the boards, such as "n07-3fa91c02be77". */
char *name_of(sequence calls);

/* Board text, or for more than one board the text of a .seq file. */
char *text_of(sequence calls);

static inline const char *extension_of(sequence calls) {
    return is_single(calls) ? ".in" : ".seq";
}

/* Reads the text of a .seq file into a new array of steps. */
bool is_sequence_text(const char *text);
GArray *parse_sequence(const char *text, const char *name, GError **error);

static inline sequence sequence_in(const GArray *steps) {
    return (sequence){(step *)(void *)steps->data, steps->len};
}

/* Writes STEM.out, STEM.seq for a sequence, and the last board to STEM.in. In that order, a board
 * is never seen without the rest. */
bool store_boards(const char *stem, sequence calls, GError **error);

#endif
