#!/usr/bin/env bats
load helpers

record() {
    "$SHARK" corpus stats | awk -v name="$1" '$1 == name { print $2 }'
}

@test "the committed corpus is canonical, small enough, and holds the records" {
    mapfile -t boards < <(find "$ROOT/corpus" -name '*.in')
    ((${#boards[@]} < 1000))
    [[ $(find "$ROOT/corpus" -name '*.out' | wc -l) == "${#boards[@]}" ]]
    run -1 grep -vE '^([0-9]+|[0-69]( [0-69])+)$' "${boards[@]}"
    (($(record leg) >= 244 && $(record layer) >= 68 && $(record total) >= 1300))
    [[ $("$SHARK" corpus stats | grep -c ' optimal$') == 16 ]]
}

@test "add is idempotent, writes the answer, and never takes another board's name" {
    mkdir other
    printf 'title\r\n2\r\n9,0\r\n0,1\r\n' >"My Case!.txt"
    echo '2 9 1 0 0' >"other/my case.in"
    run -0 "$SHARK" corpus add --corpus kept "My Case!.txt"
    [[ $(cat kept/regressions/my-case.in) == $'2\n9 0\n0 1' && $(cat kept/regressions/my-case.out) == 2 ]]
    run -0 "$SHARK" corpus add --corpus kept "My Case!.txt" other other
    says "Already in the corpus: kept/regressions/my-case.in"
    [[ $(find kept -type f | wc -l) == 4 && $(cat kept/regressions/my-case.out) == 2 ]]
}

@test "add writes nothing if one file is bad" {
    echo '2 9 9 0 0' >bad.in
    run -2 "$SHARK" corpus add --corpus empty "$EXAMPLES/detour.in" bad.in
    [[ -z $(find empty -type f) ]]
}

@test "a kept finding is red with the fault and green without" {
    run -1 faulty tie-last fuzz --corpus "$EXAMPLES" --out out
    run -0 faulty tie-last corpus add --corpus kept out/findings/*.in
    run -1 faulty tie-last repro kept
    run -0 "$SHARK" repro kept
}

@test "merge adds only what is new, and keeps every record" {
    run -0 "$SHARK" corpus merge --corpus kept "$ROOT/corpus"
    diff <("$SHARK" corpus stats --corpus kept | tail -n +2) <("$SHARK" corpus stats | tail -n +2)
    run -0 "$SHARK" corpus merge --corpus kept "$ROOT/corpus"
    says "Added 0 of"
    run -0 "$SHARK" corpus prune --corpus kept
    says "Removed 0 of"
}

@test "merge adds nothing that prune removes, and the same input twice changes no file" {
    cp -r "$ROOT/corpus" kept
    run -0 "$SHARK" fuzz --jobs 1 --seed 1 --runs 30000 --engine libfuzzer --corpus kept --out out
    mkdir few
    cp -r "$EXAMPLES" few
    for corpus in kept few; do
        before=$(find $corpus -type f | sort)
        run -0 "$SHARK" corpus merge --corpus $corpus out
        added=$(comm -13 <(echo "$before") <(find $corpus -type f | sort))
        [[ $corpus == few ]] || (($(grep -c . <<<"$added") <= 4))
        run -0 "$SHARK" corpus prune --corpus $corpus
        xargs -r ls <<<"$added"
        run -0 "$SHARK" corpus merge --corpus $corpus out
        says "Added 0 of"
        run -0 "$SHARK" corpus prune --corpus $corpus
        says "Removed 0 of"
    done
}

@test "refresh writes the answers that are wrong, damaged or missing, and no others" {
    cp -r "$EXAMPLES" kept
    mkdir kept/other elsewhere
    echo 5 >kept/detour.out
    printf '<<<<<<< ours\n1\n' >kept/no-fish.out
    rm kept/tie-goes-to-the-left.out
    echo '2 9 1 0 0' | tee kept/other/input{1,2}.txt >kept/other/linked.in
    printf '1\r\n' >kept/other/output1.txt
    echo 7 | tee kept/other/output2.txt >elsewhere/theirs
    ln -s ../../elsewhere/theirs kept/other/linked.out
    run -0 "$SHARK" corpus refresh --corpus kept
    says "kept/detour.out: was 5, now $(cat "$EXAMPLES/detour.out")"
    says "Changed 4 of"
    diff -r --exclude=other kept "$EXAMPLES"
    [[ $(cat kept/other/output{1,2}.txt elsewhere/theirs) == $'1\r\n1\n7' ]]
    run -0 "$SHARK" corpus refresh --corpus kept
    says "Changed 0 of"
    run -2 "$SHARK" corpus refresh --corpus empty
}

@test "merge copies none of the boards that we ship into a project's own corpus" {
    run -0 "$SHARK" fuzz "${BRIEF[@]}" --engine libfuzzer --out out
    run -0 "$SHARK" corpus merge --corpus kept out
    shipped=$(md5sum "$ROOT"/corpus/*/*.in | cut -c 1-32)
    run -1 grep -F "$shipped" <(find kept -name '*.in' -exec md5sum {} +)
}

@test "merge reads an engine's own folder" {
    mkdir -p afl/default/queue
    echo 'not a board' | tee afl/default/fuzzer_{setup,stats} >afl/default/queue/id:000000,orig:seed.in
    run -0 "$SHARK" corpus merge --corpus kept afl
    says "decoded 1 raw artifact"
    run -0 "$SHARK" repro kept
}

@test "merge and prune report a failing board, and do not drop it in silence" {
    run -1 faulty tie-last corpus merge --corpus kept "$EXAMPLES/tie-goes-to-the-left.in"
    says "TIE_LAST' $EXAMPLES/tie-goes-to-the-left.in"
    cp "$EXAMPLES"/tie-goes-to-the-left.* kept/generated
    run -1 faulty tie-last corpus prune --corpus kept
    [[ -e kept/generated/tie-goes-to-the-left.in ]]
}

@test "prune touches generated/ alone" {
    mkdir kept
    for folder in examples regressions generated; do
        cp -r "$EXAMPLES" kept/$folder
    done
    run -0 "$SHARK" corpus prune --corpus kept/
    diff -r kept/examples "$EXAMPLES"
    diff -r kept/regressions "$EXAMPLES"
    [[ -z $(ls kept/generated) ]]
}

@test "prune removes no board that a link leads to, and lets no link stand in for one" {
    mkdir -p kept/regressions elsewhere
    cp -r "$EXAMPLES" kept/generated
    ln -s generated kept/latest
    run -0 "$SHARK" corpus prune --corpus kept
    diff -r kept/generated "$EXAMPLES"

    rm kept/latest
    cp "$EXAMPLES"/* elsewhere
    ln -s ../elsewhere kept/borrowed
    ln -s ../generated/no-fish.in kept/regressions/linked.in
    run -0 "$SHARK" corpus prune --corpus kept
    rm -r elsewhere kept/borrowed
    [[ -e kept/regressions/linked.in ]]
    diff <("$SHARK" corpus stats --corpus kept | tail -n +2) <("$SHARK" corpus stats --corpus "$EXAMPLES" | tail -n +2)
}

@test "a wrong stored answer is neither pruned nor merged in silence" {
    mkdir -p kept/generated
    cp -r "$EXAMPLES" kept/examples
    cp "$EXAMPLES/detour.in" kept/generated
    echo 5 >kept/generated/detour.out
    run -1 "$SHARK" corpus prune --corpus kept
    [[ -e kept/generated/detour.in ]]
    run -1 "$SHARK" corpus merge --corpus other kept/generated
    says "stale-answer"
}
