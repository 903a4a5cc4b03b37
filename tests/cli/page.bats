#!/usr/bin/env bats
# What a reviewer reads: the top of summary.md, and the annotations.
load helpers

# Leaves the first five lines of the page in $output.
page_of() {
    GITHUB_ACTIONS=true GITHUB_WORKSPACE=$PWD "$SHARK" fuzz "${BRIEF[@]}" --engine libfuzzer --out out "$@" >log || true
    run head -n 5 out/summary.md
}

line_with() {
    grep -nF -m 1 -- "$1" core.c | cut -d : -f 1
}

@test "a clean run, a crash and an error each say what to do next" {
    page_of --corpus empty
    says "**Next:** nothing needs fixing."
    core_with 'if (board->side == 3) abort();'
    page_of --core core.c --corpus empty
    says "**crash:** "
    says "at \`core.c:$(line_with abort)\`"
    says "repro --core core.c out/findings/crash-"
    echo 'no C' >core.c
    page_of --core core.c
    says "**Next:** remove what stopped it"
}

@test "a mismatch with no overrun is an annotation on shark_solve, and its report precedes the figures" {
    core_with '' 'total += board->side == 3;'
    page_of --core core.c
    says "**mismatch:** "
    grep -F "::error file=core.c,line=$(line_with 'int shark_solve')," log
    [[ $(grep '^### ' out/summary.md | cut -c 5-12 | xargs) == "mismatch The run" ]]
}

@test "a ring that overflows on the failing board is the lead, and has the annotation" {
    sed 's/RING_SLOTS = 512/RING_SLOTS = 40/; /^_Static_assert/d' "$ROOT/core/solve.c" >core.c
    page_of --core core.c
    says "At \`core.c:$(line_with 'tail++')\`, slots\\[\\] (ring) went past its limit on this board"
    grep -F "::error file=core.c,line=$(line_with 'tail++')," log
    summary_has '.findings[0].overrun | test("reached [4-7][0-9] of 40")'
}

@test "so is a stack that is one too short, and a byte that keeps a loop going" {
    core_with_slip stack-64
    run -1 --separate-stderr "$SHARK" shrink --core core.c "$SLIPS/witnesses/stack-64.in"
    echo "$output" >shrunk.in
    run -1 "$SHARK" repro --core core.c shrunk.in
    says "stack[] went past its limit on this board"
    core_with 'for (volatile uint8_t cell = 0; cell < board->side * board->side; cell++) {}'
    run -1 "$SHARK" repro --core core.c --timeout 0.1 shrunk.in
    says "cell (uint8_t) went past its limit on this board"
}

@test "a pointer just past its array, and a hash that is cut to a byte, are no lead" {
    core_with 'static volatile uint8_t hash; static char cells[400], *volatile end;
        end = &cells[board->side * board->side]; hash = hash * 31 + 3000;' 'total += board->side == 20;'
    run -1 "$SHARK" repro --core core.c "$SLIPS/witnesses/stack-64.in"
    never_says "past its limit"
}

@test "a path stays text in the lead" {
    core_with 'if (board->side == 3) abort();'
    # shellcheck disable=SC2016 # the backticks are text
    name='`<b>*x*`.c'
    mv core.c "$name"
    page_of --core "$name" --corpus empty
    says "at \`\` $name:"
}
