/* Usage: replay FILE...
 * Checks the core on each file with no engine, for scripts/coverage. */
#include "decode.h"
#include "game/player.h"
#include "reference.h"
#include "target/check.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    static uint8_t bytes[SHARK_MAX_INPUT];
    for (int i = 1; i < count; i++) {
        fprintf(stderr, "%s\n", arguments[i]); /* first, so that a crash is under its name */
        FILE *file = fopen(arguments[i], "rb");
        size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
        if (!file || ferror(file)) {
            perror(arguments[i]);
            return EXIT_FAILURE;
        }
        fclose(file);
        shark_board board = decode_board(bytes, size);
        check_input(&board);
        if (reference_solve(&board, NULL) != player_solve(&board, NULL)) {
            fputs("Without a trace, the reference and the player disagree.\n", stderr);
            return EXIT_FAILURE;
        }
    }
    if (count < 2)
        fputs("No files to replay.\n", stderr);
    return count < 2 ? EXIT_FAILURE : EXIT_SUCCESS;
}
