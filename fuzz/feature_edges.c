/* Real branches are the one kind of feedback that every engine reads: libFuzzer's extra counters
 * mean nothing to AFL++. This file is built without optimization, which could merge them. */
#include "target.h"

#define CASE_1(n)                                                                                  \
    case n:                                                                                        \
        taken = n;                                                                                 \
        break;
#define CASE_4(n) CASE_1(n) CASE_1((n) + 1) CASE_1((n) + 2) CASE_1((n) + 3)
#define CASE_16(n) CASE_4(n) CASE_4((n) + 4) CASE_4((n) + 8) CASE_4((n) + 12)
#define CASE_64(n) CASE_16(n) CASE_16((n) + 16) CASE_16((n) + 32) CASE_16((n) + 48)
#define CASE_256(n) CASE_64(n) CASE_64((n) + 64) CASE_64((n) + 128) CASE_64((n) + 192)
#define CASE_1024(n) CASE_256(n) CASE_256((n) + 256) CASE_256((n) + 512) CASE_256((n) + 768)

/* NOLINTNEXTLINE(readability-function-size) */
void shark_cover_feature(int number) {
    volatile int taken = 0;
    switch (number) { CASE_1024(0) CASE_1024(1024) CASE_1024(2048) CASE_1024(3072) }
    (void)taken;
}
