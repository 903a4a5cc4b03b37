/* Usage: name-mistake CORPUS COMMAND...
 * Triages the first board of the corpus that the command gets wrong, as a hunt does, and prints the
 * mistake and the rule. The command is started once: it reads a board from each line, and prints a
 * line with the total or "never". So a board costs no process, and a hang no wait. */
#include "fake_program.h"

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
    GPtrArray *corpus = boards_new();
    int input;
    int output;
    if (count < 3 || !boards_load(corpus, arguments[1], NULL) ||
        !g_spawn_async_with_pipes(NULL, arguments + 2, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                                  &input, &output, NULL, NULL))
        return EXIT_FAILURE;
    to_solution = fdopen(input, "w");
    from_solution = fdopen(output, "r");
    fake_program solution = fake_solution(ask_the_solution);
    boards_sort(corpus);
    FOR_EACH (const board_file, file, corpus) {
        g_autoptr(finding) found = triage_failure(&solution, board_in(file));
        if (!found)
            continue;
        printf("%s %s\n", found->why.mistake ? found->why.mistake : "none",
               found->why.rule ? found->why.rule : "none");
        return EXIT_SUCCESS;
    }
    puts("right");
    return EXIT_SUCCESS;
}
