#include "os/machine.h"

#include "os/text.h"

#include <math.h>
#include <sched.h>
#include <string.h>
#include <sys/personality.h>

/* The kernel checks the limit now and then, and we look at the time less often still. */
static const double cpu_limit_slack_seconds = 0.5;

static char *read_setting(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

/* Version 2 of cgroups has both numbers in one file, and version 1 has a file for each. */
static double quota_in(const char *folder) {
    g_autofree char *both = read_setting(folder, "cpu.max");
    g_autofree char *quota = read_setting(folder, "cpu.cfs_quota_us");
    g_autofree char *period = read_setting(folder, "cpu.cfs_period_us");
    g_autofree char *text = g_strjoin(" ", both, quota, period, NULL);
    char *rest;
    double allowed = g_ascii_strtod(text, &rest);
    double of = g_ascii_strtod(rest, NULL);
    return allowed > 0 && of > 0 ? allowed / of : INFINITY;
}

double cpu_quota(const char *root, const char *group) {
    g_auto(GStrv) names = g_strsplit(group, "/", -1);
    g_autoptr(GString) folder = g_string_new(root);
    double least = quota_in(root);
    for (char **name = names; *name; name++) {
        g_string_append_printf(folder, "/%s", *name);
        least = fmin(least, quota_in(folder->str));
    }
    return isinf(least) ? 0 : least;
}

int usable_processors(void) {
    cpu_set_t mask;
    int count = (int)g_get_num_processors();
    if (sched_getaffinity(0, sizeof mask, &mask) == 0)
        count = CPU_COUNT(&mask);
    g_autofree char *groups = read_setting("/proc/self", "cgroup");
    g_autofree char *first_version = first_match("^\\d+:(?:\\w+,)*cpu(?:,\\w+)*:(.*)$", groups);
    g_autofree char *second_version = first_match("^0::(.*)$", groups);
    double quota = first_version
                       ? cpu_quota("/sys/fs/cgroup/cpu", first_version)
                       : cpu_quota("/sys/fs/cgroup", second_version ? second_version : "");
    return quota > 0 ? MIN(count, (int)ceil(quota)) : count;
}

bool is_limited(unsigned resource, rlim_t needed) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur < needed;
}

size_t most_stack_mb(void) {
    struct rlimit limit = {.rlim_max = RLIM_INFINITY};
    getrlimit(RLIMIT_STACK, &limit);
    return limit.rlim_max >> 20;
}

bool has_reached_cpu_limit(double cpu_seconds) {
    return is_limited(RLIMIT_CPU, (rlim_t)(cpu_seconds + cpu_limit_slack_seconds) + 1);
}

int forced_randomization_bits(void) {
    enum { ASK_ONLY = -1 };
    int before = personality((unsigned)ASK_ONLY);
    if (before >= 0 && personality((unsigned)before | ADDR_NO_RANDOMIZE) >= 0) {
        personality((unsigned)before);
        return 0;
    }
    g_autofree char *bits = read_setting("/proc/sys/vm", "mmap_rnd_bits");
    return (int)g_ascii_strtoll(bits, NULL, 10);
}
