/* Boards on disk: people's text, engines' raw artifacts, and folders of either. */
#ifndef SHARK_BOARDS_H
#define SHARK_BOARDS_H

#include "shark_board.h"
#include "system/text.h"

enum { NO_ANSWER = -1 };

typedef struct {
    shark_board board;
    char *path;
    bool raw;   /* it was not board text, and was decoded */
    int answer; /* from NAME.out beside NAME.in, or NO_ANSWER */
} board_file;

/* Starts zeroed. */
typedef struct {
    board_file *items;
    size_t count;
} board_list;

/* Reads board text from a file, or standard input for "-". Anything else ends the program. */
shark_board read_board(const char *path);

/* Adds a file, or every board in and below a folder. A file named *.in or *.txt must be board
 * text; any other may be a raw artifact. */
void boards_load(board_list *list, const char *path);

/* The same for a path that need not exist. */
void boards_load_if_present(board_list *list, const char *path);

/* For paths that a user typed: also says what was decoded, and refuses a path with no board. */
board_list boards_load_named(char *const paths[], size_t count);

void boards_add(board_list *list, const shark_board *board, const char *path);
void boards_sort(board_list *list); /* simplest first, and equal boards by path */
void boards_free(board_list *list);

text board_text(const shark_board *board);

/* A file name for a board that depends on nothing else, such as "n07-3fa91c02be77". */
text board_name(const shark_board *board);

/* Writes STEM.out and then STEM.in, so that a board is never seen without its answer. */
void store_board(const char *stem, const shark_board *board);

#endif
