/* Linked into a C or C++ solution, to make it a warm runner on request. */
#include "target/fork_server.h"
#include "target/sites.h"

#include <stdlib.h>
#include <sys/mman.h>

static site_list *report;

/* Before the solution's own constructors, so that each run has them to itself. */
__attribute__((constructor(101))) static void serve_if_asked(void) {
    if (!getenv("SHARKFUZZ_WARM"))
        return;
    if (own_site_count() > 0)
        report = mmap(NULL, sizeof *report, PROT_READ | PROT_WRITE, MAP_SHARED, SHARED_FILE, 0);
    report = report == MAP_FAILED ? NULL : report;
    shark_serve_forks();
    wake_own_sites(report ? report->focus : NO_SITE);
}

__attribute__((destructor(101))) static void report_numbers(void) {
    if (report)
        copy_own_sites(report);
}
