#include "target/tally.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

tally *tally_map(const char *path) {
    int file = open(path, O_RDWR);
    if (file < 0)
        return NULL;
    void *mapped = mmap(NULL, sizeof(tally), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return mapped == MAP_FAILED ? NULL : mapped;
}

static tally *chosen;

/* AFL++ takes a core that calls exit() for one that passed. */
static void abort_if_unfinished(void) {
    if (chosen->unfinished)
        abort();
}

tally *tally_of_campaign(void) {
    static tally private_tally;
    if (!chosen) {
        const char *path = getenv(TALLY_VARIABLE);
        chosen = path ? tally_map(path) : &private_tally;
        if (!chosen) {
            perror(path);
            abort();
        }
        if (getenv("__AFL_SHM_ID"))
            atexit(abort_if_unfinished);
    }
    return chosen;
}

void tally_begin(tally *shared, const shark_board *board) {
    shared->current = *board;
    shared->unfinished = true;
    shared->executions++;
}

void tally_end(tally *shared) {
    shared->unfinished = false;
}
