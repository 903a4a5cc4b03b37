#include "store/format.h"

#include "decode.h"
#include "game/player.h"
#include "reference.h"

#include <string.h>

static const char header[] = "sharkfuzz sequence";

static const char *const style_names[CALL_STYLES] = {"twice", "once", "untraced"};

char *name_of(sequence calls) {
    uint64_t digest = board_digest(&calls.last->board);
    for (step *at = calls.first; at && !is_single(calls); at = next_step(calls, at)) {
        digest +=
            at->times * UINT64_C(2) + (at->style == WITHOUT_TRACE ? UINT64_C(1) << 40 : at->style);
        digest = digest * 0x9E3779B97F4A7C15U ^ board_digest(&at->board);
    }
    return g_strdup_printf("n%02d-%012" G_GINT64_MODIFIER "x", calls.last->board.side,
                           digest >> 16);
}

char *text_of(sequence calls) {
    char board[SHARK_TEXT_SIZE];
    if (is_single(calls))
        return g_strndup(board, shark_board_format(&calls.first->board, board));
    GString *text = g_string_new(header);
    for (step *at = calls.first; at; at = next_step(calls, at)) {
        shark_board_format(&at->board, board);
        g_string_append_printf(text, "\n%u %s %s", at->times, style_names[at->style],
                               g_strchomp(g_strdelimit(board, "\n", ' ')));
    }
    return g_string_free(g_string_append_c(text, '\n'), false);
}

bool is_sequence_text(const char *text) {
    return g_str_has_prefix(text + strspn(text, " \t\r\n"), header);
}

static bool parse_step(char *line, step *out, shark_parse_error *problem) {
    char *rest;
    guint64 times = g_ascii_strtoull(line, &rest, 10);
    out->times = (uint32_t)times;
    g_strchug(rest);
    for (out->style = 0; out->style < CALL_STYLES; out->style++) {
        if (times < 1 || times > UINT32_MAX || !g_str_has_prefix(rest, style_names[out->style]))
            continue;
        const char *board = rest + strlen(style_names[out->style]);
        return shark_board_parse(board, strlen(board), &out->board, problem);
    }
    g_strlcpy(problem->cause, "expected a count from 1, 'once', 'twice' or 'untraced', and a board",
              sizeof problem->cause);
    return false;
}

bool parse_sequence(char *text, const char *name, sequence *out, GError **error) {
    const char *line_end = strchr(text, '\n') ? "\n" : "\r";
    bool begun = false;
    for (int number = 1; text; number++) {
        char *line = strsep(&text, line_end);
        g_strstrip(line);
        if (!*line)
            continue;
        if (!begun && strcmp(line, header) != 0)
            return refuse(error, "%s:%d: a sequence starts with '%s'", name, number, header);
        if (!begun) {
            begun = true;
            continue;
        }
        step next;
        shark_parse_error problem;
        if (!parse_step(line, &next, &problem))
            return refuse(error, "%s:%d: %s", name, number, problem.cause);
        sequence_append(out, &next);
    }
    if (out->count == 0)
        return refuse(error, "%s: the sequence has no board", name);
    return true;
}

static bool write_part(const char *stem, const char *extension, char *text, GError **error) {
    g_autofree char *path = g_strconcat(stem, extension, NULL);
    bool written = write_new_file(path, text, error);
    g_free(text);
    return written;
}

bool has_agreed_answer(const shark_board *board, int *total) {
    *total = reference_solve(board, NULL);
    return *total == player_solve(board, NULL);
}

bool store_boards(const char *stem, sequence calls, GError **error) {
    const shark_board *last = &calls.last->board;
    int total;
    return (!has_agreed_answer(last, &total) ||
            write_part(stem, ".out", g_strdup_printf("%d\n", total), error)) &&
           (is_single(calls) || write_part(stem, ".seq", text_of(calls), error)) &&
           write_part(stem, ".in", text_of(SINGLE(*last)), error);
}
