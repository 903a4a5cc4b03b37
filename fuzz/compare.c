#include "compare.h"

#include "game/game.h"
#include "reference.h"

const shark_meal *trace_meal(const shark_trace *trace, int index) {
    bool held = index >= 0 && index < trace->count && index < SHARK_MAX_CELLS - 1;
    return held ? &trace->meals[index] : NULL;
}

static int find_wrong_meal(const shark_trace *expected, const answer *core) {
    const shark_trace *got = &core->trace;
    if (core->lacks_trace)
        return -1;
    for (int i = 0; i < expected->count; i++) {
        const shark_meal *want = &expected->meals[i];
        const shark_meal *meal = trace_meal(got, i);
        if (!meal || meal->row != want->row || meal->col != want->col ||
            meal->distance != want->distance)
            return i;
    }
    return got->count == expected->count ? -1 : expected->count;
}

static difference classify(const answer *expected, const answer *got, int wrong_meal) {
    if (wrong_meal >= 0) {
        const shark_meal *right = trace_meal(&expected->trace, wrong_meal);
        const shark_meal *wrong = trace_meal(&got->trace, wrong_meal);
        bool same_distance = right && wrong && right->distance == wrong->distance;
        return same_distance ? TIE_DIFFERS : ROUTE_DIFFERS;
    }
    if (got->total != expected->total && !got->lacks_trace)
        return TOTAL_DIFFERS;
    if (got->total_without_trace != expected->total)
        return UNTRACED_DIFFERS;
    return got->changed_board ? BOARD_CHANGED : AGREE;
}

difference compare_games(comparison *games) {
    games->wrong_meal = find_wrong_meal(&games->expected.trace, &games->got);
    games->result = classify(&games->expected, &games->got, games->wrong_meal);
    return games->result;
}

bool answers_agree(const answer *expected, const answer *got) {
    return classify(expected, got, find_wrong_meal(&expected->trace, got)) == AGREE;
}

difference compare_answer(const shark_board *board, const answer *core, comparison *out) {
    out->expected.total = reference_solve(board, &out->expected.trace);
    answer *second = &out->got;
    second->total = fast_solve(board, &second->trace);
    second->total_without_trace = second->total;
    second->changed_board = second->lacks_trace = false;
    if (compare_games(out) != AGREE) {
        out->result = answers_agree(second, core) ? REFERENCE_DIFFERS : FAST_SOLVER_DIFFERS;
        return out->result;
    }
    out->got = *core;
    return compare_games(out);
}

difference compare_with_fast_solver(const shark_board *board, const answer *core) {
    answer expected;
    expected.total = fast_solve(board, &expected.trace);
    return classify(&expected, core, find_wrong_meal(&expected.trace, core));
}

static void print_meal(FILE *out, const char *solver, const shark_trace *trace, int index) {
    const shark_meal *meal = trace_meal(trace, index);
    if (trace->count < 0 || trace->count >= SHARK_MAX_CELLS)
        fprintf(out, "  %-9s  left %d as the trace's count\n", solver, trace->count);
    else if (meal)
        fprintf(out, "  %-9s  eats at row %d, column %d, distance %d\n", solver,
                counted_from_1(meal->row), counted_from_1(meal->col), meal->distance);
    else
        fprintf(out, "  %-9s  ends the game\n", solver);
}

void comparison_print(FILE *out, const comparison *games, const char *subject) {
    const answer *got = &games->got;
    if (games->result == FAST_SOLVER_DIFFERS) {
        subject = "fast solver";
        fputs("sharkfuzz's own two solvers disagree, so this says nothing of the core.\n", out);
    } else if (games->result == REFERENCE_DIFFERS) {
        fputs("The core and sharkfuzz's own fast solver agree with each other, and not with the\n"
              "reference. Look in reference/ first.\n",
              out);
    }
    fprintf(out, "Totals: reference %d, %s %d", games->expected.total, subject, got->total);
    if (got->total_without_trace != got->total)
        fprintf(out, " (%d when trace is NULL)", got->total_without_trace);
    fputc('\n', out);
    if (got->changed_board)
        fputs("The core wrote to the board that it was given.\n", out);
    if (games->wrong_meal < 0) {
        fputs(got->lacks_trace ? "That call had no trace.\n"
                               : "Their traces agree on every meal.\n",
              out);
        return;
    }
    fprintf(out, "They part at meal %d (rows and columns count from 1):\n", games->wrong_meal + 1);
    print_meal(out, "reference", &games->expected.trace, games->wrong_meal);
    print_meal(out, subject, &got->trace, games->wrong_meal);
}
