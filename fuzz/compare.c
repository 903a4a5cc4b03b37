#include "compare.h"

#include "game/player.h"
#include "reference.h"

const shark_meal *trace_meal(const shark_trace *trace, int index) {
    bool held = index >= 0 && index < trace->count && index < SHARK_MAX_CELLS - 1;
    return held ? &trace->meals[index] : NULL;
}

static int find_parting(const shark_trace *expected, const shark_trace *got) {
    for (int i = 0; i < expected->count; i++) {
        const shark_meal *want = &expected->meals[i];
        const shark_meal *meal = trace_meal(got, i);
        if (!meal || meal->row != want->row || meal->col != want->col ||
            meal->distance != want->distance)
            return i;
    }
    return got->count == expected->count ? -1 : expected->count;
}

static agreement compare_with(comparison *out) {
    out->parting = find_parting(&out->expected.trace, &out->got.trace);
    if (out->got.total != out->expected.total ||
        out->got.total_without_trace != out->expected.total)
        return TOTALS_DIFFER;
    if (out->parting >= 0)
        return TRACES_DIFFER;
    return out->got.changed_board ? BOARD_CHANGED : AGREE;
}

agreement compare_answer(const shark_board *board, const answer *core, comparison *out) {
    out->expected.total = reference_solve(board, &out->expected.trace);

    out->got.total = out->got.total_without_trace = player_solve(board, &out->got.trace);
    out->got.changed_board = false;
    if (compare_with(out) != AGREE)
        return out->result = PLAYER_DIFFERS;

    out->got = *core;
    return out->result = compare_with(out);
}

bool player_agrees(const shark_board *board, const answer *core) {
    comparison outcome = {.got = *core};
    outcome.expected.total = player_solve(board, &outcome.expected.trace);
    return compare_with(&outcome) == AGREE;
}

static void print_meal(FILE *out, const char *solver, const shark_trace *trace, int index) {
    const shark_meal *meal = trace_meal(trace, index);
    if (trace->count < 0 || trace->count >= SHARK_MAX_CELLS)
        fprintf(out, "  %-9s  left %d as the trace's count\n", solver, trace->count);
    else if (meal)
        fprintf(out, "  %-9s  eats at row %d, column %d, distance %d\n", solver, meal->row + 1,
                meal->col + 1, meal->distance);
    else
        fprintf(out, "  %-9s  ends the game\n", solver);
}

void comparison_print(FILE *out, const comparison *outcome) {
    const answer *got = &outcome->got;
    const char *subject = outcome->result == PLAYER_DIFFERS ? "player" : "core";
    if (outcome->result == PLAYER_DIFFERS)
        fputs("The fault is the harness's own, not the core's: its fast player is wrong.\n", out);
    fprintf(out, "Totals: reference %d, %s %d", outcome->expected.total, subject, got->total);
    if (got->total_without_trace != got->total)
        fprintf(out, " (%d when trace is NULL)", got->total_without_trace);
    fputc('\n', out);
    if (got->changed_board)
        fputs("The core wrote to the board that it was given.\n", out);
    if (outcome->parting < 0) {
        fputs("Their traces agree on every meal.\n", out);
        return;
    }
    fprintf(out, "They part at meal %d (rows and columns count from 1):\n", outcome->parting + 1);
    print_meal(out, "reference", &outcome->expected.trace, outcome->parting);
    print_meal(out, subject, &got->trace, outcome->parting);
}
