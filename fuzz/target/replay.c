/* Usage: replay FILE...
 * Runs the entry point on each file with no engine, and prints its total: for scripts/coverage
 * and for a debugger. */
#include "decode.h"
#include "reference.h"
#include "target/libfuzzer.h"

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
        LLVMFuzzerTestOneInput(bytes, size);
        shark_board board = decode_board(bytes, size);
        printf("%d\n", reference_solve(&board, NULL));
    }
    if (count < 2)
        fputs("No files to replay.\n", stderr);
    return count < 2 ? EXIT_FAILURE : EXIT_SUCCESS;
}
