#include "driver/own_sites.h"

#include "random.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for the ends of a section */
__attribute__((weak)) extern site __start_shark_sites[], __stop_shark_sites[];
__attribute__((weak)) extern struct shark_array __start_shark_arrays[], __stop_shark_arrays[];
/* NOLINTEND(bugprone-reserved-identifier) */

/* An entry that finds this many slots in a row taken by others is not recorded. */
enum { MOST_PROBED_SLOTS = 8 };

volatile long long shark_changes;
volatile int shark_counting_changes;
_Alignas(SHARK_VECTOR_BYTES) char shark_vector[SHARK_VECTOR_BYTES];

static site_readings *current;

/* The sites that may be enabled, so that a run with one site does not pay for them all. */
static int first_enabled, past_enabled;

static double lane_value(int lane, int bits, enum shark_lane_type type, double most_so_far) {
    union {
        uint64_t whole;
        float narrow;
        double wide;
    } value = {0};
    memcpy(&value, shark_vector + lane * bits / 8, (size_t)bits / 8);
    if (type == SHARK_FLOAT_LANES)
        return bits == 32 ? value.narrow : value.wide;
    /* Signed lanes have 8 or 16 bits, and may wrap at either end. */
    if (type == SHARK_SIGNED_LANES)
        return abs(bits == 8 ? (int8_t)value.whole : (int16_t)value.whole);
    uint64_t all_ones = UINT64_MAX >> (64 - bits);
    uint64_t rising = type == SHARK_FALLING_LANES ? all_ones - value.whole : value.whole;
    /* A lane of all ones is a mask or an infinity, unless it has counted its way there. */
    if (rising == all_ones && most_so_far < (double)(all_ones - 1))
        return 0;
    return (double)rising;
}

void shark_record_lanes(site *at, int lanes, int bits, int type) {
    for (int lane = 0; lane < lanes; lane++) {
        volatile double *most = &at->numbers[lane % SHARK_SITE_NUMBERS];
        double value = lane_value(lane, bits, (enum shark_lane_type)type, *most);
        if (value > *most)
            *most = value;
    }
}

void shark_record_entry(site *at, unsigned long long key, unsigned long long value) {
    uint16_t index = (uint16_t)(at - __start_shark_sites);
    uint64_t hash = rng_next(&(rng){key * MOST_SITES + index});
    uint32_t tag = (uint32_t)(hash >> 32) | 1;
    uint16_t digest = (uint16_t)rng_next(&(rng){value});
    for (uint64_t tried = 0; tried < MOST_PROBED_SLOTS; tried++) {
        int slot = (int)((hash + tried) % ENTRY_SLOTS);
        table_entry *entry = &current->entries[slot];
        if (entry->tag == 0) {
            *entry = (table_entry){.tag = tag, .site = index, .value = digest};
            current->new_entry = slot;
        }
        if (entry->tag != tag)
            continue;
        if (entry->value != digest) {
            current->reads_scratch[index] = true;
            at->enabled = false;
        }
        entry->runs += entry->last_run != current->run;
        entry->last_run = current->run;
        return;
    }
}

static bool is_wanted(const site_readings *readings, int index) {
    if (__start_shark_sites[index].kind == SHARK_SITE_ENTRY)
        return !readings->reads_scratch[index];
    return readings->focus != TABLE_SITES;
}

void sites_begin_run(site_readings *readings) {
    site *sites = __start_shark_sites;
    for (int i = first_enabled; i < past_enabled; i++) {
        sites[i].enabled = false;
        *sites[i].gate = false;
    }

    current = readings;
    readings->site_count = (size_t)(__stop_shark_sites - sites);
    readings->new_entry = NO_ENTRY;
    readings->run++;
    bool only_one = readings->focus >= 0 && readings->focus < sites_read(readings);
    first_enabled = only_one ? readings->focus : 0;
    past_enabled = only_one ? readings->focus + 1 : sites_read(readings);
    if (readings->focus == NO_SITE)
        past_enabled = 0;

    shark_counting_changes = false;
    for (int i = first_enabled; i < past_enabled; i++) {
        if (!is_wanted(readings, i))
            continue;
        for (int which = 0; which < SHARK_SITE_NUMBERS; which++)
            sites[i].numbers[which] = sites[i].kind == SHARK_SITE_COUNT ? 0 : NO_VALUE;
        sites[i].enabled = true;
        *sites[i].gate = true;
        if (sites[i].kind == SHARK_SITE_LOOP)
            shark_counting_changes = true;
    }
}

/* The bytes from an address to the end of the global array that holds it, or 0. */
static double room_after(double address) {
    for (const struct shark_array *array = __start_shark_arrays; array < __stop_shark_arrays;
         array++)
        if (address >= (double)array->start && address < (double)array->end)
            return (double)array->end - address;
    return 0;
}

void sites_end_run(site_readings *readings) {
    if (readings->focus == TABLE_SITES)
        return;
    for (int i = first_enabled; i < past_enabled; i++) {
        site *copy = &readings->sites[i];
        *copy = __start_shark_sites[i];
        if (copy->kind == SHARK_SITE_POINTER)
            copy->limit = room_after(-copy->numbers[1]);
    }
}
