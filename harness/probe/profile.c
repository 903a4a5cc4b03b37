#include "probe/profile.h"

#include <signal.h>
#include <stddef.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the profile runtime's */
__attribute__((weak)) int __llvm_profile_write_file(void);
__attribute__((weak)) void __llvm_profile_reset_counters(void);
/* NOLINTEND(bugprone-reserved-identifier) */

/* Writing adds the file's counts to those in memory. Unless they are reset, they double at each
 * write until they wrap to 0. */
void profile_write(void) {
    if (!__llvm_profile_write_file)
        return;
    __llvm_profile_write_file();
    __llvm_profile_reset_counters();
}

/* Writing a file is not safe in a handler, but the worst outcome is the same empty profile. */
static void write_and_die(int number) {
    profile_write();
    raise(number);
}

void profile_write_on_crash(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    static char spare_stack[1 << 16];
    if (!__llvm_profile_write_file)
        return;
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    struct sigaction action = {.sa_handler = write_and_die,
                               .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND | SA_NODEFER)};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++)
        sigaction(signals[i], &action, NULL);
}
