/* The fuzz decoder tries this parser first, so the set of texts that it accepts is part of the
 * stored byte format: see docs/corpus.md before widening it. */
#include "scanner.h"
#include "shark_board.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct {
    shark_scanner scanner;
    shark_word word; /* This is the next word, if `more` is set. */
    bool more;
    int last_line; /* The word before it was on this line. */
    int shark_line;
    shark_board board;
    shark_parse_error *error;
} parser;

__attribute__((format(printf, 3, 4))) static bool refuse(parser *p, int line, const char *format,
                                                         ...) {
    va_list arguments;
    va_start(arguments, format);
    p->error->line = line;
    vsnprintf(p->error->cause, sizeof p->error->cause, format, arguments);
    va_end(arguments);
    return false;
}

static void advance(parser *p) {
    p->last_line = p->word.line;
    p->more = shark_scanner_next(&p->scanner, &p->word);
}

static int words_left_on_line(const parser *p) {
    shark_scanner ahead = p->scanner;
    int count = 1;
    for (shark_word word; shark_scanner_next(&ahead, &word) && word.line == p->word.line;)
        count++;
    return count;
}

/* A title starts with text, or with a number that text follows, as in "16236 Baby Shark". */
static bool at_title(const parser *p) {
    shark_scanner ahead = p->scanner;
    shark_word second;
    return !p->word.is_number || (shark_scanner_next(&ahead, &second) &&
                                  second.line == p->word.line && !second.is_number);
}

static bool parse_side(parser *p) {
    if (!p->more)
        return refuse(p, 1, "the file is empty");
    while (p->more && at_title(p)) {
        for (int title = p->word.line; p->more && p->word.line == title;)
            advance(p);
    }
    if (!p->more)
        return refuse(p, p->last_line, "no board here: no line starts with the number N");
    if (p->word.value < SHARK_MIN_SIDE || p->word.value > SHARK_MAX_SIDE)
        return refuse(p, p->word.line, "N is %s, out of the range %d to %d", p->word.text,
                      SHARK_MIN_SIDE, SHARK_MAX_SIDE);
    p->board.side = (uint8_t)p->word.value;
    advance(p);
    return true;
}

static bool parse_cell(parser *p, int index) {
    const shark_word *word = &p->word;
    if (!word->is_number)
        return refuse(p, word->line, "'%s' is not a whole number", word->text);
    if (word->follows_gap && index % p->board.side != 0)
        return refuse(p, word->line, "an empty field before %s; write 0 for an empty cell",
                      word->text);
    if (word->value != SHARK_MARK && (word->value < 0 || word->value > SHARK_MAX_FISH))
        return refuse(p, word->line, "a cell is %s; it must be 0 to %d, or %d for the shark",
                      word->text, SHARK_MAX_FISH, SHARK_MARK);
    if (word->value == SHARK_MARK) {
        if (p->shark_line)
            return refuse(p, word->line, "a second shark (%d); the first is on line %d", SHARK_MARK,
                          p->shark_line);
        p->shark_line = word->line;
    }
    p->board.cells[index] = (uint8_t)word->value;
    advance(p);
    return true;
}

static bool parse_rows(parser *p) {
    int side = p->board.side;
    /* Line ends must mark the rows, unless all the cells stand on one line. */
    bool one_line = p->more && words_left_on_line(p) >= side * side;
    if (!one_line && p->more && p->word.line == p->last_line)
        return refuse(p, p->word.line, "N is %d, so its line needs %d more numbers or none, not %d",
                      side, side * side, words_left_on_line(p));
    for (int row = 0; row < side; row++) {
        if (!p->more)
            return refuse(p, p->last_line, "row %d is missing: N is %d", row + 1, side);
        int line = p->word.line;
        int length = one_line ? side : words_left_on_line(p);
        if (length != side)
            return refuse(p, line, "row %d has %d number%s, but N is %d", row + 1, length,
                          length == 1 ? "" : "s", side);
        for (int col = 0; col < side; col++)
            if (!parse_cell(p, row * side + col))
                return false;
    }
    return true;
}

bool shark_board_parse(const void *data, size_t size, shark_board *board,
                       shark_parse_error *error) {
    parser p = {.scanner = shark_scanner_open(data, size), .error = error};
    if (size > SHARK_MAX_INPUT)
        return refuse(&p, 1, "the file is over 1 MiB, far too large for a board");
    advance(&p);
    if (!parse_side(&p) || !parse_rows(&p))
        return false;
    if (p.more)
        return refuse(&p, p.word.line, "extra %s '%s' after the last row",
                      p.word.is_number ? "number" : "text", p.word.text);
    if (!p.shark_line)
        return refuse(&p, p.last_line, "no shark: exactly one cell must be %d", SHARK_MARK);
    *board = p.board;
    return true;
}
