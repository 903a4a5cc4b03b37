/* Only libFuzzer's target needs this file. */
#include "target.h"

enum { MOST_ARGUMENTS = 256 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for a section's ends, and ASan's */
extern const uint8_t __start___sancov_cntrs[], __stop___sancov_cntrs[];
const char *__asan_default_options(void);

/* libFuzzer allocates a copy of each input. ASan would hold 256 MB of those back, and fresh pages
 * would take a fifth of the time. */
const char *__asan_default_options(void) {
    return "quarantine_size_mb=8";
}
/* NOLINTEND(bugprone-reserved-identifier) */

const uint8_t *engine_counters(size_t *count) {
    *count = (size_t)(__stop___sancov_cntrs - __start___sancov_cntrs);
    return __start___sancov_cntrs;
}

/* libFuzzer rereads its corpus folder by the clock, which would make two runs of one -seed differ.
 * So -seed turns that off, unless a -reload turns it on again. */
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    static char *with_default[MOST_ARGUMENTS + 2] = {NULL, "-reload=0"};
    for (int i = 1; i < *count && *count <= MOST_ARGUMENTS; i++) {
        if (strncmp((*arguments)[i], "-seed=", strlen("-seed=")) != 0)
            continue;
        with_default[0] = (*arguments)[0];
        memcpy(with_default + 2, *arguments + 1, (size_t)(*count - 1) * sizeof(char *));
        *arguments = with_default;
        ++*count;
        break;
    }
    return 0;
}
