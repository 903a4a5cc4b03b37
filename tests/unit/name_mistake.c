/* Usage: name-mistake CORPUS COMMAND...
 * Triages the first board of the corpus that the command gets wrong, as a hunt does, and prints the
 * mistake and the rule. The command is started once: it reads a board from each line, and prints a
 * line with the total or "never". So a board costs no process, and a hang no wait. */
#include "fake_subject.h"
#include "shark_board.h"
#include "triage/triage.h"

#include <stdlib.h>

static FILE *to_solution, *from_solution;

BEHAVIOUR(ask_the_solution) {
    char text[SHARK_TEXT_SIZE];
    shark_board_format(board, text);
    fprintf(to_solution, "%s\n", g_strdelimit(text, "\n", ' '));
    fflush(to_solution);
    if (!fgets(text, sizeof text, from_solution))
        g_error("the solution has ended");
    result->got = (int)strtol(text, NULL, 10);
    if (g_str_has_prefix(text, "never"))
        result->kind = TOO_SLOW;
    else if (result->got != result->expected)
        result->kind = WRONG_ANSWER;
}

int main(int count, char **arguments) {
    g_autoptr(GPtrArray) corpus = boards_new();
    int input;
    int output;
    if (count < 3 || !boards_load(corpus, arguments[1], NULL) ||
        !g_spawn_async_with_pipes(NULL, arguments + 2, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                                  &input, &output, NULL, NULL))
        return EXIT_FAILURE;
    to_solution = fdopen(input, "w");
    from_solution = fdopen(output, "r");
    fake solution = fake_subject(ask_the_solution, &like_a_program);
    boards_sort(corpus);
    for (guint i = 0; i < corpus->len; i++) {
        sequence calls = ((board_file *)corpus->pdata[i])->calls;
        outcome result;
        subject_run(&solution.base, calls, (run_options){0}, &result);
        if (!has_failed(&result))
            continue;
        g_autoptr(finding) found = triage(&solution.base, calls, &result, (triage_options){0});
        printf("%s %s\n", found->mistake.which ? mistake_infos[found->mistake.which].name : "none",
               found->rule.broken ? rule_names[found->rule.broken] : "none");
        return EXIT_SUCCESS;
    }
    puts("right");
    return EXIT_SUCCESS;
}
