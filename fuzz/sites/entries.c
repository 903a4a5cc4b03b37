#include "random.h"
#include "sites/site.h"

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
