#!/usr/bin/env bats
# The puzzle's limits are in core/shark.h alone. Each test changes them in a copy of the sources.
load helpers

# Builds and runs the solvers' unit test, after that sed script.
test_solvers_with() {
    cp -r "$ROOT"/{core,reference,fuzz} .
    sed -i "$1" core/shark.h core/solve.c
    cc -O1 -D_GNU_SOURCE -Icore -Ireference -Ifuzz "$ROOT/tests/unit/solvers_test.c" core/*.c reference/*.c \
        fuzz/{call_core,compare,guard}.c fuzz/{game,search}/*.c fuzz/sites/{own_sites,readings}.c \
        -lcmocka -lm -o solvers && ./solvers
}

@test "the solvers agree with the largest side and fish that the code can follow" {
    run -0 test_solvers_with 's/MAX_SIDE = 20/MAX_SIDE = 28/; s/MAX_FISH = 6/MAX_FISH = 8/; s/SLOTS = 512/SLOTS = 1024/'
    printf '%s\n' '#include "shark_board.h"' '#include <stdio.h>' \
        'int main(void) { shark_board b; shark_parse_error e; shark_board_parse("2 9 10 0 0", 10, &b, &e); puts(e.cause); }' >parse.c
    cc -Icore parse.c core/*.c -o parse
    run -0 ./parse
    says "0 to 8"
}

@test "a limit that the code cannot follow stops the build, and says why" {
    run ! test_solvers_with 's/MAX_SIDE = 20/MAX_SIDE = 29/; s/MAX_FISH = 6/MAX_FISH = 9/'
    says "a row must fit a 32-bit word"
    says "one digit for each cell"
    says "the ring must hold a whole board"
}
