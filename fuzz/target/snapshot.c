#include "target/snapshot.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Returns the bytes of private, writable memory, or 0 if it could not all be listed. */
static size_t list_regions(snapshot *self) {
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps)
        return 0;
    size_t bytes = 0;
    void *start;
    void *end;
    char rights[5];
    self->count = 0;
    while (self->count < MOST_REGIONS &&
           fscanf(maps, "%p-%p %4s%*[^\n]", &start, &end, rights) == 3) {
        bool is_stack = start <= (void *)self && (void *)self < end;
        if (is_stack || strcmp(rights, "rw-p") != 0)
            continue;
        self->regions[self->count].start = start;
        self->regions[self->count++].end = end;
        bytes += (size_t)((char *)end - (char *)start);
    }
    fclose(maps);
    return self->count < MOST_REGIONS ? bytes : 0;
}

static void copy_regions(const snapshot *self, bool back) {
    char *kept = self->copy;
    for (int i = 0; i < self->count; i++) {
        char *live = self->regions[i].start;
        size_t size = (size_t)(self->regions[i].end - live);
        memcpy(back ? live : kept, back ? kept : live, size);
        kept += size;
    }
}

bool snapshot_take(snapshot *self, size_t most_bytes) {
    size_t bytes = list_regions(self);
    if (bytes == 0 || bytes > most_bytes)
        return false;
    self->heap_end = syscall(SYS_brk, 0);
    self->copy = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (self->copy == MAP_FAILED)
        return false;
    copy_regions(self, false);
    return true;
}

void snapshot_restore(const snapshot *self) {
    syscall(SYS_brk, self->heap_end);
    copy_regions(self, true);
}
