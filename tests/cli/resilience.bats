#!/usr/bin/env bats
# Signals, shards, full disks and read-only folders.
load helpers

has_boards() {
    (($(find "$1" -type f 2>/dev/null | wc -l) > $2))
}

# Starts a campaign under AFL++ in the background, and waits until it is finding things.
start_campaign() {
    env --default-signal=INT "$SHARK" fuzz --engine afl "${THOROUGH[@]}" --corpus empty "$@" >log 2>&1 3>&- &
    campaign=$!
    eventually has_boards "$2/engine-state" 80
    afl=$(pgrep -P "$(pgrep -d , -P "$campaign")" afl-fuzz)
}

afl_left_no_shared_memory() {
    awk -v creator="$afl" '$5 == creator { exit 1 }' /proc/sysvipc/shm
}

@test "the check for processes that are left sees one of any name" {
    cp "$(command -v sleep)" 3fa91c02be77
    ./3fa91c02be77 600 3>&- &
    left=$!
    eventually grep -qx 3fa91c02be77 /proc/$left/comm
    run ! nothing_is_running
    kill $left
    eventually nothing_is_running
}

@test "Ctrl-C and SIGTERM keep the results and leave nothing behind" {
    for signal in INT TERM; do
        start_campaign --out $signal
        kill -$signal "$campaign"
        status=0
        wait "$campaign" || status=$?
        ((status == 130))
        summary_has '.result == "interrupted" and .executions > 0 and .corpus > 50' $signal
        nothing_is_running
        afl_left_no_shared_memory
    done
}

@test "an engine that is killed is exit 2, and its orphans and memory go too" {
    start_campaign --out out
    run -2 "$SHARK" fuzz --out out
    says "another campaign is running"
    run -2 "$SHARK" locate --out out "$EXAMPLES"
    says "another campaign is running"
    kill -KILL "$afl"
    status=0
    wait "$campaign" || status=$?
    ((status == 2))
    nothing_is_running
    afl_left_no_shared_memory
}

# is_signalled_in_a_call ENGINE SIGNAL target|engine
is_signalled_in_a_call() {
    rm -rf out "slow down" "in a call"
    "$SHARK" fuzz --core core.c --engine "$1" "${THOROUGH[@]}" --timeout 100 --corpus empty --out out >log 2>&1 3>&- &
    campaign=$!
    eventually has_boards out/engine-state 20
    touch "slow down"
    eventually test -L "in a call"
    victim=$(readlink "in a call")
    [[ $3 == target ]] || victim=$(pgrep -P "$(pgrep -d , -P "$campaign")" afl-fuzz)
    kill "-$2" "$victim"
    status=0
    wait "$campaign" || status=$?
    cat log
    ((status == 2))
    summary_has '.findings == []'
}

@test "a signal from outside is exit 2, and no crash of the core that was running" {
    core_that waits_in_a_call
    is_signalled_in_a_call libfuzzer HUP target
    is_signalled_in_a_call afl HUP engine
    is_signalled_in_a_call afl HUP target
    is_signalled_in_a_call afl KILL target
}

@test "shards, one of them killed, merge in any order with no record lost" {
    run -0 "$SHARK" fuzz --engine libfuzzer --runs 9000 --seed 1 --corpus empty --out a
    run -0 "$SHARK" fuzz --engine afl --runs 3000 --seed 2 --corpus empty --out b
    start_campaign --out c --seed 3
    kill -KILL "$campaign"
    eventually nothing_is_running
    afl_left_no_shared_memory
    [[ ! -e c/summary.json ]]

    "$SHARK" corpus merge --corpus forward a b c
    "$SHARK" corpus merge --corpus backward c b a
    diff -r forward backward
    for shard in b c a; do
        "$SHARK" corpus merge --corpus in-turn $shard
    done
    mkdir all
    mv a b c all
    for merged in forward in-turn; do
        "$SHARK" repro $merged
        diff <("$SHARK" corpus stats --corpus $merged | tail -n +2) <("$SHARK" corpus stats --corpus all | tail -n +2)
        run -0 "$SHARK" corpus merge --corpus $merged all
        says "Added 0 of"
    done
    run -0 "$SHARK" fuzz "${BRIEF[@]}" --corpus empty --out all/c
}

# shellcheck disable=SC2016 # the inner shell expands these
@test "a full disk is a clear error, and leaves whole boards only" {
    on_disk size=100k '"$SHARK" corpus merge --corpus disk "$ROOT/corpus"; status=$?; cp -r disk left; exit $status'
    ((status == 2))
    says "No space left on device"
    "$SHARK" repro left
    [[ -z $(find left -name '.*') ]]

    on_disk size=600k '"$SHARK" fuzz --corpus empty --jobs 1 --runs 50000 --out disk; status=$?; cp -r disk/corpus rest; exit $status'
    ((status == 2))
    says "No space left on device"
    "$SHARK" repro rest
    nothing_is_running
}

# shellcheck disable=SC2016
@test "a read-only folder is a clear error" {
    for command in 'fuzz --out disk' 'corpus add --corpus disk "$ROOT/corpus"'; do
        on_disk ro "\"\$SHARK\" $command"
        ((status == 2))
        says "Read-only file system"
    done
}

@test "a limit that was inherited accuses nobody" {
    export SHARK ROOT
    # shellcheck disable=SC2016
    for case in 'ulimit -f 1; "$SHARK" fuzz --time 1 --out out' 'ulimit -v 4000000; "$SHARK" fuzz --out out' \
        'ulimit -t 2; "$SHARK" fuzz --time 60 --out out'; do
        run -2 bash -c "$case"
    done
}

@test "Ctrl-C during triage keeps a crash a crash" {
    core_that aborts_slowly
    env --default-signal=INT "$SHARK" fuzz --core core.c --engine libfuzzer --corpus empty --out out >log 2>&1 3>&- &
    campaign=$!
    eventually grep -q confirming log
    kill -INT $campaign
    status=0
    wait $campaign || status=$?
    ((status == 1))
    summary_has '[.findings[].kind] == ["crash"]'
}
