#include "hunt/verdict.h"

#include "game/player.h"
#include "report/excerpt.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool is_blank(char c) {
    return isspace((unsigned char)c);
}

static verdict judge_output(attempt *result) {
    const tail *output = &result->run.output;
    const char *start = output->bytes;
    const char *end = start + output->size;
    while (end > start && is_blank(end[-1]))
        end--;
    while (start < end && is_blank(*start))
        start++;
    if (start == end)
        return output->cut ? UNREADABLE_OUTPUT : NO_OUTPUT;

    const char *line = end;
    while (line > start && line[-1] != '\n')
        line--;
    bool more_above = line > start || output->cut;
    while (is_blank(*line))
        line++;
    snprintf(result->got, sizeof result->got, "%.60s", printable(line, (size_t)(end - line)).s);

    char right[16];
    snprintf(right, sizeof right, "%d", result->expected);
    if (strcmp(result->got, right) == 0)
        return more_above ? DEBUG_PRINTS : PASSED;
    const char *digits = result->got + (result->got[0] == '-');
    return *digits && !digits[strspn(digits, "0123456789")] ? WRONG_ANSWER : UNREADABLE_OUTPUT;
}

void judge(attempt *result) {
    static const verdict of_ending[] = {
        [RUN_ENDED] = CRASH,          [RUN_TOO_SLOW] = TOO_SLOW,
        [RUN_STALLED] = TOO_SLOW,     [RUN_OUT_OF_MEMORY] = OUT_OF_MEMORY,
        [RUN_FLOODED] = OUTPUT_FLOOD, [RUN_INTERRUPTED] = UNFINISHED};
    /* The reference would be slower than a warm run. It checks the board that is reported. */
    result->expected = player_solve(&result->board, NULL);
    result->cause[0] = result->got[0] = '\0';
    result->said = judge_output(result);
    if (result->run.ending != RUN_ENDED || result->run.status != 0)
        result->said = of_ending[result->run.ending];
    if (result->said == CRASH)
        snprintf(result->cause, sizeof result->cause, "%.60s", crash_cause(&result->run).s);
}

bool same_failure(const attempt *a, const attempt *b) {
    return a->said == b->said && strcmp(a->cause, b->cause) == 0;
}

const char *verdict_name(verdict said) {
    static const char *const names[] = {[PASSED] = "passed",
                                        [UNFINISHED] = "unfinished",
                                        [DEBUG_PRINTS] = "debug-prints",
                                        [TOO_SLOW] = "too-slow",
                                        [OUT_OF_MEMORY] = "out-of-memory",
                                        [OUTPUT_FLOOD] = "output-flood",
                                        [NO_OUTPUT] = "no-output",
                                        [UNREADABLE_OUTPUT] = "unreadable-output",
                                        [CRASH] = "crash",
                                        [WRONG_ANSWER] = "wrong-answer"};
    return names[said];
}
