/* Wraps `main` in the instrumented build of a solution. It reports the sites, and runs board after
 * board in one fork by putting the memory back. That is not quite a fresh run, and need not be: the
 * judged build decides every board that fails here. */
#include "probe/probe.h"
#include "wrapper/snapshot.h"

#include <malloc.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A fork is cheaper than looking through more, and clears what a snapshot lacks. */
enum { MOST_MAPPED_BYTES = 128 << 20, RUNS_A_FORK = 1000 };

static site_readings *readings;
static jmp_buf before_main;
static bool may_rerun;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chose these names. */
int __real_main(int count, char **arguments, char **environment);
int __wrap_main(int count, char **arguments, char **environment);
/* NOLINTEND(bugprone-reserved-identifier) */

/* A block that has a mapping of its own would come and go behind the snapshot, and so would the
 * heap's end. One touch of a huge page would have it all copied. */
__attribute__((constructor(102))) static void keep_memory_plain(void) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    syscall(SYS_prctl, PR_SET_THP_DISABLE, 1L, 0L, 0L, 0L);
}

static void note_status(int status, void *unused) {
    (void)unused;
    may_rerun &= status == 0;
}

/* This runs after the solution's own destructors. If it returns, the fork ends and the server
 * replies. */
__attribute__((destructor(101))) static void end_run(void) {
    if (readings)
        sites_end_run(readings);
    if (may_rerun && __libc_single_threaded && fflush(NULL) == 0)
        longjmp(before_main, 1);
}

int __wrap_main(int count, char **arguments, char **environment) {
    site_readings *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FILE, 0);
    if (shared == MAP_FAILED)
        return __real_main(count, arguments, environment);
    readings = shared;
    on_exit(note_status, NULL);
    /* A run may close or reopen these. */
    const long streams[] = {syscall(SYS_dup, STDIN_FILENO), syscall(SYS_dup, STDOUT_FILENO)};
    snapshot fresh;
    volatile int runs_left = 1;
    if (snapshot_take(&fresh, MOST_MAPPED_BYTES))
        runs_left = RUNS_A_FORK;
    /* Restoring forgets where to jump, so it is set anew for each run. */
    while (setjmp(before_main) != 0) {
        shark_await_request();
        snapshot_restore(&fresh);
        syscall(SYS_dup3, streams[0], STDIN_FILENO, 0);
        syscall(SYS_dup3, streams[1], STDOUT_FILENO, 0);
    }
    may_rerun = --runs_left > 0;
    sites_begin_run(readings);
    exit(__real_main(count, arguments, environment));
}
