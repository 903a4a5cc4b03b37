/* This folder reads and writes what users keep on disk: boards, sequences, their answers, and the
 * list of files that are ours. These formats never change, and docs/corpus.md specifies them. */
#ifndef SHARK_STORE_H
#define SHARK_STORE_H

#include "game/game.h"
#include "os/os.h"
#include "probe/probe.h"
#include "reference.h"

/* ---- sequence.c: boards in the order in which one process is given them. A core that keeps state
 * may fail only on such a sequence. A single board is a sequence too.
 *
 * A sequence may hold millions of tiny boards, so each step starts where the used cells of the one
 * before it end. Hence a stored board may be read or copied, but never written to. */
typedef struct {
    step *first, *last;
    size_t count;
    size_t capacity; /* It counts bytes, and is 0 in a view of steps that something else owns. */
} sequence;

/* This view lasts as long as the enclosing block. */
#define SINGLE(the_board) sequence_of(&(step){.times = 1, .board = (the_board)})

static inline sequence sequence_of(step *only) {
    return (sequence){only, only, 1, 0};
}

#define FOR_EACH_STEP(at, calls)                                                                   \
    for (step * (at) = (calls).first; (at); (at) = (at) == (calls).last ? NULL : step_after(at))

static inline step *step_after(step *at) {
    return (step *)(void *)((char *)at + step_size(at));
}

/* Returns whether the board alone says it all. A board's file is run with a trace first. */
static inline bool is_single(sequence calls) {
    return calls.count == 1 && calls.first->times == 1 && calls.first->style != WITHOUT_TRACE;
}

size_t sequence_bytes(sequence calls);
uint64_t sequence_length(sequence calls); /* It counts boards, with their repeats. */
uint64_t sequence_digest(sequence calls);

/* Returns a view of the last `count` steps, or of all if there are no more. */
sequence sequence_tail(sequence calls, size_t count);

/* Returns the step that holds the board with that number, counted from 1; or the last step. */
step *sequence_step_at(sequence calls, uint64_t boards);

/* Ends the sequence after that many boards, unless that is 0. */
void sequence_cut(sequence *calls, uint64_t boards);

/* These are for sequences that own their steps. One that is all zero is empty, and does. */
void sequence_append(sequence *calls, const step *next);
void sequence_set(sequence *calls, sequence source);
void sequence_clear(sequence *calls);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sequence, sequence_clear)

/* ---- format.c */

/* Returns a name that depends on nothing but the boards, such as "n07-3fa91c02be77". */
char *name_of(sequence calls);

/* Returns board text, or for more than one board the text of a .seq file. */
char *text_of(sequence calls);
char *board_on_one_line(const shark_board *board);
#define extension_of(calls) (is_single(calls) ? ".in" : ".seq")

bool is_sequence_text(const GString *content);

/* Appends the steps of a .seq file to `out`. */
bool parse_sequence(const GString *content, const char *name, sequence *out, GError **error);

/* Writes STEM.out if the reference and the fast solver agree, STEM.seq for a sequence, and the last
 * board to STEM.in. In that order, a board is never seen without the rest. It replaces no file. */
bool store_boards(const char *stem, sequence calls, GError **error);

/* ---- answers.c: the files in which people keep a board's answer. */

enum { NO_ANSWER = -1 };

/* Returns whether it is named as the answer to a file that is there: 1.out or 1.ans beside 1.in,
 * output1.txt beside input1.txt, or output/1.txt beside input/1.txt. */
bool is_named_as_answer(const char *path);

/* Returns the text's one whole number, however it was saved; or NO_ANSWER. */
int scan_answer(const GString *content);

/* Returns the path of the answer that goes with that board, or NULL. */
char *find_answer(const char *board_path);

/* Sets `total` from the file that goes with that board, or to NO_ANSWER if there is none. */
bool read_answer(const char *board_path, int *total, GError **error);

/* ---- boards.c: people's text, sequences, engines' raw artifacts, and folders of them. */

/* A file's place in a campaign's folder gives it a role. */
typedef enum {
    ANY_BOARD,
    WORKING_BOARD,  /* It is in the working corpus. */
    RECORD_BOARD,   /* It holds a record of some core's own numbers. */
    UNSHRUNK_BOARD, /* It is a finding's original, or another board with the same bug. */
} board_role;

typedef struct {
    board_role role;
    sequence calls;
    char *path;
    bool raw; /* It was not board text, and was decoded. */
    int answer;
} board_file;

#define board_in(file) (&((const board_file *)(file))->calls.last->board)

/* Reads board text from a file, or from standard input for "-". */
bool read_board(const char *path, shark_board *board, GError **error);

/* Such a list owns its board_files. */
GPtrArray *boards_new(void);
board_file *boards_add(GPtrArray *list, sequence calls, const char *path);

/* Adds a file, or every board in and below a folder. A file named *.in or *.txt must be board text,
 * and one named *.seq a sequence; any other may be a raw artifact. NAME.in stands for NAME.seq
 * where both exist. */
bool boards_load(GPtrArray *list, const char *path, GError **error);
bool boards_load_all(GPtrArray *list, GStrv paths, GError **error);
bool boards_load_without_answers(GPtrArray *list, const char *path, GError **error);

/* Loads paths that a user typed. It says what was decoded, and refuses a path with no board. */
GPtrArray *boards_load_named(GStrv paths, GError **error);

/* Puts the simplest first, and equal boards in the order of their paths. */
void boards_sort(GPtrArray *list);

/* ---- ownership.c: we remove or replace only what we wrote. An --out folder lists that in
 * .sharkfuzz-files, in the form that sha256sum prints. A file is ours for as long as it matches a
 * line there. Each `name` is a path from that folder. */

typedef struct own_files own_files;

/* The caller holds the folder's lock. A folder with no list gets one from migration.c. */
own_files *own_files_open(const char *folder, GError **error);

/* Refuses a name that anything else has taken. */
bool may_write(const own_files *self, const char *name, GError **error);
bool write_own_file(own_files *self, const char *name, const char *text, GError **error);

/* Makes a folder with a new name that starts like this, and returns its whole path. All that is put
 * in it is ours. */
char *make_own_folder(own_files *self, const char *name, GError **error);

/* Lists our files and folders whose names start like this, sorted. */
GPtrArray *own_names(const own_files *self, const char *prefix);

/* These leave anything alone that is not ours, or not a board of generated/. */
bool remove_own(own_files *self, const char *name, GError **error);
bool remove_generated_board(const char *path, GError **error);

/* ---- migration.c: the --out folders of formats 1 and 2 have no list of our files, and a folder
 * that has come through a cache or an archive may have lost it. */

/* Lists the names in the folder that are shown to be ours. */
GPtrArray *unlisted_own_files(const char *folder);

/* Returns whether this is a board that is named by its own digest, as no one else's is. */
bool is_named_by_its_digest(const char *path);

#endif
