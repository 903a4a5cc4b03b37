#include "wrapper/snapshot.h"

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
    char inode[2];
    self->count = 0;
    while (self->count < MOST_REGIONS &&
           fscanf(maps, "%p-%p %4s %*s %*s %1s%*[^\n]", &start, &end, rights, inode) == 4) {
        bool is_stack = start <= (void *)self && (void *)self < end;
        if (is_stack || strcmp(rights, "rw-p") != 0)
            continue;
        self->regions[self->count++] = (region){start, end, inode[0] != '0'};
        bytes += (size_t)((char *)end - (char *)start);
    }
    fclose(maps);
    return self->count < MOST_REGIONS ? bytes : 0;
}

/* Solutions declare far larger arrays than they use. A page that was never touched holds zeros, and
 * so does its copy. */
static void copy_touched_pages(const region *live, char *kept, bool back) {
    enum { PAGES_A_QUERY = 4096 };
    unsigned char resident[PAGES_A_QUERY];
    size_t page = (size_t)getpagesize();
    size_t size = (size_t)(live->end - live->start);
    const char *from = back ? kept : live->start;
    char *to = back ? live->start : kept;
    for (size_t done = 0; done < size;) {
        size_t pages = (size - done) / page < PAGES_A_QUERY ? (size - done) / page : PAGES_A_QUERY;
        if (live->from_file ||
            syscall(SYS_mincore, live->start + done, pages * page, resident) != 0)
            memset(resident, 1, pages);
        for (size_t i = 0; i < pages; i++, done += page)
            if (resident[i] & 1)
                memcpy(to + done, from + done, page);
    }
}

static void copy_regions(const snapshot *self, bool back) {
    char *kept = self->copy;
    for (const region *live = self->regions; live < self->regions + self->count; live++) {
        copy_touched_pages(live, kept, back);
        kept += live->end - live->start;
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
