#include "sanitizers.h"

#include "system/status.h"

#include <string.h>

void check_sanitizer(const char *sanitizer) {
    if (strcmp(sanitizer, "address") != 0 && strcmp(sanitizer, "memory") != 0)
        die("--sanitizer takes address or memory, not '%s'", sanitizer);
}

void set_sanitizer_options(command *program, bool symbolize, bool find_leaks) {
    text common = text_of("abort_on_error=1:symbolize=%d:allocator_may_return_null=0:"
                          "max_allocation_size_mb=%d",
                          symbolize, CORE_MEMORY_MB);
    /* The default quarantine would grow a long campaign's memory by 256 MB. */
    WORDS_ADD(
        &program->environment,
        text_of("ASAN_OPTIONS=%s:detect_leaks=%d:quarantine_size_mb=8", common.s, find_leaks).s,
        text_of("UBSAN_OPTIONS=%s:halt_on_error=1:report_error_type=1", common.s).s,
        text_of("MSAN_OPTIONS=%s:exit_code=86", common.s).s,
        text_of("LSAN_OPTIONS=symbolize=%d", symbolize).s);
}
