/* A right solver, but for the misbehaviour that the environment variable FAULT names. The tests of
 * the harness share it, so that it is built once. */
#define shark_solve right
#include "layered.c" /* NOLINT(bugprone-suspicious-include) */
#undef shark_solve

#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* Each fault is given the right total, and returns the one to give. */
#define MISBEHAVIOUR(name)                                                                         \
    static int name(const shark_board *board __attribute__((unused)),                              \
                    shark_trace *trace __attribute__((unused)), int total)

enum { MEBIBYTE = 1 << 20 };

static bool is_in_an_engine(void) {
    return getenv("SHARKFUZZ_JOB") != NULL;
}

static void spin(double seconds) {
    for (clock_t start = clock(); (double)(clock() - start) < seconds * CLOCKS_PER_SEC;)
        continue;
}

static void spin_for_ever(void) {
    for (volatile bool ever = true; ever;)
        continue;
}

static void write_past_a_block(void) {
    volatile char *volatile few = malloc(2);
    few[2] = 0;
    free((char *)few);
}

static void lose_a_block(void) {
    static char *volatile lost;
    lost = malloc(9);
    lost = NULL;
    (void)lost;
}

static int count_legs(const shark_trace *trace, int distance) {
    int count = 0;
    for (int meal = 0; trace && meal < trace->count; meal++)
        count += trace->meals[meal].distance == distance;
    return count;
}

/* True of one board in 32,768, and of nothing that a search can climb on. */
static bool is_rare(const shark_board *board) {
    unsigned mix = 0;
    for (int cell = 0; cell < board->side * board->side; cell++)
        mix = (mix ^ board->cells[cell]) * 2654435761U + 1;
    return mix >> 17 == 12345;
}

static bool is_built_by_gcc(void) {
#ifdef __clang__
    return false;
#else
    return true;
#endif
}

/* ---- Wrong answers. */

MISBEHAVIOUR(none) {
    return total;
}

MISBEHAVIOUR(mismatch) {
    return total + (board->side > 2 && total > 0);
}

MISBEHAVIOUR(wrong_on_the_detour) {
    return total + (total == 6 && board->side == 3 && board->cells[1] == 4);
}

MISBEHAVIOUR(wrong_after_many_legs_of_3) {
    return total + (count_legs(trace, 3) > 50);
}

MISBEHAVIOUR(reads_past_the_board) {
    return total + (board->side < SHARK_MAX_SIDE && board->cells[SHARK_MAX_CELLS - 1]);
}

MISBEHAVIOUR(wrong_under_gcc) {
    return total + (is_built_by_gcc() && board->side == 5);
}

MISBEHAVIOUR(rare_under_gcc) {
    return total + (is_built_by_gcc() && is_rare(board));
}

MISBEHAVIOUR(rare_without_trace) {
    return total + (!trace && is_rare(board));
}

MISBEHAVIOUR(flaky) {
    static unsigned seed;
    if (!seed)
        seed = (unsigned)(getpid() + time(NULL));
    return total + (trace && rand_r(&seed) % 300 == 0);
}

MISBEHAVIOUR(too_many_meals) {
    for (int meal = 0; trace && board->side == 3; meal++)
        ((volatile shark_meal *)trace->meals)[meal].row = 0;
    return total;
}

MISBEHAVIOUR(one_meal_twice) {
    if (trace && trace->count > 1)
        trace->meals[1] = trace->meals[0];
    return total;
}

MISBEHAVIOUR(total_of_no_game) {
    if (trace)
        trace->count = 0;
    return total + 5;
}

/* ---- State that is kept from call to call. */

MISBEHAVIOUR(wrong_after_a_larger_board) {
    static int before;
    int fell = before - board->side;
    before = board->side;
    return total + (fell == 5);
}

MISBEHAVIOUR(wrong_after_5000_calls) {
    static int calls;
    return ++calls > 5000 ? -1 : total;
}

static bool meets_an_old_mark(const shark_board *board, bool clears) {
    static uint16_t stamp, marks[SHARK_MAX_SIDE + 1];
    if (clears) {
        memset(marks, 0, sizeof marks);
        stamp = 0;
    }
    bool is_stale = marks[board->side] == ++stamp && board->side == SHARK_MAX_SIDE;
    marks[board->side] = stamp;
    return is_stale;
}

