# Shared by the bats files. Each test runs in an empty folder of its own.
# shellcheck disable=SC2034,SC2154 # the tests use these; bats sets $output
bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd -P)
BUILD=${BUILD:-$ROOT/build}
SHARK=${SHARK:-$BUILD/sharkfuzz}
FAULTS=$ROOT/tests/faults
SLIPS=$ROOT/tests/slips
EXAMPLES=$ROOT/corpus/examples

# A campaign that counts inputs: one that is soon over, and one that ends at its finding.
BRIEF=(--jobs 1 --seed 1 --runs 2000)
THOROUGH=(--jobs 1 --seed 1 --runs 5000000)

setup() {
    unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY NO_COLOR
    export TMPDIR=$BATS_TEST_TMPDIR/tmp XDG_CACHE_HOME=$BUILD/test-cache
    # A report on the program itself must not pass for a finding.
    export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99
    mkdir -p "$BATS_TEST_TMPDIR"/work/empty "$TMPDIR"
    cd "$BATS_TEST_TMPDIR/work" || return
}

# faulty NAME COMMAND ARGUMENTS... runs the program on a planted fault.
faulty() {
    local solver macro=${1^^}
    solver=$(awk -v name="$1" '$1 == name { print $2 }' "$FAULTS/catalogue.tsv")
    "$SHARK" "$2" --core "$FAULTS/$solver.c" --cflags "-DFAULT=${macro//-/_}" "${@:3}"
}

# Writes core.c: a right solver, with code that runs before it and code that runs after.
core_with() {
    {
        printf '#include <%s.h>\n' assert stdio stdlib string time unistd
        printf '#define shark_solve right\n#include "%s"\n#undef shark_solve\n' "$FAULTS/layered.c"
        printf 'int shark_solve(const shark_board *board, shark_trace *trace) {\n    %s\n' "$1"
        printf '    int total = right(board, trace);\n    %s\n    return total;\n}\n' "${2-}"
    } >core.c
}

# Writes core.c: the core that takes its fault from the environment, and so is built only once.
core_that() {
    export FAULT=$1
    echo "#include \"$FAULTS/misbehaving.c\"" >core.c
}

# Writes core.c: one of the optimized cores, with a slip of their catalogue. Sets $line to its line.
core_with_slip() {
    local solver right wrong text
    IFS=$'\t' read -r _ solver _ _ right wrong < <(grep "^$1"$'\t' "$SLIPS/catalogue.tsv")
    line=$(grep -nF -m 1 -- "$right" "$SLIPS/$solver.c" | cut -d : -f 1)
    text=$(<"$SLIPS/$solver.c")
    printf '%s\n' "${text/"$right"/"$wrong"}" >core.c
}

has_judge() {
    "$SHARK" --help | grep -q '^  hunt'
}

never_says() {
    [[ $output != *"$1"* ]] || {
        echo "did not expect to see: $1"
        return 1
    }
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

# Every process that sharkfuzz starts has this test's TMPDIR in its environment, whatever its name.
# The test's own shells set it after they started, so /proc does not show it for them.
nothing_is_running() {
    ! env -u TMPDIR grep -qszxF "TMPDIR=$TMPDIR" /proc/[0-9]*/environ
}

# Runs a shell command with a file system of its own at ./disk, mounted with the given options.
on_disk() {
    unshare -rm true 2>/dev/null || skip "this machine allows no private mounts"
    mkdir -p disk
    SHARK=$SHARK ROOT=$ROOT run unshare -rm bash -c "mount -t tmpfs -o $1 none disk && $2"
}

# A short campaign on core.c from the examples, which must be clean.
core_is_cleared() {
    run -0 "$SHARK" fuzz --core core.c "${BRIEF[@]}" --corpus "$EXAMPLES" --out out "$@"
}

# is_found JQ_TEST_OF_THE_FINDING OPTIONS... A campaign on core.c, whose printed command fails too.
is_found() {
    rm -rf out
    run -1 "$SHARK" fuzz --core core.c "${THOROUGH[@]}" --out out "${@:2}"
    summary_has "[.findings[] | $1] == [true]"
    local report=$output
    rerun_printed "Reproduce it:"
    output=$report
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

# is_caught KIND LARGEST_SIDE HUNT_ARGUMENTS...
is_caught() {
    local kind=$1 side=$2
    shift 2
    run -1 "$SHARK" hunt --seed 1 --jobs 1 --runs 5000000 --out out "$@"
    summary_has "[.findings[] | .kind == \"$kind\" and .side <= $side and .reproduced] == [true]"
}
