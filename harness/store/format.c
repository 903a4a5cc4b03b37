/* The stored forms of boards and sequences. docs/corpus.md specifies them. */
#include "store/boards.h"

#include "decode.h"
#include "reference.h"

#include <string.h>

static const char header[] = "sharkfuzz sequence";

char *name_of(sequence calls) {
    uint64_t digest = board_digest(&last_step(calls)->board);
    for (size_t i = 0; i < calls.count && !is_single(calls); i++)
        digest = (digest + calls.steps[i].times * UINT64_C(2) + calls.steps[i].once) *
                     0x9E3779B97F4A7C15U ^
                 board_digest(&calls.steps[i].board);
    return g_strdup_printf("n%02d-%012" G_GINT64_MODIFIER "x", last_step(calls)->board.side,
                           digest >> 16);
}

char *text_of(sequence calls) {
    GString *text = g_string_new(is_single(calls) ? "" : header);
    for (const step *at = calls.steps; at <= last_step(calls); at++) {
        char board[SHARK_TEXT_SIZE];
        shark_board_format(&at->board, board);
        if (is_single(calls))
            g_string_append(text, g_strchomp(board));
        else
            g_string_append_printf(text, "\n%u %s %s", at->times, at->once ? "once" : "twice",
                                   g_strchomp(g_strdelimit(board, "\n", ' ')));
    }
    return g_string_free(g_string_append_c(text, '\n'), false);
}

bool is_sequence_text(const char *text) {
    return g_str_has_prefix(text + strspn(text, " \t\r\n"), header);
}

static bool parse_step(char *line, step *out, shark_parse_error *problem) {
    char *style;
    guint64 times = g_ascii_strtoull(line, &style, 10);
    out->times = (uint32_t)times;
    out->once = g_str_has_prefix(g_strchug(style), "once");
    g_strlcpy(problem->cause, "expected a count from 1, 'once' or 'twice', and a board",
              sizeof problem->cause);
    const char *board = style + strlen(out->once ? "once" : "twice");
    return times >= 1 && times <= UINT32_MAX && (out->once || g_str_has_prefix(style, "twice")) &&
           shark_board_parse(board, strlen(board), &out->board, problem);
}

GArray *parse_sequence(const char *text, const char *name, GError **error) {
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(step));
    g_auto(GStrv) lines = g_strsplit_set(text, strchr(text, '\n') ? "\n" : "\r", -1);
    bool begun = false;
    for (int i = 0; lines[i]; i++) {
        step next = {0};
        shark_parse_error problem = {.cause = "a sequence starts with 'sharkfuzz sequence'"};
        if (!*g_strstrip(lines[i]))
            continue;
        if (begun ? !parse_step(lines[i], &next, &problem) : strcmp(lines[i], header) != 0) {
            refuse(error, "%s:%d: %s", name, i + 1, problem.cause);
            return NULL;
        }
        g_array_append_vals(steps, &next, begun);
        begun = true;
    }
    if (steps->len > 0)
        return g_steal_pointer(&steps);
    refuse(error, "%s: the sequence has no board", name);
    return NULL;
}

static bool write_part(const char *stem, const char *extension, char *text, GError **error) {
    g_autofree char *path = g_strconcat(stem, extension, NULL);
    bool written = write_file(path, text, error);
    g_free(text);
    return written;
}

bool store_boards(const char *stem, sequence calls, GError **error) {
    const shark_board *last = &last_step(calls)->board;
    return write_part(stem, ".out", g_strdup_printf("%d\n", reference_solve(last, NULL)), error) &&
           (is_single(calls) || write_part(stem, ".seq", text_of(calls), error)) &&
           write_part(stem, ".in", text_of(SINGLE(*last)), error);
}
