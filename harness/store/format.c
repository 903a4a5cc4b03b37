#include "store/store.h"

#include "scanner.h"

static const char *const style_names[CALL_STYLES] = {"twice", "once", "untraced"};

char *name_of(sequence calls) {
    return formatted("n%02d-%012" G_GINT64_MODIFIER "x", calls.last->board.side,
                     sequence_digest(calls) >> 16);
}

char *text_of(sequence calls) {
    char board[SHARK_TEXT_SIZE];
    GString *text = new_string("sharkfuzz sequence\n");
    FOR_EACH_STEP (at, calls) {
        shark_board_format(&at->board, board);
        if (is_single(calls))
            return g_string_assign(text, board)->str;
        append(text, "%u %s %s\n", at->times, style_names[at->style],
               g_strchomp(g_strdelimit(board, "\n", ' ')));
    }
    return text->str;
}

char *board_on_one_line(const shark_board *board) {
    return g_strdelimit(g_strchomp(text_of(SINGLE(*board))), "\n", ' ');
}

static bool scan_header(shark_scanner *scanner) {
    shark_word word;
    return shark_scanner_next(scanner, &word) && g_str_equal(word.text, "sharkfuzz") &&
           shark_scanner_next(scanner, &word) && g_str_equal(word.text, "sequence");
}

bool is_sequence_text(const GString *content) {
    shark_scanner scanner = shark_scanner_open(content->str, content->len);
    return scan_header(&scanner);
}

/* `count` is the first word of the step's line, and the scanner is left at the end of that line. */
static bool parse_step(shark_scanner *scanner, shark_word count, step *out,
                       shark_parse_error *problem) {
    guint64 times = 0;
    shark_word word = {0};
    shark_scanner_next(scanner, &word);
    out->style = 0;
    while (out->style < CALL_STYLES && !g_str_equal(word.text, style_names[out->style]))
        out->style++;
    *problem = (shark_parse_error){
        .cause = "expected a count from 1, 'once', 'twice' or 'untraced', and a board"};
    if (out->style == CALL_STYLES ||
        !g_ascii_string_to_unsigned(count.text, 10, 1, UINT32_MAX, &times, NULL))
        return false;
    out->times = (uint32_t)times;

    const uint8_t *board = scanner->at;
    for (shark_scanner ahead = *scanner;
         shark_scanner_next(&ahead, &word) && word.line == count.line;)
        *scanner = ahead;
    return shark_board_parse(board, (size_t)(scanner->at - board), &out->board, problem);
}

bool parse_sequence(const GString *content, const char *name, sequence *out, GError **error) {
    shark_scanner scanner = shark_scanner_open(content->str, content->len);
    if (!scan_header(&scanner))
        return refuse(error, "%s:%d: a sequence starts with 'sharkfuzz sequence'", name,
                      scanner.line);
    for (shark_word count; shark_scanner_next(&scanner, &count);) {
        step next;
        shark_parse_error problem;
        if (!parse_step(&scanner, count, &next, &problem))
            return refuse(error, "%s:%d: %s", name, count.line, problem.cause);
        sequence_append(out, &next);
    }
    return out->count > 0 || refuse(error, "%s: the sequence has no board", name);
}

bool store_boards(const char *stem, sequence calls, GError **error) {
    const shark_board *last = &calls.last->board;
    int total = reference_solve(last, NULL);
    return (total != fast_solve(last, NULL) ||
            write_new_file(formatted("%s.out", stem), formatted("%d\n", total), error)) &&
           (is_single(calls) || write_new_file(formatted("%s.seq", stem), text_of(calls), error)) &&
           write_new_file(formatted("%s.in", stem), text_of(SINGLE(*last)), error);
}
