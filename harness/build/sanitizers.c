#include "build/build.h"

/* Before clang 18 and gcc 14, ASan cannot stand more address randomization than this. */
enum { MOST_RANDOM_BITS = 28, FIRST_ROBUST_CLANG = 18, FIRST_ROBUST_GCC = 14 };

void set_sanitizer_options(command *program, size_t memory_mb, bool find_leaks) {
    /* The default quarantine would grow a long campaign's memory by 256 MB. */
    const char *options = formatted(
        "abort_on_error=1:symbolize=0:halt_on_error=1:exit_code=86:allocator_may_return_null=0:"
        "handle_abort=1:handle_sigill=1:print_stacktrace=1:report_error_type=1:disable_coredump=0:"
        "detect_stack_use_after_return=1:quarantine_size_mb=8:"
        "max_allocation_size_mb=%zu:detect_leaks=%d",
        memory_mb, find_leaks);
    command_set(program, "ASAN_OPTIONS", options);
    command_set(program, "UBSAN_OPTIONS", options);
    command_set(program, "MSAN_OPTIONS", options);
    command_set(program, "LSAN_OPTIONS", "symbolize=0");
}

bool can_sanitize(const char *compiler_name, GError **error) {
    if (MIN(limit_of(RLIMIT_AS).rlim_cur, limit_of(RLIMIT_DATA).rlim_cur) != RLIM_INFINITY)
        return refuse(error,
                      "sanitizers reserve terabytes of address space, and cannot start under "
                      "ulimit -v or -d");
    int bits = forced_randomization_bits();
    int first_robust = g_str_equal(compiler_name, "gcc") ? FIRST_ROBUST_GCC : FIRST_ROBUST_CLANG;
    if (bits <= MOST_RANDOM_BITS || compiler_version(compiler_name) >= first_robust)
        return true;
    return refuse(
        error,
        "this compiler's sanitizers crash at random when vm.mmap_rnd_bits is %d, and "
        "personality() is refused here, so\nrandomization cannot be turned off for them. "
        "Docker's default profile does that. Start the container with\n--security-opt "
        "seccomp=unconfined, or use clang %d or later, or have vm.mmap_rnd_bits set to %d "
        "on the host.",
        bits, FIRST_ROBUST_CLANG, MOST_RANDOM_BITS);
}
