/* Splits saved text into words, hiding its encoding, line ends and separators. Not installed. */
#ifndef SHARK_SCANNER_H
#define SHARK_SCANNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *at, *end;
    enum { SHARK_UTF8, SHARK_UTF16_LE, SHARK_UTF16_BE } encoding;
    int line;
} shark_scanner;

typedef struct {
    int line;
    bool is_number;
    int value;        /* It saturates, so a huge number is still out of range. */
    bool follows_gap; /* An empty field, as in "1,,2", came before it on its line. */
    char text[16];    /* This is its start in printable ASCII, for messages. */
} shark_word;

shark_scanner shark_scanner_open(const void *data, size_t size);

/* Returns false at the end of the text. */
bool shark_scanner_next(shark_scanner *scanner, shark_word *word);

#endif
