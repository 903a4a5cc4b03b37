/* Sites: how the code under test shows its own numbers to the search.
 *
 * Edge coverage says nothing of a counter that is about to wrap, or of a queue that is nearly full.
 * So an instrumented build has a site beside each place that handles a number, as PerfFuzz,
 * FuzzFactory and IJON have. harness/build/instrument.c adds them to the LLVM text, with calls of
 * the hooks below. Each site keeps up to four numbers, where higher is rarer, and the search climbs
 * on them.
 *
 * This file is compiled into that code, so it includes nothing and has no plain names. */
#ifndef SHARK_HOOKS_H
#define SHARK_HOOKS_H

/* What each keeps, number by number. */
enum shark_site_kind {
    SHARK_SITE_RANGE,      /* a value's most, and its least negated */
    SHARK_SITE_DIFFERENCE, /* the same, of one side of a comparison less the other */
    SHARK_SITE_POINTER,    /* the same, of a pointer that is stepped along */
    SHARK_SITE_EQUALITY, /* its sides' least distance negated; the most low bits that they share */
    SHARK_SITE_COUNT,    /* how often a comparison was true, and how often false */
    SHARK_SITE_LANES,    /* the largest of a vector's lanes 0, 4, 8...; of 1, 5, 9...; and so on */
    SHARK_SITE_LOOP,     /* the last round that was unlike the one before it; the most rounds */
    SHARK_SITE_ENTRY     /* nothing: it reports which entries of a table are read */
};

enum { SHARK_SITE_NUMBERS = 4, SHARK_VECTOR_BYTES = 64 };

/* Volatile, or the optimizer would hold them all in registers. */
struct shark_site {
    volatile double numbers[SHARK_SITE_NUMBERS];
    volatile long long rounds, changes_before_round, changes_in_last_round; /* of a loop */
    double limit; /* the constant, the array's length or the type's range; or 0 */
    int kind;
    volatile int enabled; /* a site that is not costs one predicted branch */
    int *gate;            /* unless this is set too, its function runs a copy that has no sites */
};

/* Where a global array starts and ends, to give a pointer into it a limit. */
struct shark_array {
    unsigned long long start, end;
};

enum shark_lane_type {
    SHARK_RISING_LANES,
    SHARK_FALLING_LANES,
    SHARK_SIGNED_LANES,
    SHARK_FLOAT_LANES
};

#ifdef __cplusplus
extern "C" {
#endif

/* The stores so far that changed what was in memory. They are counted while a loop is enabled. */
extern volatile long long shark_changes;
extern volatile int shark_counting_changes;

/* Holds the vector for shark_record_lanes. */
extern char shark_vector[SHARK_VECTOR_BYTES];

void shark_record_lanes(struct shark_site *, int shark_lanes, int shark_bits, int shark_type);
void shark_record_entry(struct shark_site *, unsigned long long shark_key,
                        unsigned long long shark_value);

#ifdef __cplusplus
}
#endif

#ifdef SHARK_INSTRUMENTED
/* The label gives a hook the same name in C and in C++. */
#define SHARK_HOOK(name, ...)                                                                      \
    static __inline__ void name(__VA_ARGS__) __asm__(#name);                                       \
    __attribute__((used, always_inline, nodebug)) static __inline__ void name(__VA_ARGS__)

#define SHARK_IS_ENABLED __builtin_expect(shark_at->enabled, 0)

/* The compiler makes this a maximum, and not a branch that would be mispredicted. */
#define SHARK_RAISE(which, value)                                                                  \
    do {                                                                                           \
        double shark_new = (value);                                                                \
        double shark_old = shark_at->numbers[which];                                               \
        shark_at->numbers[which] = shark_new > shark_old ? shark_new : shark_old;                  \
    } while (0)

SHARK_HOOK(shark_hook_range, struct shark_site *shark_at, double shark_value) {
    if (SHARK_IS_ENABLED) {
        SHARK_RAISE(0, shark_value);
        SHARK_RAISE(1, -shark_value);
    }
}

/* A product that wraps to zero never comes near it in size. It only gains low zero bits. */
SHARK_HOOK(shark_hook_equality, struct shark_site *shark_at, long long shark_gap) {
    if (SHARK_IS_ENABLED) {
        SHARK_RAISE(0, -__builtin_fabs((double)shark_gap));
        SHARK_RAISE(1, __builtin_ctzll((unsigned long long)shark_gap | (shark_gap == 0)));
    }
}

SHARK_HOOK(shark_hook_count, struct shark_site *shark_at, long long shark_truth) {
    if (SHARK_IS_ENABLED)
        shark_at->numbers[1 - shark_truth] = shark_at->numbers[1 - shark_truth] + 1;
}

SHARK_HOOK(shark_hook_lanes, struct shark_site *shark_at, int shark_lanes, int shark_bits,
           int shark_type) {
    if (SHARK_IS_ENABLED)
        shark_record_lanes(shark_at, shark_lanes, shark_bits, shark_type);
}

SHARK_HOOK(shark_hook_entry, struct shark_site *shark_at, unsigned long long shark_key,
           unsigned long long shark_value) {
    if (SHARK_IS_ENABLED)
        shark_record_entry(shark_at, shark_key, shark_value);
}

SHARK_HOOK(shark_hook_store, long long shark_changed) {
    if (__builtin_expect(shark_counting_changes, 0))
        shark_changes = shark_changes + shark_changed;
}

SHARK_HOOK(shark_hook_loop_start, struct shark_site *shark_at) {
    if (SHARK_IS_ENABLED) {
        shark_at->rounds = 0;
        shark_at->changes_before_round = shark_changes;
        shark_at->changes_in_last_round = -1;
    }
}

/* Once a loop has converged, each round changes just as many values as the one before: none, or
 * only its scratch values. So the last round with another count is the last that was needed. */
SHARK_HOOK(shark_hook_loop_round, struct shark_site *shark_at) {
    if (SHARK_IS_ENABLED) {
        long long shark_round = shark_at->rounds + 1;
        long long shark_count = shark_changes - shark_at->changes_before_round;
        SHARK_RAISE(0, shark_count != shark_at->changes_in_last_round ? (double)shark_round : 0);
        SHARK_RAISE(1, (double)shark_round);
        shark_at->rounds = shark_round;
        shark_at->changes_before_round = shark_changes;
        shark_at->changes_in_last_round = shark_count;
    }
}
#endif

#endif
