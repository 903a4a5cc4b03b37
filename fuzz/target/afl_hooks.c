/* What only AFL++'s target needs. */
#include "target/explore.h"
#include "target/libfuzzer.h"
#include "target/tally.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/shm.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the runtimes' */
void __sanitizer_set_death_callback(void (*callback)(void));
extern uint8_t *__afl_area_ptr;
extern uint32_t __afl_map_size;
/* NOLINTEND(bugprone-reserved-identifier) */

/* AFL++ runs its mutator in another process, so the search runs here, with the edges that it takes
 * counted where AFL++ does not look. */
void after_input(void) {
    static uint8_t *elsewhere;
    if (!tally_of_job()->mutating || !(elsewhere || (elsewhere = malloc(__afl_map_size + 65536))))
        return;
    uint8_t *map = __afl_area_ptr;
    __afl_area_ptr = elsewhere;
    explore_if_due();
    __afl_area_ptr = map;
}

/* AFL++ sets a core size limit of 0, which does not stop a piped crash handler. */
static void leave_no_core(void) {
    prctl(PR_SET_DUMPABLE, 0);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count, (void)arguments;
    /* Marked now, AFL++'s shared memory goes with its last user, however that ends. */
    static const char *const segments[] = {"__AFL_SHM_ID", "__AFL_SHM_FUZZ_ID"};
    for (size_t i = 0; i < sizeof segments / sizeof segments[0]; i++) {
        const char *id = getenv(segments[i]);
        if (id)
            shmctl((int)strtol(id, NULL, 10), IPC_RMID, NULL);
    }
    __sanitizer_set_death_callback(leave_no_core);
    return 0;
}
