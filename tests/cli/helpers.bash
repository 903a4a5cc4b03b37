# Shared by the bats files. Each test runs in an empty folder of its own.
# shellcheck disable=SC2034,SC2154 # the tests use these; bats sets $output
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd -P)
BUILD=${BUILD:-$ROOT/build}
SHARK=$BUILD/sharkfuzz
EXAMPLES=$ROOT/corpus/examples

setup() {
    unset GITHUB_STEP_SUMMARY NO_COLOR
    export TMPDIR=$BATS_TEST_TMPDIR/tmp
    mkdir -p "$BATS_TEST_TMPDIR"/work/empty "$TMPDIR"
    cd "$BATS_TEST_TMPDIR/work" || return
}

# The program, built around a planted fault.
faulty() {
    local name=$1
    shift
    "$BUILD/faults/$name/sharkfuzz" "$@"
}

# The program, built around the real core with a line added at the top of shark_solve.
program_with() {
    local file=$BUILD/test-core.c
    {
        printf '#include <%s.h>\n' stdlib string
        sed "/^int shark_solve/r /dev/stdin" "$ROOT/core/solve.c" <<<"$1"
    } >"$file"
    "$ROOT/scripts/build" --core "$file" 2>/dev/null
}

says() {
    [[ $output == *"$1"* ]] || {
        echo "expected to see: $1"
        return 1
    }
}

shows_a_wrong_total() {
    grep -o 'Totals: reference.*' <<<"$output" | grep -qvE 'reference ([0-9]+), core \1$'
}

summary_has() {
    jq -e "$1" "${2:-out}/summary.json"
}

# Runs the command that the last report printed under a heading, and expects a finding.
rerun_printed() {
    local command
    command=$(grep -A 1 -m 1 -F "${1:-Reproduce it:}" <<<"$output" | tail -n 1)
    run -1 bash -c "$command"
}

# Retries a command for up to a minute.
eventually() {
    for _ in $(seq 600); do
        "$@" && return
        sleep 0.1
    done
    return 1
}

# Every process of this test has its TMPDIR in its environment.
nothing_is_running() {
    local process
    for process in $(pgrep 'sharkfuzz|afl-|libfuzzer|probe-|solution|python|java|sleep'); do
        if grep -qaF "TMPDIR=$TMPDIR" "/proc/$process/environ" 2>/dev/null; then
            return 1
        fi
    done
}

# Copies a right solution to a new name, with sed expressions that must each change it.
solution_as() {
    local name=$2 expression before
    cp "$ROOT/tests/solutions/$1" "$name"
    shift 2
    for expression in "$@"; do
        before=$(cat "$name")
        sed -i "$expression" "$name"
        [[ $before != "$(cat "$name")" ]]
    done
}
