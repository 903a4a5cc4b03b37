#include "os/os.h"

#include <sched.h>
#include <sys/personality.h>

/* Version 2 of cgroups has both numbers in one file, and version 1 has a file for each. */
static double quota_in(const char *folder) {
    char *text = formatted("%s %s %s", read_text(join_path(folder, "cpu.max")),
                           read_text(join_path(folder, "cpu.cfs_quota_us")),
                           read_text(join_path(folder, "cpu.cfs_period_us")));
    double allowed = g_ascii_strtod(text, &text);
    double period = g_ascii_strtod(text, NULL);
    return allowed > 0 && period > 0 ? allowed / period : INFINITY;
}

double cpu_quota(const char *root, const char *group) {
    double least = quota_in(root);
    for (char **name = split(group, "/"); *name; name++) {
        root = join_path(root, *name);
        least = fmin(least, quota_in(root));
    }
    return isinf(least) ? 0 : least;
}

int usable_processors(void) {
    cpu_set_t mask;
    int count = (int)g_get_num_processors();
    if (sched_getaffinity(0, sizeof mask, &mask) == 0)
        count = CPU_COUNT(&mask);
    const char *groups = read_text("/proc/self/cgroup");
    const char *version_1 = first_match("^\\d+:(?:\\w+,)*cpu(?:,\\w+)*:(.*)$", groups);
    const char *version_2 = first_match("^0::(.*)$", groups);
    double quota = version_1 ? cpu_quota("/sys/fs/cgroup/cpu", version_1)
                             : cpu_quota("/sys/fs/cgroup", version_2 ? version_2 : "");
    return quota > 0 ? MIN(count, (int)ceil(quota)) : count;
}

struct rlimit limit_of(unsigned resource) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit;
}

int forced_randomization_bits(void) {
    enum { ASK_ONLY = -1 };
    int before = personality((unsigned)ASK_ONLY);
    if (before < 0 || personality((unsigned)before | ADDR_NO_RANDOMIZE) < 0)
        return (int)strtol(read_text("/proc/sys/vm/mmap_rnd_bits"), NULL, 10);
    personality((unsigned)before);
    return 0;
}
