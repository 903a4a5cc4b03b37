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
    local project=${PROJECT:-$CHECKOUT}
    ACT_DISABLE_VERSION_CHECK=1 act -C "$project" -W "$project/.github/workflows/$1.yml" -j "$2" \
        -P ubuntu-24.04=-self-hosted --container-daemon-socket - --no-cache-server \
        --action-offline-mode --action-cache-path "$PWD/act" --no-skip-checkout "${stand_ins[@]}" \
        --env CHECKOUT="$project" --env STORE="$PWD/store" --var FUZZ_SECONDS=2 "${@:3}"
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
    summary_has '.result == "clean"' store/sharkfuzz-campaign-????????

    run -0 run_job nightly shard --matrix shard:2
    shard=$(echo store/sharkfuzz-shard-????????)
    kept=$(jq .replayed "$shard/summary.json")
    run -0 run_job nightly merge --matrix shard:2 --matrix shard:3
    summary_has ".result == \"clean\" and .sanitizer == \"memory\" and .replayed > $kept" "$shard"
    jq -es 'any(.engines.afl.executions > 0)' store/sharkfuzz-shard-*/summary.json
    run -0 "$SHARK" repro store/corpus-generated
}

# Makes a project that uses the action as the docs say, with the checkout as its submodule. Its core
# is wrong on the boards that have a file in ./unlucky, which no search can see into.
start_project() {
    export PROJECT=$PWD/project
    mkdir -p project/.github/workflows project/boards unlucky
    git -C project init -q
    git -C project -c user.name=test -c user.email=test@sharkfuzz.invalid commit -qm start --allow-empty
    ln -s "$CHECKOUT" project/sharkfuzz
    core_with 'unsigned hash = 0; char path[999];
        for (int i = 0; i < board->side * board->side; i++) hash = hash * 31 + board->cells[i];
        snprintf(path, sizeof path, "%s/%u", FOLDER, hash);' 'total += access(path, F_OK) == 0;'
    mv core.c "project/my \$(core).c"
    cat >project/.github/workflows/own.yml <<WORKFLOW
on: push
jobs:
  fuzz:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: ./sharkfuzz
        with:
          core: my \$(core).c
          cflags: -DFOLDER='"$PWD/unlucky"'
          corpus: boards
          options: --engine libfuzzer --jobs 1 --runs 2000 --seed \${{ vars.SEED }}
WORKFLOW
}

# Makes the core wrong on one board that seed 1 comes to, and seed 2 does not.
plant_rare_bug() {
    local seed board cell hash=0
    for seed in 1 2; do
        "$SHARK" fuzz --core project/my*.c --cflags "-DFOLDER='\"$PWD/unlucky\"'" --engine libfuzzer \
            --jobs 1 --runs 2000 --seed $seed --out seed-$seed
    done
    board=$(comm -23 <(ls seed-1/corpus) <(ls seed-2/corpus) | tail -n 1)
    for cell in $(tail -n +2 "seed-1/corpus/$board"); do
        hash=$(((hash * 31 + cell) % 2 ** 32))
    done
    touch "unlucky/$hash"
}

@test "the action: red, red again with a seed that misses the bug, and green after the fix" {
    skip_without_act
    start_project
    plant_rare_bug
    run -0 run_job own fuzz --var SEED=2
    rm -r store

    run -1 run_job own fuzz --var SEED=1
    artifact=$(echo store/sharkfuzz-fuzz-????????)
    summary_has '[.findings[] | .found_by, .command[:15]] == ["libFuzzer", "sharkfuzz repro"]' "$artifact"
    [[ -e $artifact/finds.svg && -d $artifact/records && -d $artifact/logs ]]
    run -1 run_job own fuzz --var SEED=2
    summary_has '[.findings[].found_by] == ["an earlier run"]' "$artifact"

    sed -i '/access(/d' project/my*.c
    run -0 run_job own fuzz --var SEED=2
    summary_has '.fixed_findings | length == 1' "$artifact"
    says "sharkfuzz corpus add --corpus boards sharkfuzz-out/findings/mismatch-"
}

@test "the action: state that is damaged, or that does not arrive, is an error each time" {
    skip_without_act
    start_project
    run -0 run_job own fuzz --var SEED=1
    cache=$(echo store/*.tar)
    printf damage | dd of="$cache" bs=1 seek=4000 conv=notrunc
    run -1 run_job own fuzz --var SEED=1
    says "state cannot be read"
    : >"$cache"
    run -1 run_job own fuzz --var SEED=1
    says "state cannot be read"
    [[ $(echo store/*.tar) == "$cache" ]]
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
    run -1 "$SHARK" repro --core core.c store/sharkfuzz-campaign-????????/findings

    run -1 run_job nightly merge --matrix shard:3
    summary_has '.result == "finding"' store/sharkfuzz-shard-????????
    [[ $output =~ Failure\ -\ Main\ build/sharkfuzz\ corpus\ merge ]]
}
