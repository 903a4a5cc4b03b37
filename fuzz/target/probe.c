/* Runs the core on a sequence of boards, in a fresh fork for each sequence. */
#include "target/probe.h"

#include "sequence.h"
#include "target/ask_core.h"
#include "target/fork_server.h"
#include "target/guard.h"
#include "target/sites.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

static uint8_t *counters, *counters_end;

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler's runtimes chose these names. */
__attribute__((weak)) int __llvm_profile_write_file(void);
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end);

void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end) {
    counters = start;
    counters_end = end;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* For a debugger to stop at. */
void shark_before_last_board(void);
__attribute__((noinline)) void shark_before_last_board(void) {
    __asm__ volatile("");
}

/* Returns whether the player agrees with every answer. */
static bool run_step(const step *next, bool last, probe_block *block) {
    shark_board input;
    fill_leftovers(&next->board, &input);
    size_t used = (size_t)input.side * input.side;
    if (block->zero_unused)
        memset(input.cells + used, 0, SHARK_MAX_CELLS - used);
    for (uint32_t left = next->times; left > 0; left--) {
        block->boards++;
        if (last && left == 1)
            shark_before_last_board();
        answer core;
        ask_core(shark_solve, &input, next->once, &core);
        guard_after_call(CORE_MEMORY_MB, last && left == 1, &block->checking_leaks);
        bool doubtful = compare_with_player(&next->board, &core) != AGREE;
        if (doubtful || (left == 1 && block->doubts == 0))
            block->core = core;
        block->doubts += doubtful;
        if (doubtful && !block->tolerant)
            return false;
    }
    if (last && own_site_count() > 0) {
        wake_own_sites(EVERY_SITE);
        ask_core(shark_solve_watched, &input, true, &(answer){0});
        copy_own_sites(&block->numbers);
    }
    return true;
}

static void run_steps(int file, probe_block *block) {
    struct stat input;
    off_t size = fstat(file, &input) == 0 ? input.st_size : 0;
    step next;
    for (off_t at = 0; pread(file, &next, sizeof next, at) == sizeof next;)
        if (!run_step(&next, (at += (off_t)sizeof next) == size, block))
            break;
}

/* Under a debugger there is no fork, and a timer stops a hang. */
static int run_in_place(const char *descriptor) {
    static probe_block block;
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {.tv_sec = 3}}, NULL);
    run_steps((int)strtol(descriptor, NULL, 10), &block);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    if (count > 1)
        return run_in_place(arguments[1]);
    probe_block *block =
        mmap(NULL, sizeof *block, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FILE, 0);
    if (block == MAP_FAILED) {
        fputs("The probe is for sharkfuzz to start.\n", stderr);
        return EXIT_FAILURE;
    }
    shark_serve_forks();
    run_steps(STDIN_FILENO, block);
    for (ptrdiff_t edge = 0; edge < counters_end - counters; edge++)
        block->edges[edge % COVER_EDGES] |= counters[edge] != 0;
    if (__llvm_profile_write_file)
        __llvm_profile_write_file();
    block->finished = true;
    _exit(EXIT_SUCCESS); /* exit() would run a leak check, which is far slower than a board */
}
