/* What this machine, its container and the user's limits allow. */
#ifndef SHARK_MACHINE_H
#define SHARK_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/resource.h>

/* Those in the affinity mask, or fewer under a container's quota. */
int usable_processors(void);

/* The processors' worth of time that this cgroup folder and those above it allow, or 0. */
double cpu_quota(const char *root, const char *group);

/* Whether an inherited limit, such as RLIMIT_AS, is under `needed`. */
bool is_limited(unsigned resource, rlim_t needed);

/* The largest stack that the hard limit lets a child have. */
size_t most_stack_mb(void);

/* Whether a process that has used this much CPU time may have been ended by `ulimit -t`. */
bool has_reached_cpu_limit(double cpu_seconds);

/* The bits of address randomization that children will have, or 0 if that is none or not known. */
int forced_randomization_bits(void);

#endif