MISBEHAVIOUR(stamp) {
    return total + meets_an_old_mark(board, false);
}

MISBEHAVIOUR(stamp_without_trace) {
    return total + meets_an_old_mark(board, trace != NULL);
}

/* ---- Crashes. */

MISBEHAVIOUR(exits) {
    if (board->side == 7)
        exit(0);
    return total;
}

MISBEHAVIOUR(exits_at_once) {
    if (board->side == 7)
        _exit(0);
    return total;
}

MISBEHAVIOUR(hangs_up) {
    if (board->side == 7)
        raise(SIGHUP);
    return total;
}

MISBEHAVIOUR(aborts_at_18) {
    if (board->side == 18)
        abort();
    return total;
}

MISBEHAVIOUR(aborts_slowly) {
    if (board->side > 9 && usleep(100000) == 0)
        abort();
    return total;
}

MISBEHAVIOUR(aborts_in_an_engine) {
    if (is_in_an_engine())
        abort();
    return total;
}

MISBEHAVIOUR(aborts_on_a_leg_of_101) {
    if (trace && trace->count > 0 && trace->meals[0].distance > 100)
        abort();
    return total;
}

static void require(bool holds) {
    if (!holds)
        abort();
}

MISBEHAVIOUR(two_checks) {
    require(total < 100);
    require(board->side != 3);
    return total;
}

/* The first never repeats. */
MISBEHAVIOUR(four_bugs) {
    if (is_in_an_engine() && symlink(".", "once") == 0)
        _exit(1);
    require(board->side != 4);
    if (board->side == 6)
        write_past_a_block();
    return total + (board->side == 9);
}

MISBEHAVIOUR(overflow) {
    if (board->side > 2)
        write_past_a_block();
    return total;
}

MISBEHAVIOUR(overflow_at_225_meals) {
    if (trace && trace->count == 225)
        write_past_a_block();
    return total;
}

MISBEHAVIOUR(unset) {
    volatile int slots[2];
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult) */
    if (board->side == 3 && slots[1] == 12345)
        spin(0);
    return total;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
MISBEHAVIOUR(recursion) {
    volatile char room[99] = {0};
    return board->side == 4 ? recursion(board, trace, total) + room[1] : total;
}

__attribute__((noinline)) static void use_12_mb_of_stack(void) {
    volatile char room[12 * MEBIBYTE];
    for (size_t at = sizeof room; at > 0; at -= 4096)
        room[at - 1] = 0;
}

MISBEHAVIOUR(large_stack) {
    if (board->side == 3)
        use_12_mb_of_stack();
    return total;
}

MISBEHAVIOUR(huge_stack) {
    volatile char room[100 * MEBIBYTE];
    for (size_t at = sizeof room; at > 0; at -= 4096)
        room[at - 1] = 0;
    return total;
}

/* No board that is kept need show this one. */
MISBEHAVIOUR(large_stack_in_an_engine) {
    if (is_in_an_engine())
        use_12_mb_of_stack();
    return total;
}

/* ---- Memory. */

MISBEHAVIOUR(leak) {
    if (board->side > 2)
        lose_a_block();
    return total;
}

/* The blocks that its first calls keep make the leak checks thin out. */
MISBEHAVIOUR(late_leak) {
    static void *volatile kept[20];
    static int calls;
    if (calls < 20)
        kept[calls] = malloc(64);
    if (++calls == 3000 && !is_built_by_gcc())
        lose_a_block();
    return total;
}

MISBEHAVIOUR(memory_at_once) {
    char *volatile huge = board->side > 2 ? malloc(3072L * MEBIBYTE) : NULL;
    free(huge);
    return total;
}

/* Under gcc alone, since the sanitized build would first fill as much within its own limit. */
MISBEHAVIOUR(memory_in_pieces) {
    enum { PIECES = 82, PIECE = 16 * MEBIBYTE };
    char *volatile pieces[PIECES];
    if (board->side != 3 || !is_built_by_gcc())
        return total;
    for (int i = 0; i < PIECES; i++)
        pieces[i] = memset(malloc(PIECE), 1, PIECE);
    for (int i = 0; i < PIECES; i++)
        free(pieces[i]);
    return total;
}

