#!/usr/bin/env bats
# Solutions as their authors save them.
load helpers

# The file passes, and nothing in its folder changes.
is_cleared() {
    local before
    before=$(find . -type f -exec sha256sum {} + | sort)
    run -0 "$SHARK" hunt --runs 40 --jobs 1 --corpus "$EXAMPLES" --out ../out "$1"
    [[ $before == "$(find . -type f -exec sha256sum {} + | sort)" ]]
}

# For C++, where a whole hunt is three slow builds.
is_built() {
    run -0 "$SHARK" hunt --board "$EXAMPLES/detour.in" "$1"
}

as_windows_saves_it() {
    sed 's/$/\r/' "$1" | iconv -f UTF-8 -t "$2" >saved
    mv saved "$1"
}

@test "Korean, spaces and brackets in the name; CP949, BOMs, UTF-16 and CRLF" {
    solution_as solution.cpp "[백준] 아기 상어.CPP" '1i // 아기 상어 똠'
    as_windows_saves_it ./*.CPP CP949
    is_built ./*.CPP
    solution_as solution.py "16236 (상어).py" '1i # -*- coding: cp949 -*-\n상어 = "아기"'
    as_windows_saves_it ./*.py CP949
    is_cleared ./*.py
    solution_as Main.java bom.java '1s/^/\xef\xbb\xbf/'
    is_cleared bom.java
    solution_as solution.c wide.c
    as_windows_saves_it wide.c UTF-16
    is_cleared wide.c
}

@test "a Java package, and a Korean public class unlike the file's name" {
    solution_as Main.java "풀이 1.java" '1i package 백준.bfs;' 's/class Main/class 아기상어_16236/' \
        "\$a class String2 {}\\nclass Thread {}"
    as_windows_saves_it ./*.java CP949
    LC_ALL=C is_cleared ./*.java
    summary_has .warm ../out
}

@test "a fixed input file is supplied, with a warning" {
    echo "the author's own" >input.txt
    solution_as solution.cpp a.cpp 's|^int main() {|& freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout);|'
    solution_as solution.c b.c 's|^int main(void) {|& freopen("C:\\\\Users\\\\me\\\\in.txt", "r", stdin);|'
    solution_as solution.py c.py 's|^import sys|&\nsys.stdin = open("../../data/16236.txt")|'
    solution_as solution.py d.py "s|^import sys|&\nsys.stdin = open('$PWD/input.txt')|"
    solution_as Main.java e.java 's|System.in|new FileInputStream("src/res/sample")|'
    solution_as solution.js f.js 's|"/dev/stdin"|__dirname + "/input.txt"|'
    for file in [a-f].*; do
        is_cleared "$file"
        says "a judge would not"
    done
}

@test "a file that only the author's machine opens earns no warning" {
    solution_as solution.js local.js 's|"/dev/stdin"|process.platform === "linux" ? & : "./input.txt"|'
    solution_as solution.cpp local.cpp 's|^int main() {|&\n#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif|'
    for file in local.*; do
        is_cleared "$file"
        [[ $output != *warning* ]]
    done
}

@test "open(0), /dev/stdin, exit and threads all work warm" {
    solution_as solution.py zero.py 's|^import sys|&\nsys.stdin = open(0)|' 's|print(total)|&; exit()|'
    solution_as solution.py thread.py 's|^import sys|&, threading\nsys.stdin = open("/dev/stdin")|' \
        's|^main()|threading.Timer(0.005, main).start()|'
    solution_as Main.java exit.java 's|System.out.println(total);|try { & System.exit(0); } finally { System.out.println(-1); }|'
    solution_as Main.java thread.java 's|System.out.println(total);|new Thread(() -> { & System.out.close(); }).start();|'
    for file in *.py *.java; do
        is_cleared "$file"
        summary_has .warm ../out
    done
}

@test "MSVC habits" {
    solution_as solution.cpp msvc.cpp '1i #define _CRT_SECURE_NO_WARNINGS\n#pragma warning(disable : 4996)' \
        's/^    return 0;/    system("pause");\n&/' 's/scanf(/scanf_s(/'
    is_built msvc.cpp
}

@test "globals named time and size" {
    solution_as solution.cpp time.cpp 's/elapsed/time/g' '1i #include <iostream>'
    solution_as solution.cpp size.cpp 's/body/size/g'
    solution_as solution.cpp both.cpp 's/elapsed/time/g' 's/body/size/g' '1i #include <iostream>'
    is_built time.cpp
    says "renamed in a copy"
    is_cleared size.cpp
    says "-std=gnu++14"
    is_built both.cpp
}

@test "the help that one name needs does not make another ambiguous" {
    for change in 's/elapsed/time/g' 's/^int main() {/& memset(map, 0, 1);/'; do
        solution_as solution.cpp map.cpp 's/\bsea\b/map/g' '1i #include <iostream>' "$change"
        is_built map.cpp
        says warning
    done
}

@test "debug prints are named as such, and do not hide a wrong answer" {
    solution_as solution.py prints.py 's/^        total += steps/&; print("ate", shark)/'
    run -1 "$SHARK" hunt --runs 100 --corpus "$EXAMPLES" prints.py
    says "debug-prints: the last line, 1, is the right answer"
    sed -i 's/min(edible)/max(edible)/' prints.py
    run -1 "$SHARK" hunt prints.py
    says "wrong-answer"
}

@test "a file that cannot be built is exit 2, with the compiler's message" {
    for file in solution.c solution.cpp solution.py solution.js Main.java; do
        solution_as $file $file "\$a oops oops )"
        run -2 "$SHARK" hunt $file
        says "oops"
    done
    touch program.hs
    run -2 "$SHARK" hunt program.hs
    says "put its command after '--'"
    run -2 "$SHARK" hunt -- ./missing
    says "cannot run ./missing"
}

@test "a missing interpreter is exit 2, with the package to install" {
    for case in solution.py:python3 Main.java:default-jdk-headless solution.js:nodejs solution.cpp:g++ solution.rs:rustc solution.go:golang-go solution.kt:kotlin solution.cs:mono-mcs; do
        run -2 env PATH="$PWD/empty" "$SHARK" hunt "$ROOT/tests/solutions/${case%:*}"
        says "install the package ${case#*:}"
    done
}

@test "the judge's stack, in C++ and under node" {
    solution_as solution.cpp deep.cpp 's/^int main() {/& volatile char room[100 << 20]; room[0] = room[sizeof room - 1] = 0;/'
    solution_as solution.js deep.js '1i (function dive(depth) { return depth && dive(depth - 1) + 1; })(100000);'
    is_cleared deep.cpp
    is_cleared deep.js
}

@test "a build that needs help gets it, with a warning" {
    solution_as solution.cpp saved_as.c
    solution_as solution.cpp lacking.cpp '/<queue>/d'
    solution_as solution.cpp new.cpp 's/^int main() {/& if consteval { return 1; }/' '1i #include <utility>\nenum class E {}; int e = std::to_underlying(E{});'
    for file in saved_as.c lacking.cpp new.cpp; do
        is_built $file
        says warning
    done
}

@test "a comment about a file, a syntax warning, ./dev/stdin and readline change nothing" {
    solution_as solution.cpp comment.cpp 's|^int main() {|& // ifstream in("input.txt");|'
    solution_as solution.py warns.py 's/^    print(total)/    print(0 if total is 0 else total)/'
    solution_as solution.js dot.js 's|"/dev/stdin"|"./dev/stdin"|'
    solution_as solution.js lines.js 's|^const input = .*|let input = ""; require("readline").createInterface({input: process.stdin}).on("line", line => input += line + " ").on("close", () => {|' \
        's|^console.log(total);|& process.exit(); console.log(-1); });|'
    for file in comment.cpp warns.py dot.js lines.js; do
        is_cleared $file
        summary_has .warm ../out
    done
}
