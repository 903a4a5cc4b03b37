/* This folder has the harness's dealings with the operating system: memory, text, files, the
 * terminal and processes. This folder knows nothing of boards.
 *
 * Throughout the harness, a function that fails returns false or NULL and sets its GError. What a
 * function returns belongs to the arena, unless its type has a function that frees it. */
#ifndef SHARK_OS_H
#define SHARK_OS_H

#include "os/reaper.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <stdint.h>
#include <sys/resource.h>

/* ---- arena.c: what is made stays until the program ends. Code that runs often starts a block with
 * LOCAL_ARENA, and all that its thread makes from there on goes at the end of that block. */

typedef struct arena arena;
arena *arena_open(void);
void arena_close(arena *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(arena, arena_close)
#define LOCAL_ARENA G_GNUC_UNUSED g_autoptr(arena) G_PASTE(arena_, __LINE__) = arena_open()

/* This holds a mutex to the end of the block. */
#define HOLD(mutex) G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(mutex)

/* Gives a value to the arena, and returns it. NULL is passed through. */
gpointer arena_own(gpointer value, GDestroyNotify destroy);
char *arena_text(char *text);

/* These are all empty or zeroed, but for a COPY. A list or a table holds pointers that it does not
 * own. */
#define COPY(...) arena_own(g_memdup2(__VA_ARGS__, sizeof *(__VA_ARGS__)), g_free)
#define NEW(type, count) ((type *)arena_own(g_new0(type, count), g_free))
GString *new_string(const char *start);
GPtrArray *new_list(void);
GArray *new_array(size_t element_size);
GHashTable *new_table(void); /* Its keys are strings. */

/* Goes through a list, which may be NULL. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be in parentheses. */
#define FOR_EACH(type, item, list)                                                                 \
    for (list_cursor item##_cursor = {list}; item##_cursor.items; item##_cursor.items = NULL)      \
        for (type * item; ((item) = list_next(&item##_cursor));)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct {
    const GPtrArray *items;
    guint next;
} list_cursor;
gpointer list_next(list_cursor *cursor);

/* ---- text.c. A GStrv or other list of words ends with NULL, and NULL is an empty one. */

#define formatted(...) arena_text(g_strdup_printf(__VA_ARGS__))
#define interned(...) g_intern_string(formatted(__VA_ARGS__)) /* It outlasts every arena. */
#define append g_string_append_printf
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Sets `error`, and is false. */
#define refuse(error, ...) set_error(error, formatted(__VA_ARGS__))
bool set_error(GError **error, const char *message);
#define refuse_with_null(error, ...) (refuse(error, __VA_ARGS__), NULL)

/* Makes bytes safe to show: control characters other than tabs and newlines, and broken UTF-8,
 * become '?'. */
char *printable(const char *bytes);

/* Returns a word that a shell reads back as exactly `word`, all on one line. A path must also not
 * be taken for an option. */
char *shell_word(const char *word);
char *shell_path(const char *path);
char *shell_words(GStrv words); /* Each comes after a space. */

/* In a pattern, ^ and $ match at every line. A match gives its first group, and no match NULL. */
char *first_match(const char *pattern, const char *text);
bool matches(const char *pattern, const char *text);
char *replace_all(const char *pattern, const char *text, const char *replacement);
char *as_pattern(const char *literal);

GStrv split(const char *text, const char *separator); /* NULL gives no parts. */
char *joined(GStrv words, const char *separator);
GStrv concatenate(GStrv first, const char *const second[]);
#define append_word(list, word) (*(list) = concatenate(*(list), WORDS(word)))

#define HIGHEST_FIRST(a, b) (((a) < (b)) - ((a) > (b)))       /* It is for a comparison function. */
char *sha256_of(const char *bytes, gssize size);              /* A size of -1 is a whole text. */
int compare_strings(gconstpointer left, gconstpointer right); /* It sorts a list of them. */
char *grouped(guint64 number);                                /* It has thousands separators. */
const char *plural(guint64 count);                            /* It is "s" or "". */

/* ---- files.c. An error names the path and the cause. */

enum { MEBIBYTE = 1 << 20 };

#define exists(path) g_file_test(path, G_FILE_TEST_EXISTS)
#define is_regular(path) g_file_test(path, G_FILE_TEST_IS_REGULAR)
#define is_folder(path) g_file_test(path, G_FILE_TEST_IS_DIR)
#define is_link(path) g_file_test(path, G_FILE_TEST_IS_SYMLINK)
/* A link that leads nowhere takes a name too. */
#define is_taken(path) g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK)

#define join_path(...) arena_text(g_build_filename(__VA_ARGS__, NULL))
#define parent_of(path) arena_text(g_path_get_dirname(path))
#define absolute_path(path) arena_text(g_canonicalize_filename(path, NULL))
char *real_path(const char *path); /* A path that does not exist stays as it is. */
const char *base_name(const char *path);
bool has_extension(const char *path, const char *extension); /* It has its dot, in either case. */
char *with_extension(const char *path, const char *extension);

/* Returns whether `path` is `folder` or lies inside it, with links resolved. `path` need not
 * exist. */
bool is_within(const char *path, const char *folder);

/* Refuses what exists and is anything else. Reading a pipe that nobody named would wait for
 * ever. */
bool is_plain_file(const char *path, GError **error);

/* Reads a file, or standard input for "-". Refuses one over the limit without reading on. */
GString *read_file(const char *path, size_t most_mebibytes, GError **error);

/* Reads a regular file. Anything else, and a file that cannot be read, is empty. */
char *read_text(const char *path);

/* A reader finds the old file or the whole new one, whatever goes wrong. */
bool write_file(const char *path, const char *text, GError **error);

/* This never replaces a file, but accepts one that has this text already. */
bool write_new_file(const char *path, const char *text, GError **error);

bool make_folders(const char *path, GError **error);

/* Lists the paths in a folder, sorted, without hidden ones. A missing folder is empty. */
GPtrArray *list_folder(const char *path, GError **error);

/* Only this folder and store/ownership.c may call this, and the lint holds them to that. A missing
 * path is fine, and links are not followed. */
bool remove_tree(const char *path, GError **error);

/* Makes a folder under $TMPDIR, which goes when the arena does. */
char *scratch_folder(GError **error);

/* The lock lasts as long as the arena. With a `taken` message, it fails where it would wait. */
bool lock_folder(const char *path, const char *taken, GError **error);

/* This is a file in memory, zeroed and mapped, to share with children. */
typedef struct {
    int file;
    void *bytes;
    size_t size;
} shared_memory;
shared_memory *shared_memory_new(size_t size, GError **error);

/* ---- console.c: standard output and error, the progress line, and Ctrl-C. */

typedef enum {
    EXIT_CLEAN = 0,
    EXIT_FINDING = 1,
    EXIT_UNTESTED = 2,
    EXIT_INTERRUPTED = 130
} exit_status;

/* Results are said on standard output, and all else is noted on standard error. */
#define say(...) print_line(stdout, formatted(__VA_ARGS__))
#define note(...) print_line(stderr, formatted(__VA_ARGS__))
void print_line(FILE *stream, const char *line);

/* Warns that this run is weaker than usual, and why. Its summary repeats each such warning. */
void note_limitation(const char *reason);
GPtrArray *limitations(void);

/* Shows the line often on a terminal, and every few seconds in a log. Its arguments are evaluated
 * only then. */
#define show_progress(...)                                                                         \
    (progress_is_due() ? draw_progress(g_strdup_printf(__VA_ARGS__)) : (void)0)
bool progress_is_due(void);
void draw_progress(char *line_to_free);
void clear_progress(void);

bool is_terminal(FILE *stream);

/* From here on, SIGINT, SIGTERM and SIGHUP only set a flag. */
void catch_interrupts(void);
bool interrupted(void);
void forget_interrupt(void);

/* A finding outranks Ctrl-C, and Ctrl-C outranks the error that it may have caused. */
exit_status status_of(bool found, bool tested);

/* Returns the seconds on a clock that never jumps. */
double now(void);

/* ---- parts.c: the program's other parts are beside it in a build folder, and one level up once it
 * is installed. */

/* These are paths in libexec/sharkfuzz and in share/sharkfuzz. Neither need exist. */
char *tool_path(const char *name);
char *data_path(const char *name);

/* A build folder's data only links to the checkout, and an install has copies. */
bool is_installed(void);

/* Returns the path from the current folder, so that a command with it also works in another
 * checkout. A path that has no folder in common with this one stays as it is. */
char *relative_path(const char *path);

/* Returns the corpus that came with the program, and the shell word that runs the program. */
char *own_corpus(void);
char *own_command(void);

/* Returns where a program is on the PATH. If it is not, the error names its Debian package. */
char *require_program(const char *program, const char *package, GError **error);

/* ---- machine.c: what this machine, its container and the user's limits allow. */

/* Counts those in the affinity mask, or fewer under a container's quota. */
int usable_processors(void);

/* Returns the processors' worth of time that this cgroup and those above it allow, or 0. */
double cpu_quota(const char *root, const char *group);

/* Returns an inherited limit, such as RLIMIT_AS. */
struct rlimit limit_of(unsigned resource);

/* Returns the bits of address randomization that children will have, or 0 for none or unknown. */
int forced_randomization_bits(void);

/* ---- command.c and child.c: the one way to start a process. No shell is involved, nothing that it
 * starts outlives this program, and only the end of what it prints is kept. */

typedef struct {
    GStrv words;
    GStrv variables;       /* It has a name and then a value for each. */
    const char *folder;    /* NULL is the current one. */
    size_t stack_mb;       /* 0 is the usual size. */
    bool one_stream;       /* Standard error goes to `output` too. */
    bool keeps_all_errors; /* If run_tool fails, its error has all that was printed. */
} command;

#define command_new(...) command_of_words(WORDS(__VA_ARGS__))
#define command_add(self, ...) command_add_all(self, WORDS(__VA_ARGS__))
command *command_of_words(const char *const words[]);
command *command_add_all(command *self, const char *const words[]); /* It returns `self`. */
command *command_copy(const command *self);
void command_set(command *self, const char *variable, const char *value);

/* A child gets the user's variables, but not those that change how a compiler, an engine, a
 * sanitizer or a language's runtime behaves. */
GStrv command_environment(const command *self);

typedef struct {
    int pipe;
    GString *tail; /* It is long enough for any crash report, and has '?' for each NUL. */
    size_t size;   /* It counts all that was printed. */
} capture;

typedef struct {
    GPid reaper; /* It leads the session of all the child's processes. */
    int socket;  /* It leads to the reaper. */
    capture output, errors;
    bool running;
    ending end; /* It is that of the last run. */
} child;

/* Gets a command ready to run, any number of times. files[n] becomes its descriptor n, but for 1
 * and 2; 0 there means none. */
child *child_new(const command *what, const int files[REAPER_FILE], GError **error);
void child_free(child *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(child, child_free)

void child_start(child *self);
void child_signal(child *self, int number);
void child_kill(child *self); /* It ends the run and all that the run started. */
void child_forget_output(child *self);

/* Takes in output and endings. Sleeps until there are any, `also` is readable, or the time is up.
 * Returns whether `also`, which may be -1, is readable. */
bool children_await(child *const all[], size_t count, int also, double seconds);

/* Runs a tool to its end, and returns all that it printed, on either stream. If it fails, that is
 * the error instead. */
char *run_tool(command *what, GError **error);

/* Returns words such as "exit status 3" or "signal 11 (Segmentation fault)". */
char *describe_status(int status);

#endif