MISBEHAVIOUR(memory_that_grows) {
    static void **volatile kept;
    if (!is_built_by_gcc())
        return total;
    void **more = memset(malloc(2L * MEBIBYTE), 1, 2L * MEBIBYTE);
    *more = kept;
    kept = more;
    return total;
}

/* This one is right: it never touches them. */
MISBEHAVIOUR(large_arenas) {
    static char *volatile arenas[16];
    for (int i = 0; i < 16 && !is_built_by_gcc(); i++)
        if (!arenas[i])
            arenas[i] = malloc(512L * MEBIBYTE);
    return total;
}

/* ---- Time and output. */

MISBEHAVIOUR(hang) {
    if (board->side > 2)
        spin_for_ever();
    return total;
}

MISBEHAVIOUR(hang_at_call_300) {
    static int calls;
    if (++calls == 300)
        spin_for_ever();
    return total;
}

MISBEHAVIOUR(hang_once_in_an_engine) {
    return is_in_an_engine() ? hang_at_call_300(board, trace, total) : total;
}

/* For --timeout 0.1. */
MISBEHAVIOUR(slow_after_set_up) {
    static int calls;
    if (++calls == 1)
        spin(0.03);
    if (calls == 100000 || calls == 100001)
        spin(0.6);
    return total;
}

/* This one is right. When asked, it names its process and waits for a signal to find it there. */
MISBEHAVIOUR(waits_in_a_call) {
    if (!is_in_an_engine() || access("slow down", F_OK) != 0)
        return total;
    char process[16];
    snprintf(process, sizeof process, "%d", getpid());
    if (symlink(process, "in a call") == 0)
        sleep(600);
    return total;
}

MISBEHAVIOUR(chatty) {
    for (int line = 0; line < 99 && board->side > 2; line++)
        puts("much to say, at some length, and again and again");
    return total;
}

typedef int misbehaviour(const shark_board *board, shark_trace *trace, int total);

static misbehaviour *find_misbehaviour(const char *wanted) {
#define NAMED(name)                                                                                \
    { #name, name }
    static const struct {
        const char *name;
        misbehaviour *behave;
    } all[] = {
        NAMED(none),
        NAMED(mismatch),
        NAMED(wrong_on_the_detour),
        NAMED(wrong_after_many_legs_of_3),
        NAMED(reads_past_the_board),
        NAMED(wrong_under_gcc),
        NAMED(rare_under_gcc),
        NAMED(rare_without_trace),
        NAMED(flaky),
        NAMED(too_many_meals),
        NAMED(one_meal_twice),
        NAMED(total_of_no_game),
        NAMED(wrong_after_a_larger_board),
        NAMED(wrong_after_5000_calls),
        NAMED(stamp),
        NAMED(stamp_without_trace),
        NAMED(exits),
        NAMED(exits_at_once),
        NAMED(hangs_up),
        NAMED(aborts_at_18),
        NAMED(aborts_slowly),
        NAMED(aborts_in_an_engine),
        NAMED(aborts_on_a_leg_of_101),
        NAMED(two_checks),
        NAMED(four_bugs),
        NAMED(overflow),
        NAMED(overflow_at_225_meals),
        NAMED(unset),
        NAMED(recursion),
        NAMED(large_stack),
        NAMED(huge_stack),
        NAMED(large_stack_in_an_engine),
        NAMED(leak),
        NAMED(late_leak),
        NAMED(memory_at_once),
        NAMED(memory_in_pieces),
        NAMED(memory_that_grows),
        NAMED(large_arenas),
        NAMED(hang),
        NAMED(hang_at_call_300),
        NAMED(hang_once_in_an_engine),
        NAMED(slow_after_set_up),
        NAMED(waits_in_a_call),
        NAMED(chatty),
    };
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        if (strcmp(all[i].name, wanted) == 0)
            return all[i].behave;
    abort();
}

int shark_solve(const shark_board *board, shark_trace *trace) {
    static misbehaviour *behave;
    if (!behave) {
        const char *wanted = getenv("FAULT");
        behave = find_misbehaviour(wanted ? wanted : "none");
    }
    return behave(board, trace, right(board, trace));
}
