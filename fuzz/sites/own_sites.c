#include "random.h"
#include "sites/site.h"

#include <string.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for the ends of a section */
__attribute__((weak)) extern site __start_shark_sites[], __stop_shark_sites[];
/* NOLINTEND(bugprone-reserved-identifier) */

site_readings *shark_readings;
site *shark_first_site = __start_shark_sites;
uint64_t shark_open_gates;
volatile int shark_counting_changes;
volatile int64_t shark_changes;
_Alignas(LONGEST_VECTOR) char shark_vector[LONGEST_VECTOR];

/* Only these sites may be enabled, so that a run with one site does not pay for them all. */
static int first_enabled, past_enabled;

static void list_sites(site_readings *readings) {
    readings->site_count = (size_t)(__stop_shark_sites - __start_shark_sites);
    for (int i = 0; i < sites_read(readings); i++)
        strncpy(readings->labels[i], shark_first_site[i].label, LONGEST_LABEL - 1);
}

static bool is_wanted(const site_readings *readings, int index) {
    if (readings->enabled_sites == BRANCH_SITES)
        return shark_first_site[index].kind == SITE_COUNT;
    return !readings->reads_scratch[index];
}

static void enable(site *at) {
    for (int which = 0; which < SITE_NUMBERS; which++)
        at->numbers[which] = at->kind == SITE_COUNT ? 0 : NO_VALUE;
    memset((void *)&at->state, 0, sizeof at->state);
    at->enabled = true;
    shark_open_gates |= at->gate;
    if (at->kind == SITE_LOOP)
        shark_counting_changes = true;
}

void sites_begin_run(site_readings *readings) {
    if (readings->site_count == 0)
        list_sites(readings);
    shark_readings = readings;
    readings->new_count = 0;
    readings->run++;
    readings->full_checks += readings->enabled_sites == EVERY_SITE;

    bool only_one = readings->enabled_sites >= 0 && readings->enabled_sites < sites_read(readings);
    first_enabled = only_one ? readings->enabled_sites : 0;
    past_enabled = only_one ? readings->enabled_sites + 1 : sites_read(readings);
    if (readings->enabled_sites == NO_SITE)
        past_enabled = 0;
    for (int i = first_enabled; i < past_enabled; i++)
        if (is_wanted(readings, i))
            enable(&shark_first_site[i]);
}

/* An entry that finds this many slots in a row taken by others is not recorded. */
enum { MOST_PROBED_SLOTS = 8 };

void shark_record_entry(site *at, uint64_t key, uint64_t value) {
    site_readings *readings = shark_readings;
    uint16_t index = (uint16_t)(at - shark_first_site);
    uint64_t hash = rng_next(&(rng){key * MOST_SITES + index});
    uint32_t tag = (uint32_t)(hash >> 32) | 1;
    uint16_t digest = (uint16_t)rng_next(&(rng){value});
    for (uint64_t tried = 0; tried < MOST_PROBED_SLOTS; tried++) {
        unsigned slot = (unsigned)((hash + tried) % ENTRY_SLOTS);
        table_entry *entry = &readings->entries[slot];
        if (entry->tag == 0) {
            *entry = (table_entry){.tag = tag, .site = index, .value = digest};
            readings->new_entries[readings->new_count++ % MOST_NEW_ENTRIES] = slot;
        }
        if (entry->tag != tag)
            continue;
        if (entry->value != digest) {
            readings->reads_scratch[index] = true;
            at->enabled = false;
        }
        if (entry->last_run != readings->run) {
            entry->runs++;
            entry->full_checks += readings->enabled_sites == EVERY_SITE;
        }
        entry->last_run = readings->run;
        return;
    }
}

void sites_end_run(site_readings *readings) {
    for (int i = first_enabled; i < past_enabled; i++) {
        site *at = &shark_first_site[i];
        for (unsigned outcome = 0; at->kind == SITE_COUNT && outcome < 2; outcome++)
            if (at->numbers[outcome] > 0)
                shark_record_entry(at, outcome, 0);
        if (readings->enabled_sites != BRANCH_SITES)
            readings->sites[i] = *at;
        at->enabled = false;
    }
    shark_open_gates = 0;
    shark_counting_changes = false;
}
