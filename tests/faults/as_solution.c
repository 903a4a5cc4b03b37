/* Makes a program for `hunt` out of any of these solvers. */
#include "shark.h"

#include <stdio.h>
#include <stdlib.h>

static uint8_t next_number(void) {
    char word[4];
    return scanf("%3s", word) == 1 ? (uint8_t)strtol(word, NULL, 10) : 0;
}

int main(void) {
    shark_board board = {next_number()};
    for (int cell = 0; cell < board.side * board.side; cell++)
        board.cells[cell] = next_number();
    printf("%d\n", shark_solve(&board, NULL));
    return 0;
}
