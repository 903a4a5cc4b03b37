#include "scanner.h"

enum { END = -1, BOM = 0xFEFF, NO_BREAK_SPACE = 0xA0, DOS_END_OF_FILE = 0x1A, HUGE_VALUE = 99999 };

shark_scanner shark_scanner_open(const void *data, size_t size) {
    const uint8_t *bytes = data;
    shark_scanner scanner = {bytes, size ? bytes + size : bytes, SHARK_UTF8, 1};
    if (size < 2 || size % 2 != 0)
        return scanner;
    /* Without a BOM, UTF-16 shows in the zero bytes of its first and last characters. */
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[1] == 0 && bytes[size - 1] == 0))
        scanner.encoding = SHARK_UTF16_LE;
    else if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[size - 2] == 0))
        scanner.encoding = SHARK_UTF16_BE;
    return scanner;
}

/* A byte that starts no UTF-8 sequence stands for itself, as it does in Latin-1. */
static int take_character(shark_scanner *scanner) {
    if (scanner->at == scanner->end)
        return END;
    const uint8_t *at = scanner->at;
    ptrdiff_t left = scanner->end - at;
    if (scanner->encoding != SHARK_UTF8) {
        scanner->at += 2;
        return scanner->encoding == SHARK_UTF16_LE ? at[0] | at[1] << 8 : at[0] << 8 | at[1];
    }
    if (left >= 2 && at[0] >= 0xC2 && at[0] <= 0xDF && (at[1] & 0xC0) == 0x80) {
        scanner->at += 2;
        return (at[0] & 0x1F) << 6 | (at[1] & 0x3F);
    }
    if (left >= 3 && at[0] >= 0xE1 && at[0] <= 0xEF && (at[1] & 0xC0) == 0x80 &&
        (at[2] & 0xC0) == 0x80) {
        scanner->at += 3;
        return (at[0] & 0x0F) << 12 | (at[1] & 0x3F) << 6 | (at[2] & 0x3F);
    }
    return *scanner->at++;
}

static int peek_character(const shark_scanner *scanner) {
    shark_scanner ahead = *scanner;
    return take_character(&ahead);
}

static bool ends_field(int c) {
    return c == ',' || c == ';';
}

static bool is_separator(int c) {
    /* These are a spreadsheet's quotes, or a Markdown fence. */
    bool wrapper = c == '"' || c == '`';
    bool typographic_space = (c >= 0x2000 && c <= 0x200B) || c == 0x202F || c == 0x3000;
    return c == ' ' || (c >= '\t' && c <= '\r') || ends_field(c) || c == NO_BREAK_SPACE ||
           c == BOM || c == DOS_END_OF_FILE || typographic_space || wrapper;
}

/* Returns whether the separators since the last line end enclose an empty field. */
static bool skip_separators(shark_scanner *scanner) {
    int field_ends = 0;
    while (is_separator(peek_character(scanner))) {
        int c = take_character(scanner);
        field_ends += ends_field(c);
        if (c == '\n' || (c == '\r' && peek_character(scanner) != '\n')) {
            scanner->line++;
            field_ends = 0;
        }
    }
    return field_ends > 1;
}

bool shark_scanner_next(shark_scanner *scanner, shark_word *word) {
    bool follows_gap = skip_separators(scanner);
    if (scanner->at == scanner->end)
        return false;
    *word = (shark_word){.line = scanner->line, .follows_gap = follows_gap};

    size_t length = 0;
    size_t digits = 0;
    for (int c; (c = peek_character(scanner)) != END && !is_separator(c); length++) {
        take_character(scanner);
        if (length < sizeof word->text - 1)
            word->text[length] = (char)(c > ' ' && c <= '~' ? c : '?');
        if (c >= '0' && c <= '9') {
            digits++;
            word->value = word->value < HUGE_VALUE ? word->value * 10 + (c - '0') : word->value;
        }
    }
    bool negative = word->text[0] == '-';
    word->is_number = digits > 0 && digits + negative == length;
    if (negative)
        word->value = -word->value;
    return true;
}
