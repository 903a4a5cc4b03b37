/* Usage: probe                     answers the harness, in a fork for each request
 *        probe FILE SECONDS        runs the steps at that descriptor, under a debugger */
#include "probe/probe.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

/* A process that has used more CPU time than this, and that for each board, was slow to start. */
static const double slow_start_seconds = 0.15, ample_seconds_a_board = 0.001;

/* Linux maps nothing else within this distance of the stack's top. */
enum { STACK_GAP = 128 << 20 };

int shark_mutant;

static probe_block *block;
static uint8_t *counters, *counters_end;
static uintptr_t stack_top;

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler's runtime chose this name. */
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end);
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end) {
    counters = start;
    counters_end = end;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* A debugger stops here. */
__attribute__((noinline)) static void before_last_board(void) {
    __asm__ volatile("");
}

/* The sites of a call that crashes or hangs are worth reading too. */
static void leave_evidence(int number, siginfo_t *fault, void *context) {
    (void)context;
    sites_end_run(&block->readings);
    if (number == SIGSEGV && fault->si_code == SEGV_MAPERR &&
        stack_top - (uintptr_t)fault->si_addr < STACK_GAP)
        block->status.failure = FAILED_STACK;
    raise(number);
}

/* A sanitizer has a handler already, and a core may have one of its own and need it. */
static void watch_signal(int number) {
    static char spare_stack[1 << 16];
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    action.sa_sigaction = leave_evidence;
    action.sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
    sigaction(number, &action, NULL);
}

/* Returns whether to go on. */
static bool run_board(const step *next, bool is_last) {
    static long memory_kb;
    core_build build = {shark_solve,
                        &block->status,
                        &memory_kb,
                        &block->readings,
                        block->request.is_sanitized,
                        block->request.ships};
    uint64_t number = block->reply.boards++;
    if (is_last)
        before_last_board();
    shark_mutant = block->mutant;
    shark_begin_accesses(block, &next->board);
    answer got;
    if (!call_core(&build, next->style, &next->board, &got) ||
        (is_last && !passes_last_leak_check(&block->status)))
        abort();
    block->seconds[number % MOST_TIMED_BOARDS] = block->status.seconds;
    block->stores[number % MOST_TIMED_BOARDS] = shark_stores;

    bool is_wrong = compare_with_fast_solver(&next->board, &got) != AGREE;
    if (is_wrong || (is_last && block->reply.wrong_answers == 0))
        block->status.wrong = got;
    block->reply.wrong_answers += is_wrong;
    return !is_wrong || block->request.tolerant;
}

static void answer_request(int file) {
    off_t size = lseek(file, 0, SEEK_END);
    bool goes_on = true;
    step next;
    for (off_t offset = 0; goes_on && pread(file, &next, sizeof next, offset) > 0;) {
        offset += (off_t)step_size(&next);
        for (uint32_t left = next.times; goes_on && left > 0; left--)
            goes_on = run_board(&next, offset == size && left == 1);
    }
    for (ptrdiff_t edge = 0; edge < counters_end - counters; edge++) {
        block->reply.edges[edge % PROBE_EDGES] |= counters[edge] != 0;
        counters[edge] = 0;
    }
    block->reply.finished = true;
}

static int serve(void) {
    block = mmap(NULL, sizeof *block, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FILE, 0);
    if (block == MAP_FAILED) {
        fputs("The probe is for sharkfuzz to start.\n", stderr);
        return EXIT_FAILURE;
    }
    watch_signal(SIGSEGV);
    watch_signal(SIGABRT);
    answer_request(STDIN_FILENO);
    double usual = slow_start_seconds + ample_seconds_a_board * (double)block->reply.boards;
    bool slow_to_start = (double)clock() / CLOCKS_PER_SEC > usual;
    while (slow_to_start && block->request.may_stay) {
        block->reply.stayed = true;
        shark_await_request();
        answer_request(STDIN_FILENO);
    }
    _exit(EXIT_SUCCESS); /* exit() would run a leak check, which is far slower than a board. */
}

/* There is no watchdog here, so a timer stops a hang. */
static int debug(int file, long seconds) {
    static probe_block own;
    block = &own;
    block->readings.enabled_sites = NO_SITE;
    block->request.is_sanitized = true;
    block->status.limits = (call_limits){INFINITY, INFINITY, CORE_MEMORY_MB};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value = {.tv_sec = seconds}}, NULL);
    answer_request(file);
    return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    if (count != 3)
        return serve();
    return debug((int)strtol(arguments[1], NULL, 10), strtol(arguments[2], NULL, 10));
}
