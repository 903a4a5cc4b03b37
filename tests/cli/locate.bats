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

# Applies each change that was offered, and holds what was said of it against `repro`.
offers_hold() {
    local line column length replacement reason
    while IFS=$'\x1f' read -r line column length replacement reason; do
        REPLACEMENT=$replacement awk -v line="$line" -v column="$column" -v length_="$length" \
            'NR == line { $0 = substr($0, 1, column - 1) " " ENVIRON["REPLACEMENT"] " " substr($0, column + length_) } 1' \
            core.c >changed.c
        [[ $reason != *", all "* ]] || run -0 "$SHARK" repro --core changed.c out/failing.seq
        [[ $reason != *"and none of"* ]] || run -0 "$SHARK" repro --core changed.c out/passing.seq
    done < <(jq -r '.suspects[] | select(.change) | [.line, .column, .length, .replacement, .reason] | join("\u001f")' out/summary.json)
}

# Writes core.c: a library's meals are added up again, with sed expressions that make a slip.
adder_with() {
    cc -fPIC -O2 -Dshark_solve=right -I"$ROOT/core" -c "$FAULTS/layered.c" -o right.o
    sed "$1" >core.c <<'CORE'
#include "shark.h"
int right(const shark_board *, shark_trace *);
int shark_solve(const shark_board *board, shark_trace *trace) {
    shark_trace own;
    right(board, &own);
    int between = 0, onto_fish = 0;
    for (int meal = 0; meal < own.count; meal++) {
        int leg = own.meals[meal].distance;
        between += leg - 1;
        onto_fish += 1;
    }
    if (trace)
        *trace = own;
    return between + onto_fish;
}
CORE
    run -1 "$SHARK" locate --core core.c --cflags right.o --time 10m --out out "$EXAMPLES"
}

@test "a missing reset is put back where it was, and each offer does what it says" {
    core_with_slip no-stamp-restart
    run -1 "$SHARK" locate --core core.c --time 10m --out out "$SLIPS/witnesses/no-stamp-restart.in"
    summary_has ".suspects[0] | .line == $line - 1 and (.replacement | test(\"^,? ?water->stamp = 0\"))"
    offers_hold
}

@test "a missing term and a wrong variable are each mended on their own line" {
    adder_with 's/ + onto_fish;/;/'
    summary_has '.suspects[0] | .line == 14 and .replacement == "+ onto_fish"'
    adder_with 's/+= leg/+= meal/'
    summary_has '.suspects[0] | .line == 9 and .column == 20 and .replacement == "leg"'
}

@test "a change that switches code off points into that code, in C++ too" {
    cc -fPIC -O2 -Dshark_solve=right -I"$ROOT/core" -c "$FAULTS/layered.c" -o right.o
    cat >core.cpp <<'CORE'
#include "shark.h"
#include <cstring>
extern "C" int right(const shark_board *, shark_trace *);
int shark_solve(const shark_board *board, shark_trace *trace) {
    int total = right(board, trace);
    if (board->side == 3)
        return std::strlen("no change mends this");
    return total;
}
CORE
    run -1 "$SHARK" locate --core core.cpp --cflags right.o --time 10m --out out "$EXAMPLES"
    summary_has 'any(.suspects[]; .line == 6 and (.reason | test("stops the code at core.cpp:7")))'
    summary_has 'any(.suspects[]; .line == 7 and (.reason | test("stops this from running")))'
}

@test "a change that reads past an array is never offered" {
    cc -fPIC -O2 -Dshark_solve=right -I"$ROOT/core" -c "$FAULTS/layered.c" -o right.o
    cat >core.c <<'CORE'
#include "shark.h"
int right(const shark_board *, shark_trace *);
struct { int extra[2], zero; } table = {{1, 1}};
int shark_solve(const shark_board *board, shark_trace *trace) {
    int which = 1;
    return right(board, trace) + table.extra[which] * (board->side == 3);
}
CORE
    run -1 "$SHARK" locate --core core.c --cflags right.o --time 10m --out out "$EXAMPLES"
    summary_has '.suspects != [] and all(.suspects[]; .line != 5 or .change == null)'
}

@test "boards that pass are exit 0, and with no evidence nothing is listed" {
    run -0 "$SHARK" locate --out out "$EXAMPLES/detour.in"
    printf '#include "shark.h"\nint shark_solve(const shark_board *b, shark_trace *t) { return b == (void *)t; }\n' >core.c
    run -1 "$SHARK" locate --core core.c --out out "$EXAMPLES/detour.in"
    summary_has '.suspects == []'
}
