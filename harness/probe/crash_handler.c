#include "probe/crash_handler.h"

#include <signal.h>
#include <stddef.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the profile runtime's */
__attribute__((weak)) int __llvm_profile_write_file(void);
__attribute__((weak)) void __llvm_profile_reset_counters(void);
/* NOLINTEND(bugprone-reserved-identifier) */

/* Linux maps nothing else within this distance of the stack's top. */
enum { STACK_GAP = 128 << 20 };

static call_status *watched;
static uintptr_t stack_top;

/* Writing adds the file's counts to those in memory. Unless they are reset, they double at each
 * write until they wrap to 0. */
void write_profile(void) {
    if (!__llvm_profile_write_file)
        return;
    __llvm_profile_write_file();
    __llvm_profile_reset_counters();
}

/* Writing a file is not safe in a handler, but the worst outcome is the same empty profile. */
static void note_and_die(int number, siginfo_t *fault, void *context) {
    (void)context;
    if (number == SIGSEGV && fault->si_code == SEGV_MAPERR &&
        stack_top - (uintptr_t)fault->si_addr < STACK_GAP)
        watched->failure = FAILED_STACK;
    write_profile();
    raise(number);
}

void handle_crashes(call_status *status) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    static char spare_stack[1 << 16];
    watched = status;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_sigaction = note_and_die,
                               .sa_flags =
                                   (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER)};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        struct sigaction before;
        sigaction(signals[i], &action, &before);
        /* A core may have a handler of its own, and need it. */
        if (before.sa_handler != SIG_DFL)
            sigaction(signals[i], &before, NULL);
    }
}
