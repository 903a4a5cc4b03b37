#!/usr/bin/env bats
# The site tool, as built for the default clang and for the newest one that is installed.
load helpers

setup_file() {
    newest=$(printf '%s\n' /usr/lib/llvm-*/bin/clang | sort -V | tail -n 1)
    cmake -S "$ROOT" -B "$BATS_FILE_TMPDIR" -G Ninja -DSHARK_WITH_HARNESS=OFF -DSHARK_WERROR=ON \
        -DCMAKE_BUILD_TYPE=Debug -DCLANG="$newest"
    cmake --build "$BATS_FILE_TMPDIR" --target part-sites
}

# Builds part.c with each tool in turn, and runs a program that links it.
with_each_tool() {
    cat >main.c <<MAIN
#include "sites/site.h"
#include <stdio.h>
extern site __start_shark_sites[], __stop_shark_sites[];
static site_readings readings;
int f(int);
int main(void) { $1 }
MAIN
    for folder in "$BUILD" "$BATS_FILE_TMPDIR"; do
        "$folder/libexec/sharkfuzz/clang-with-sites" -g -O2 -x c part.c -c -o part.o
        cc -w -I"$ROOT/fuzz" -I"$ROOT/core" main.c part.o "$BUILD/libshark_fuzz.a" -lm -o main
        ./main
    done
}

# The label and the limit of each site, for a function with these lines from line 11 on.
list_sites() {
    cat >part.c <<PART
typedef int vector __attribute__((vector_size(16)));
struct __attribute__((packed)) odd { char a; int b; } odds[50];
struct { unsigned low : 5; } bits;
vector rows[20], v;
unsigned char table[400] = {1}, narrow;
int grid[20][21], cube[3][5][7];
struct { int queue[128], head; unsigned char far[401]; int fronts[2][9]; } state;
struct node { int kids[6], parent; } nodes[51];
static void put(int *into, int at) { into[at] = 1; }
int f(int i) {
$(printf '%s;\n' "$@")
return 0; }
PART
    with_each_tool 'for (site *at = __start_shark_sites; at < __stop_shark_sites; at++) printf("%s %g\n", at->label, at->limit); puts("end");' >sites
}

# each_tool_has LINE PATTERN
each_tool_has() {
    [[ $(tr '\n' ';' <sites | sed 's/end;/\n/g' | grep -cP "part.c:$1\t$2;") == 2 ]]
}

@test "ordinary code gets sites, under the source's own names" {
    list_sites 'rows[i] = v' 'table[i] = 0' 'odds[i].a = 0' 'bits.low = i' 'narrow += i' 'grid[0][i] = 0' 'state.queue[i] = 0'
    each_tool_has 11 'rows\[\] 20'
    each_tool_has 12 'table\[\] 400'
    each_tool_has 13 'odds\[\] 50'
    each_tool_has 14 'low[^;]* 32'
    each_tool_has 15 'narrow[^;]* 256'
    each_tool_has 16 'grid\[\] 21'
    each_tool_has 17 'queue\[\] 128'
}

@test "a pointer into a global's row or field keeps that array's limit" {
    list_sites 'int *first = grid[0]; first[i] = 0' 'int *second = grid[1]; second[i] = 0' \
        'int *queue = state.queue; queue[i] = 0' 'unsigned char *far = state.far; *far++ = 0' \
        'int *line = cube[0][0]; line[i] = 0' 'int (*whole)[21] = grid; whole[i][0] = 0' \
        'struct node *node = nodes; node[i].parent = 0' 'put(state.fronts[1], i)'
    for case in 11:21 12:21 13:128 14:401 15:7 16:20 17:51 9:9; do
        each_tool_has "${case%:*}" "\w+\[\] ${case#*:}"
    done
}

@test "a stack whose index wraps has its depth as its number, and is no ring" {
    cat >part.c <<'PART'
int stack[16], ring[16];
int f(int depth) {
    unsigned top = 0, head = 0, tail = 0, sum = 0;
    while (top < depth) stack[top++ % 16] = ring[tail++ % 16] = 1;
    while (top > 0) sum += stack[--top % 16] + ring[head++ % 16];
    return sum;
}
PART
    with_each_tool 'readings.enabled_sites = EVERY_SITE; sites_begin_run(&readings); f(40); sites_end_run(&readings);
        for (int i = 0; i < sites_read(&readings); i++) printf("%s %g\n", readings.labels[i], read_site(&readings.sites[i], 0, 0));
        puts("end");' >sites
    each_tool_has 4 'stack\[\] 39'
    each_tool_has 4 'ring\[\] \(ring\) 39'
    run -1 grep -F 'stack[] (ring)' sites
}

@test "a function's sites are read whatever its name" {
    for name in search plain_search; do
        printf 'int slots[30];\nstatic int %s(int i) { return slots[i]; }\nint f(int i) { return %s(i); }\n' $name $name >part.c
        run -0 with_each_tool 'while (__start_shark_sites[readings.enabled_sites].kind != SITE_INDEX) readings.enabled_sites++;
            sites_begin_run(&readings); f(17); sites_end_run(&readings); printf("%g;", readings.sites[readings.enabled_sites].numbers[0]);'
        [[ $output == "17;17;" ]]
    done
}

@test "the tool finds LLVM's library where llvm-config says, and not only on the loader's path" {
    for folder in "$BUILD" "$BATS_FILE_TMPDIR"; do
        config=$(sed -n 's/^LLVM_CONFIG:FILEPATH=//p' "$folder/CMakeCache.txt")
        readelf --dynamic "$folder/libexec/sharkfuzz/clang-with-sites" | grep PATH | grep -F "$("$config" --libdir)"
    done
}
