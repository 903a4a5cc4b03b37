/* Included ahead of a solution that does not build as it stands. Older compilers' headers brought
 * these in unasked. The whole C++ library takes a second to read, so it is only for a file that can
 * be using it. */
#ifdef NAMES_STD
#include <bits/stdc++.h>
#else
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#endif

/* Names that MSVC leaves free and glibc has taken. */
#ifdef RENAME_CLASHES
#define time time_
#define clock clock_
#define index index_
#define y0 y0_
#define y1 y1_
#define yn yn_
#define j0 j0_
#define j1 j1_
#define jn jn_
#endif
