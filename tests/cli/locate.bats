#!/usr/bin/env bats
# From a finding to the wrong line, on another machine.
load helpers

@test "the walk of docs/findings.md" {
    mkdir bin ci
    ln -s "$SHARK" bin/sharkfuzz
    PATH=$PWD/bin:$PATH
    cp "$SLIPS/two_fronts.c" ci
    cd ci
    # shellcheck disable=SC2016 # Markdown fences
    mapfile -t steps < <(sed -n '/^```sh$/,/^```$/{/^```/!p}' "$ROOT/docs/findings.md")
    for step in "${steps[@]//tests\/slips\//}"; do
        echo "$step"
        expected=0
        [[ $step != *"# exits with 1" ]] || expected=1
        run "-$expected" eval "${step/ locate / locate --time 1 }" </dev/null
        case $step in
        *" fuzz "*)
            # Only the source and the findings travel.
            mkdir -p ../laptop/sharkfuzz-out
            mv my_core.c ../laptop
            mv sharkfuzz-out/findings ../laptop/sharkfuzz-out
            run -1 grep -rF "$PWD" ../laptop/sharkfuzz-out
            cd ../laptop
            jq -e '.seed and .version and .compilers != []' sharkfuzz-out/findings/*.json
            run -0 sharkfuzz repro sharkfuzz-out/findings
            grep -q 'That tested [^ ]*core/solve\.c\.$' <<<"$output"
            says "found on another core"
            ;;
        *" locate "*) summary_has 'any(.suspects[]; .reason | test("crashes here"))' sharkfuzz-locate ;;
        esac
    done
    [[ -e sharkfuzz-locate/summary.json && -e $(compgen -G 'boards/regressions/*-original.in') ]]
}

@test "of two lines that can fix a failure, the wrong one comes first, with its change" {
    cc -fPIC -O2 -Dshark_solve=right -I"$ROOT/core" -c "$FAULTS/layered.c" -o right.o
    cat >core.c <<'CORE'
#include "shark.h"
int right(const shark_board *, shark_trace *);
int shark_solve(const shark_board *board, shark_trace *trace) {
    int total = right(board, trace);
    uint8_t small = total;
    if (board->side > 9)
        total = small;
    return total;
}
CORE
    run -1 "$SHARK" locate --core core.c --cflags right.o --time 10m --out out "$EXAMPLES"
    summary_has '[.suspects[].line] | .[0] == 5 and index(6) and length <= 5'
    summary_has '.suspects[0].change | test("uint16_t")'
}

@test "boards that pass are exit 0, and with no evidence nothing is listed" {
    run -0 "$SHARK" locate --out out "$EXAMPLES/detour.in"
    printf '#include "shark.h"\nint shark_solve(const shark_board *b, shark_trace *t) { return b == (void *)t; }\n' >core.c
    run -1 "$SHARK" locate --core core.c --out out "$EXAMPLES/detour.in"
    summary_has '.suspects == []'
}
