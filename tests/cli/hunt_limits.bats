#!/usr/bin/env bats
# Programs that misbehave.
load helpers

# earns VERDICT FILE CODE [OPTIONS...]
earns() {
    local verdict=$1 file=$2
    printf '%s\n' "$3" >"$file"
    shift 3
    run -1 "$SHARK" hunt --runs 100000 --corpus "${CORPUS:-$EXAMPLES}" --out out "$@" "$file"
    summary_has "[.findings[].kind] == [\"$verdict\"]"
    nothing_is_running
    [[ -z $(ls "$TMPDIR") ]]
}

@test "a flood of output" {
    earns output-flood flood.c 'int puts(const char *); int main(void) { for (;;) puts("yes yes yes yes yes"); }'
    earns output-flood flood.py 'while True: print("y" * 9999)'
}

@test "a memory hog" {
    earns out-of-memory hog.py $'kept = []\nwhile True: kept.append(b"x" * 10**7)'
}

@test "a sleeper, and all that it started" {
    earns too-slow sleeper.py $'import os, time\nos.system("sleep 600 & setsid sleep 600 &")\ntime.sleep(600)' --timeout 0.3
    says "asleep or blocked"
}

@test "a nap is not CPU time" {
    solution_as solution.py nap.py 's/^import sys/&, time; time.sleep(2.5)/'
    run -0 "$SHARK" hunt --timeout 2 --board "$EXAMPLES/detour.in" nap.py
    says "Right answer"
}

@test "a program that never reads its input" {
    earns wrong-answer deaf.py 'print(0)'
    summary_has '.findings[0].board == "2\n9 1\n0 0\n"'
}

@test "no output, and output that is no number" {
    earns no-output silent.py 'pass'
    earns unreadable-output noise.py $'import os\nos.write(1, b"\\xff\\x1b[2J```<b>")'
    says 'got "??[2J```<b>"'
    grep -q '^    .*<b>' out/summary.md
}

@test "a crash shows the end of standard error, and keeps its kind as it shrinks" {
    cp "$EXAMPLES/full-board-of-food.in" empty
    CORPUS=empty earns crash raises.py $'n = int(input())\nprint([][0] if n > 4 else 1 // 0)' --jobs 1
    summary_has '.findings[0] | .side == 5 and .place == "raises.py:2" and (.headline | test("IndexError"))'
    says 'File "raises.py", line 2'
    solution_as Main.java Main.java 's/new int\[n \* n\]/new int[24]/'
    run -1 "$SHARK" hunt --out out Main.java
    says "ArrayIndexOutOfBoundsException"
    summary_has '.findings[0].side == 5'
}

@test "a right answer with a failing exit status is a crash" {
    solution_as solution.c status.c 's/^    return 0;$/    return 3;/'
    run -1 "$SHARK" hunt status.c
    says "exit status 3"
}

@test "a program that is not deterministic is called so" {
    earns wrong-answer dice.py $'import random\nprint(random.randrange(10**9))'
    says "not deterministic"
    summary_has '.findings[0].reproduced == false'
}

@test "when warm and fresh runs disagree, the fresh ones count" {
    solution_as Main.java Main.java 's/System.out.println(total);/System.out.println(total + (Thread.getDefaultUncaughtExceptionHandler() == null ? 0 : 1)); Thread.setDefaultUncaughtExceptionHandler((t, e) -> {});/'
    run -0 "$SHARK" hunt --runs 30 --corpus "$EXAMPLES" --out out Main.java
    says "disagree"
    summary_has '.warm == false and .executions > 0'
    solution_as solution.py fresh.py 's/print(total)/print(total + ("gc" not in sys.modules))/'
    run -1 "$SHARK" hunt --out out fresh.py
    says "disagree"
}

@test "Ctrl-C is exit 130, and cleans up" {
    printf 'import os\nos.makedirs("%s/started", exist_ok=True)\nwhile True: pass\n' "$PWD" >spin.py
    env --default-signal=INT "$SHARK" hunt spin.py 3>&- &
    hunt=$!
    eventually test -e started
    kill -INT $hunt
    status=0
    wait $hunt || status=$?
    ((status == 130))
    nothing_is_running
    [[ -z $(ls "$TMPDIR") ]]
}

