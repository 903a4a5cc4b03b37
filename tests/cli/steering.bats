#!/usr/bin/env bats
# The engines and the search each build on what the other keeps.
load helpers

TOOLS=$BUILD/libexec/sharkfuzz

@test "ten nested branches, each on one cell, are passed under either engine" {
    for engine in libfuzzer afl; do
        run -1 faulty nested-branches fuzz --engine $engine --jobs 1 --seed 1 --runs 400000 --out $engine
        summary_has '.findings[0].reproduced' $engine
    done
}

@test "libFuzzer keeps boards from the mutator and from the crossover" {
    run -0 "$TOOLS/libfuzzer-address" -seed=1 -runs=20000 -verbosity=2 empty "$EXAMPLES"
    grep -qE 'NEW .* MS: 1 Custom-$' <<<"$output"
    grep -qE 'NEW .* MS: 1 CustomCrossOver-$' <<<"$output"
}

@test "AFL++ goes through its queue, and keeps boards from the mutator and from its own stages" {
    # From one tiny seed, there is something left for its own stages to find.
    mkdir seeds && echo '2 9 1 0 0' >seeds/tiny
    run -0 env -u ASAN_OPTIONS -u UBSAN_OPTIONS AFL_NO_UI=1 AFL_NO_AFFINITY=1 AFL_SKIP_CPUFREQ=1 \
        AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1 AFL_CUSTOM_MUTATOR_LIBRARY="$TOOLS/afl-mutator.so" \
        afl-fuzz -s 1 -E 60000 -t 10000 -i seeds -o out -- "$TOOLS/afl-address"
    (($(grep -o 'Fuzzing test case #[0-9]*' <<<"$output" | sort -u | wc -l) >= 4))
    compgen -G 'out/default/queue/*op:afl-mutator*'
    compgen -G 'out/default/queue/*op:havoc*' || compgen -G 'out/default/queue/*op:splice*'
}

# No edge and no feature of a game tells a count of 50 from one of 33.
@test "the engine keeps the boards that the search has climbed to" {
    core_with 'static volatile char tally[90];' 'int threes = 0;
        for (int i = 0; trace && i < trace->count; i++) threes += trace->meals[i].distance == 3;
        tally[threes < 89 ? threes : 89] = 1;
        if (getenv("ENOUGH") && threes >= 70) abort();'
    run -0 "$SHARK" fuzz --core core.c --engine libfuzzer --jobs 1 --seed 1 --runs 200000 --corpus "$EXAMPLES" --out out
    summary_has 'any(.limits[]; .what == "tally[]" and .reached > 75)'
    ENOUGH=1 run -1 "$SHARK" repro --core core.c out/corpus
}

@test "a ring that is overrun is pressed until an answer shows it" {
    sed 's/RING_SLOTS = 512/RING_SLOTS = 78/; /^_Static_assert/d' "$ROOT/core/solve.c" >core.c
    for seed in 1 2; do
        is_found '.kind == "mismatch"' --engine libfuzzer --seed $seed --runs 1500000
    done
}

@test "an overrun that spoils nothing opens the summary" {
    core_with 'static volatile unsigned char steps[200], last;' 'unsigned head = 0, tail = 0;
        for (int left = trace && trace->count ? trace->meals[0].distance : 0; left > 0; left--) steps[tail++ % 200] = 1;
        while (head != tail) last = steps[head++ % 200];'
    "$SHARK" fuzz --core core.c "${BRIEF[@]}" --engine libfuzzer --out out >printed
    grep -m 1 . printed | grep -E 'core.c:[0-9]+, steps\[\] \(ring\) went past its limit: it reached 2[0-9]+ of 200'
    head -n 5 out/summary.md | grep -F 'went past its limit'
}

@test "a list that is updated in place is no ring, and a right core's summary raises no alarm" {
    run -0 "$SHARK" fuzz --core "$SLIPS/astar.c" "${BRIEF[@]}" --runs 30000 --engine libfuzzer --out out
    never_says "past its limit"
    never_says "rows[] (ring)"
}
