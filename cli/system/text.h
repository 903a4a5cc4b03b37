/* Strings passed by value, so that paths and messages need no freeing. */
#ifndef SHARK_TEXT_H
#define SHARK_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct {
    char s[16384];
} text;

/* Both end the program if the result would not fit. */
PRINTF_LIKE(1) text text_of(const char *format, ...);
PRINTF_LIKE(2) void text_add(text *to, const char *format, ...);

/* One word of a shell command, on one line, that a shell reads back as exactly `word`. */
text shell_word(const char *word);

/* Someone else's bytes, made safe to show: control characters other than tabs and newlines, and
 * bytes that are not UTF-8, become '?'. */
text printable(const char *bytes, size_t size);

/* A number with thousands separators. */
text grouped(unsigned long long number);

/* A count in few characters, such as "47k" or "1.2M". */
text rounded(double count);

bool is_utf8(const char *bytes, size_t size);
bool starts_with(const char *string, const char *prefix);
bool has_extension(const char *path, const char *extension); /* with its dot, in either case */
const char *base_name(const char *path);
const char *plural(size_t count); /* "s" or "" */

#endif
