#!/usr/bin/env bats
# A fresh checkout, right and then spoiled in place: its scripts, its program, and its workflows' own
# jobs. Those run under act, with tests/actions/ in place of GitHub's actions.
load helpers

setup_file() {
    export CHECKOUT=$BATS_FILE_TMPDIR/checkout
    mkdir "$CHECKOUT"
    tar -C "$ROOT" -c --exclude=./build --exclude=./.git . | tar -C "$CHECKOUT" -x
    git -C "$CHECKOUT" init -q
    git -C "$CHECKOUT" -c user.name=test -c user.email=test@sharkfuzz.invalid commit -qm start --allow-empty
}

# Each test asks for itself, since Debian 12's bats takes a skip in setup_file for a failure.
skip_without_act() {
    command -v act >/dev/null || skip "act is not installed"
}

# run_job WORKFLOW JOB OPTIONS...
run_job() {
    local action stand_ins=()
    for action in checkout@v6 upload-artifact@v7 download-artifact@v8 cache@v5; do
        stand_ins+=(--local-repository "actions/$action=$ROOT/tests/actions/${action%@*}")
    done
    mkdir -p store
    ACT_DISABLE_VERSION_CHECK=1 act -C "$CHECKOUT" -W "$CHECKOUT/.github/workflows/$1.yml" -j "$2" \
        -P ubuntu-24.04=-self-hosted --container-daemon-socket - --no-cache-server \
        --action-offline-mode --action-cache-path "$PWD/act" --no-skip-checkout "${stand_ins[@]}" \
        --env CHECKOUT="$CHECKOUT" --env STORE="$PWD/store" --var FUZZ_SECONDS=2 "${@:3}"
}

@test "scripts/fuzz is clean on core/solve.c, under both engines" {
    cd "$CHECKOUT"
    run -0 scripts/fuzz "${BRIEF[@]}" --out build/clean
    summary_has '.core == ["core/solve.c"] and all(.engines[]; .executions > 0)' build/clean
}

@test "with no rebuild, a spoiled core/solve.c is red, and its own command is green after the fix" {
    cd "$CHECKOUT"
    [[ -e build/sharkfuzz ]] || scripts/build
    sed -i.right 's/return total;/return total + (total > 4);/' core/solve.c
    run -1 build/sharkfuzz fuzz "${BRIEF[@]}" --out build/spoiled
    summary_has '[.findings[] | .kind == "mismatch" and .side <= 3] == [true]' build/spoiled
    again=$(jq -r '.findings[0].command' build/spoiled/summary.json)
    run -1 bash -c "$again"
    mv core/solve.c.right core/solve.c
    run -0 bash -c "$again"
}

@test "a right core: the campaign is green, the shards resume, and they merge" {
    skip_without_act
    run -0 run_job change campaign
    summary_has '.result == "clean"' store/campaign

    run -0 run_job nightly shard --matrix shard:2
    kept=$(jq .replayed store/shard-2/summary.json)
    run -0 run_job nightly merge --matrix shard:2 --matrix shard:3
    summary_has ".result == \"clean\" and .sanitizer == \"memory\" and .replayed > $kept" store/shard-2
    summary_has '.engines.afl.executions > 0' store/shard-3
    run -0 "$SHARK" repro store/corpus-generated
}

spoil_the_core() {
    core_with 'if (board->side > 2) { volatile int *volatile nowhere = 0; *nowhere = 1; }'
    cmp -s core.c "$CHECKOUT/core/solve.c" || cp core.c "$CHECKOUT/core/solve.c"
}

@test "scripts/fuzz is red on a spoiled core/solve.c, with a shrunk finding" {
    spoil_the_core
    run -1 "$CHECKOUT/scripts/fuzz" "${BRIEF[@]}" --out out
    summary_has '[.findings[] | .kind == "crash" and .side == 3 and .expected == 0] == [true]'
}

@test "a wrong core: each job is red, and uploads its finding" {
    skip_without_act
    spoil_the_core
    run -1 run_job change campaign
    [[ $output =~ ::error\ file=[^,]*core/solve.c,line=11 ]]
    run -1 "$SHARK" repro --core core.c store/campaign/findings

    run -1 run_job nightly merge --matrix shard:3
    summary_has '.result == "finding"' store/shard-3
    [[ $output =~ Failure\ -\ Main\ build/sharkfuzz\ corpus\ merge ]]
}
