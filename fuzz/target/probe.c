/* Runs the core on single boards under a campaign's sanitizers, a fresh fork for each. It is a
 * warm runner, as cli/system/runner.h describes. */
#include "target/probe.h"

#include "decode.h"
#include "target/ask_core.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 3, REPLIES = 4 };

static uint8_t *counters, *counters_end;

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer runtime chose these names. */
size_t __sanitizer_get_current_allocated_bytes(void);
void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end);

void __sanitizer_cov_8bit_counters_init(uint8_t *start, uint8_t *end) {
    counters = start;
    counters_end = end;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void run_one_board(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    uint8_t text[SHARK_TEXT_SIZE];
    ssize_t size = read(STDIN_FILENO, text, sizeof text);
    if (size <= 0)
        _exit(EXIT_FAILURE);
    shark_board board = decode_board(text, (size_t)size);

    static probe_reply reply;
    size_t allocated = __sanitizer_get_current_allocated_bytes();
    ask_core(&board, &reply.core);
    for (ptrdiff_t edge = 0; edge < counters_end - counters; edge++)
        reply.edges[edge % PROBE_EDGES] |= counters[edge] != 0;

    /* The reply comes last, after anything that the core itself printed. */
    fflush(stdout);
    if (write(STDOUT_FILENO, &reply, sizeof reply) != sizeof reply)
        _exit(EXIT_FAILURE);
    /* exit() runs the leak check, which is too slow to run without cause. */
    if (__sanitizer_get_current_allocated_bytes() > allocated)
        exit(EXIT_SUCCESS);
    _exit(EXIT_SUCCESS);
}

int main(void) {
    int status = 0;
    for (char request; dprintf(REPLIES, "%d\n", status) > 0 && read(REQUESTS, &request, 1) == 1;) {
        pid_t child = fork();
        if (child == 0)
            run_one_board();
        if (child < 0 || waitpid(child, &status, 0) < 0)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
