#!/usr/bin/env bats
# A core may be any correct C or C++.
load helpers

@test "work that is done once is no hang, on whichever board it falls" {
    core_with 'static int ready; if (board->side == 7 && !ready) for (clock_t start = clock(); !ready;) ready = clock() - start > CLOCKS_PER_SEC * 0.2;'
    core_is_cleared --timeout 0.1 --engine libfuzzer
    run -0 "$SHARK" repro --core core.c --timeout 0.1 "$ROOT"/corpus/generated/n07*.in
    sed -i 's/static int ready;/int ready = 0;/' core.c
    run -1 "$SHARK" repro --core core.c --timeout 0.1 "$(compgen -G "$ROOT/corpus/generated/n07*.in" | head -n 1)"
    says "does not return in 0.1 s"
    run -0 "$SHARK" repro --core core.c --timeout 5 "$(compgen -G "$ROOT/corpus/generated/n07*.in" | head -n 1)"
}

@test "a table of 600 MB is within the limit, under MSan too" {
    core_with 'static char table[600 << 20]; if (!table[0]) memset(table, 1, sizeof table);' 'total *= table[board->side << 20];'
    for sanitizer in address memory; do
        run -0 "$SHARK" repro --core core.c --sanitizer $sanitizer "$EXAMPLES/detour.in"
    done
}

@test "a thread that starts before main, and globals with the C library's names" {
    cat >core.c <<CORE
#define shark_solve right
#include "$FAULTS/layered.c"
#undef shark_solve
#include <pthread.h>
#include <semaphore.h>
int fork[4], stat[21], mmap;
static sem_t asked, answered;
static const shark_board *question;
static shark_trace *meals;
static void *work(void *unused) {
    for (;;)
        if (sem_wait(&asked) == 0) {
            mmap = right(question, meals);
            sem_post(&answered);
        }
}
__attribute__((constructor)) static void start_worker(void) {
    pthread_t worker;
    sem_init(&asked, 0, 0);
    sem_init(&answered, 0, 0);
    pthread_create(&worker, 0, work, 0);
}
int shark_solve(const shark_board *board, shark_trace *trace) {
    question = board;
    meals = trace;
    sem_post(&asked);
    while (sem_wait(&answered) != 0) {}
    return fork[0] = stat[board->side] = mmap;
}
CORE
    core_is_cleared
    summary_has '.limitations == []'
}

@test "-flto over two files, an operator new of its own, and target_clones" {
    cat >part.cpp <<'PART'
#include <cstdlib>
#include <string>
#include <vector>
void *operator new(std::size_t size) { return std::malloc(size); }
void operator delete(void *block) noexcept { std::free(block); }
void operator delete(void *block, std::size_t) noexcept { std::free(block); }
extern "C" int zero(int side) { return std::vector<int>(side)[0] + std::string(99, 0)[side]; }
PART
    core_with 'int zero(int), same(int);' 'total = same(total) + zero(board->side);'
    [[ $(uname -m) != x86_64 ]] || echo '__attribute__((target_clones("avx2", "default")))' >clones
    { cat clones 2>/dev/null; echo 'static int cloned(int number) { return number; } int same(int number) { return cloned(number); }'; } >>core.c
    core_is_cleared --core part.cpp --cflags -flto
    summary_has '.limitations == [] and .sites > 0 and (.shipping_builds | length) == 2'
}

@test "a limit that only our instrumentation runs into is ours" {
    core_with '#if defined __has_feature
#if __has_feature(address_sanitizer)
        if (board->side == 3) for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 3;) {}
#endif
#endif
        if (board->side == 3) for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 100;) {}'
    sed -i 's/^ *#if/#if/' core.c
    run -0 "$SHARK" repro --core core.c --timeout 0.1 "$EXAMPLES/detour.in"
}

@test "a coroutine builds, and MSan refuses the C++ library that it cannot see into" {
    cat >part.cpp <<'PART'
#include <coroutine>
#include <map>
struct task {
    struct promise_type {
        task get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
};
static task store(std::map<int, int> &to, int number) { to[number] = number; co_return; }
extern "C" int same(int number) { std::map<int, int> kept; store(kept, number); return kept.begin()->second; }
PART
    core_with 'int same(int);' 'total = same(total);'
    core_is_cleared --core part.cpp --engine libfuzzer
    run -2 "$SHARK" repro --core core.c --core part.cpp --sanitizer memory "$EXAMPLES"
    says "MSan"
}
