/* These are SanitizerCoverage's hooks for loads and stores, which only `locate` builds a core with.
 * Such a core is unoptimized, so each use of a variable is a load or a store. */
#include "probe/probe.h"

#include "game/game.h"

#include <unistd.h>

/* Two addresses may share a slot, and then the earlier write is forgotten. */
enum { WRITE_SLOTS = 1 << 18 };

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for where the program starts */
extern const char __executable_start[];

static struct {
    const void *address;
    const char *store;
} last_writes[WRITE_SLOTS];

uint64_t shark_stores;
static uint64_t most_stores;
static data_flow *flow; /* It is NULL unless the flow is being recorded. */
static shark_trace right;
static int meal;

void shark_begin_accesses(probe_block *block, const shark_board *board) {
    shark_stores = 0;
    meal = 0;
    most_stores = block->most_stores;
    flow = block->flow.is_wanted ? &block->flow : NULL;
    block->flow.legs++;
    if (flow)
        fast_solve(board, &right);
}

/* A trace starts as all ones, so a meal that has none has been written down. */
static void mark(const char *code) {
    const shark_meal *next = shark_trace_of_core->meals + meal;
    if (flow && meal < SHARK_MAX_CELLS - 1 && next->row != UINT8_MAX && next->col != UINT8_MAX &&
        next->distance != UINT16_MAX) {
        bool is_right = meal < right.count && memcmp(next, &right.meals[meal++], sizeof *next) == 0;
        flow->legs += is_right;
        flow = is_right ? flow : NULL;
    }
    /* The byte before a return address is within the hook's call, which has the access's line. */
    size_t slot = (size_t)(code - 1 - __executable_start) / FLOW_SLOT_BYTES;
    if (flow && slot < FLOW_SLOTS && flow->last_leg[slot] != flow->legs) {
        flow->last_leg[slot] = flow->legs;
        flow->legs_with[slot]++;
    }
}

static void note_access(bool is_store, const void *address, const char *code) {
    shark_stores += is_store;
    if (most_stores > 0 && shark_stores > most_stores)
        _exit(EXIT_FAILURE);
    if (!flow)
        return;
    size_t slot = (uintptr_t)address % WRITE_SLOTS;
    mark(code);
    if (is_store) {
        last_writes[slot].address = address;
        last_writes[slot].store = code;
    } else if (last_writes[slot].address == address) {
        mark(last_writes[slot].store);
    }
}

/* The compiler has no hook for this, so such a core is built to call it for memset. */
void *shark_memset(void *start, int byte, size_t size) {
    for (size_t offset = 0; offset < size; offset += flow ? 1 : sizeof(long))
        note_access(true, (char *)start + offset, __builtin_return_address(0));
    return memset(start, byte, size);
}

#define HOOK(name, is_store)                                                                       \
    void __sanitizer_cov_##name(const void *address);                                              \
    void __sanitizer_cov_##name(const void *address) {                                             \
        note_access(is_store, address, __builtin_return_address(0));                               \
    }
#define HOOKS(bytes) HOOK(load##bytes, false) HOOK(store##bytes, true)

HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)
