#ifndef SHARK_CLOCK_H
#define SHARK_CLOCK_H

#include <time.h>

static inline double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static inline double wall_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

#endif
