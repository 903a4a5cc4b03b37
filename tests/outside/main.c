#include <shark_board.h>
#include <stdio.h>

int main(void) {
    static const char text[] = "3\n9 4 1\n0 4 0\n0 0 0\n";
    shark_board board;
    shark_parse_error error;
    if (!shark_board_parse(text, sizeof text - 1, &board, &error))
        return 1;
    printf("%d\n", shark_solve(&board, NULL));
    return 0;
}
