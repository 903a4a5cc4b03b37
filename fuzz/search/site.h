/* A place where the code under test handles a number. This is compiled into that code, and
 * harness/subject/watch.c adds the calls, so it includes nothing and has no plain names. */
#ifndef SHARK_SITE_H
#define SHARK_SITE_H

enum shark_site_kind {
    SHARK_SITE_VALUE,      /* the most, and the least negated, of a value, index or narrowing */
    SHARK_SITE_DIFFERENCE, /* the same, of one side of a comparison less the other */
    SHARK_SITE_POINTER,    /* the same, of a pointer that is stepped along */
    SHARK_SITE_GAP,        /* the least distance between the sides of an equality, negated */
    SHARK_SITE_COUNT       /* how often a comparison was true, and how often false */
};

struct shark_site {
    volatile long long first, second; /* or the optimizer would hold them all in registers */
    long long limit; /* the constant, the array's length or the type's range; or 0 */
    int kind;
    volatile int awake; /* a site that is not costs next to nothing */
};

#ifdef SHARK_WATCHED
#define SHARK_HOOK(name, ...)                                                                      \
    static __inline__ void name(struct shark_site *, __VA_ARGS__) __asm__(#name);                  \
    __attribute__((used, always_inline, nodebug, no_sanitize("undefined"))) static __inline__ void \
    name(struct shark_site *shark_at, __VA_ARGS__)

/* A maximum and not a branch, which would be mispredicted. */
#define SHARK_RAISE(field, value)                                                                  \
    (shark_at->field = __builtin_elementwise_max(shark_at->field, (long long)(value)))
#define SHARK_IS_AWAKE __builtin_expect(shark_at->awake, 0)

SHARK_HOOK(shark_see, unsigned long long shark_value) {
    if (SHARK_IS_AWAKE) {
        SHARK_RAISE(first, shark_value);
        SHARK_RAISE(second, -shark_value);
    }
}

SHARK_HOOK(shark_approach, unsigned long long shark_gap) {
    if (SHARK_IS_AWAKE)
        SHARK_RAISE(first, __builtin_elementwise_min((long long)shark_gap, (long long)-shark_gap));
}

SHARK_HOOK(shark_count, unsigned long long shark_truth) {
    if (SHARK_IS_AWAKE) {
        shark_at->first += (long long)shark_truth;
        shark_at->second += (long long)(1 - shark_truth);
    }
}
#endif

#endif