@test "a new board that fails only its fresh check is not lost in the fallback" {
    # Wrong only in a fresh process, and only on the boards that were given to a warm one.
    solution_as solution.py recall.py 's/^import sys/import os, sys, zlib/' \
        's/^    shark = max/    mark = "seen-%d" % zlib.crc32(repr(sea).encode())\n&/' \
        's/^    print(total)/    if "gc" in sys.modules:\n        os.makedirs(mark, exist_ok=True)\n    elif os.path.exists(mark):\n        sys.exit(3)\n&/'
    run -1 "$SHARK" hunt --time 1 --seed 1 --corpus empty --out out recall.py
    says "disagree"
    says "crash"
}

@test "every corpus board gets a verdict, however short the time" {
    solution_as solution.py late.py 's/^import sys/&, time; time.sleep(0.02)/' 's/print(total)/print(total if size < 21 else "late")/'
    run -1 "$SHARK" hunt --time 0.01 --corpus "$EXAMPLES" --out out --timeout 4 late.py
    summary_has '.findings[0].kind == "unreadable-output"'
}

@test "output that is never flushed is lost when warm too" {
    solution_as Main.java Main.java 's/System.out.println(total);/for (char c : ("" + total).toCharArray()) System.out.write(c);/'
    run -1 "$SHARK" hunt --out out Main.java
    summary_has '.findings[0].kind == "no-output"'
}

@test "Python gets many hash seeds, and the command has the one that fails" {
    solution_as solution.py hashes.py 's/print(total)/print(total + (hash("shark") % 4 == 0))/'
    run -1 "$SHARK" hunt --time 10m --corpus empty hashes.py
    says "PYTHONHASHSEED="
    rerun_printed
}

@test "a search that queues cells twice ends on an empty board, with the line" {
    solution_as solution.py twice.py '/seen.add(cell)/d' 's/^        layer = following/&; seen.update(layer)/'
    run -1 "$SHARK" hunt --timeout 2 --out out twice.py
    summary_has '.findings[0] | .kind == "too-slow" and .expected == 0 and .side < 18 and .mistake == "marks-on-pop"'
    says "it was at twice.py:"
}

@test "a flood names its stream" {
    earns output-flood noisy.py $'import sys\nwhile True: print("y" * 9999, file=sys.stderr)'
    says "to standard error"
}

@test "what a Java shutdown hook prints is judged" {
    solution_as Main.java Main.java 's/System.out.println(total);/& int shown = total; Runtime.getRuntime().addShutdownHook(new Thread(() -> { if (shown == 6) System.out.println(7); }));/'
    run -1 "$SHARK" hunt --corpus "$EXAMPLES" --out out Main.java
    summary_has '.findings[0].expected == 6'
}

@test "a program that works on a second thread is not taken for asleep" {
    solution_as solution.c thread.c 's/^int main(void) {/#include <pthread.h>\n#include <time.h>\n#include <unistd.h>\nstatic void *work(void *unused) { while (clock() < CLOCKS_PER_SEC \/ 5) {} return unused; }\n& pthread_t other; pthread_create(\&other, 0, work, 0); pthread_join(other, 0);/'
    busy=()
    for _ in {1..6}; do
        taskset -c 0 timeout 60 sh -c 'while :; do :; done' 3>&- &
        busy+=($!)
    done
    run taskset -c 0 "$SHARK" hunt --timeout 0.4 --board "$EXAMPLES/detour.in" thread.c
    kill "${busy[@]}"
    ((status == 0))
}

@test "a hunt says so when clang refuses what gcc accepts" {
    solution_as solution.c nested.c 's/^int main(void) {/& int zero(void) { return 0; } zero();/'
    run -0 "$SHARK" hunt --time 1 --corpus "$EXAMPLES" --out out nested.c
    says "weaker than usual"
    summary_has '.limitations[0] | test("clang cannot build it")'
}

@test "after kill -9 of a hunt, a wrapper's child does not spin on" {
    printf '#!/bin/sh\ntouch started\npython3 -c "while True: pass"\n' >wrapper
    chmod +x wrapper
    "$SHARK" hunt --timeout 100 -- ./wrapper 3>&- &
    eventually test -e started
    kill -KILL $!
    eventually nothing_is_running
}

@test "a limit that was inherited accuses nobody" {
    ulimit -v 4000000
    run -2 "$SHARK" hunt --sanitize "$ROOT/tests/solutions/solution.c"
}

@test "a wrong answer that is seen once and never again is still a finding" {
    solution_as solution.py once.py 's/^import sys/import os, sys/' \
        "s|print(total)|print(total + (total == 6 and not os.path.exists('$PWD/seen') and not os.mkdir('$PWD/seen')))|"
    run -1 "$SHARK" hunt --jobs 1 --corpus "$EXAMPLES" --out out once.py
    summary_has '[.findings[].kind] == ["unreproduced"]'
    never_says "disagree"
}
