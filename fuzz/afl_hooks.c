/* Only AFL++'s target needs this file. */
#include "target.h"

#include <sys/prctl.h>
#include <sys/shm.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer runtime's, and AFL++'s */
void __sanitizer_set_death_callback(void (*callback)(void));
void __afl_manual_init(void);
extern uint8_t *__afl_area_ptr;
extern uint32_t __afl_final_loc;
/* NOLINTEND(bugprone-reserved-identifier) */

const uint8_t *engine_counters(size_t *count) {
    *count = __afl_final_loc;
    return __afl_area_ptr;
}

/* This runs before the core's constructors, since a fork would lose any thread that they had
 * started. */
__attribute__((constructor(101))) static void start_fork_server(void) {
    __afl_manual_init();
}

/* AFL++ keeps its target's exit status to itself, so this is how a campaign tells a crash from a
 * signal that someone sent. And AFL++'s core size limit of 0 does not stop a piped crash
 * handler. */
static void before_death(void) {
    call_status *status = &own_job()->job->status;
    if (status->failure == NO_FAILURE)
        status->failure = FAILED_OTHERWISE;
    prctl(PR_SET_DUMPABLE, 0);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    /* Once it is marked, AFL++'s shared memory goes with its last user, however that ends. */
    static const char *const segments[] = {"__AFL_SHM_ID", "__AFL_SHM_FUZZ_ID"};
    for (size_t i = 0; i < sizeof segments / sizeof segments[0]; i++) {
        const char *id = getenv(segments[i]);
        if (id)
            shmctl((int)strtol(id, NULL, 10), IPC_RMID, NULL);
    }
    __sanitizer_set_death_callback(before_death);
    return 0;
}
