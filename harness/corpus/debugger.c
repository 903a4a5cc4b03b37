#include "corpus/replay.h"

#include "build/sanitizers.h"
#include "os/parts.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

G_GNUC_PRINTF(2, 3) static void order(command *gdb, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    command_add(gdb, "-ex", line, NULL);
}

/* A wrong answer stops where the core writes down its first wrong meal, or else its count. */
static void stop_at_parting(command *gdb, const comparison *games) {
    order(gdb, "tbreak shark_before_last_board");
    order(gdb, "run");
    order(gdb, "tbreak shark_solve");
    order(gdb, "continue");
    order(gdb, "set can-use-hw-watchpoints 0");
    if (trace_meal(&games->got.trace, games->parting))
        order(gdb, "watch -l *(unsigned *)&shark_trace_of_core->meals[%d]", games->parting);
    else
        order(gdb, "watch -l shark_trace_of_core->count");
    order(gdb, "continue");
}

/* Anything else ends in a signal. */
static void stop_at_signal(command *gdb) {
    order(gdb, "handle SIGVTALRM stop print nopass");
    order(gdb, "catch syscall exit_group");
    order(gdb, "run");
}

exit_status debugger_run(core *tested, char *path, GError **error) {
    g_autoptr(GPtrArray) files = boards_load_named((char *[]){path, NULL}, error);
    if (!files || !require_program("gdb", "gdb", error))
        return EXIT_UNTESTED;
    const board_file *file = files->pdata[0];
    g_autoptr(GPtrArray) subjects = core_subjects(tested, error);
    g_autoptr(finding) found = subjects ? replay_on_builds(subjects, file, 0, error) : NULL;
    if (!found && !*error)
        say("The core passes %s, so there is nothing to debug.", path);
    if (!found)
        return status_of(false, !*error);
    /* A failure of a build that ships may need its optimizations. */
    core_driver driver = builds[found->build].ships ? DRIVER_PROBE : DRIVER_DEBUG;
    g_autofree char *probe = core_program(tested, driver, found->build, error);
    if (!probe)
        return EXIT_UNTESTED;

    /* gdb has the terminal, so it is no child of the usual kind. */
    int steps = memfd_create("steps", 0);
    size_t size = sequence_bytes(file->calls);
    g_autoptr(command) gdb = command_new("gdb", "-q", NULL);
    set_sanitizer_options(gdb, CORE_MEMORY_MB, false);
    order(gdb, "set exec-wrapper prlimit --stack=%zu:", found->limits.stack_mb * MEBIBYTE);
    if (found->failure.compared)
        stop_at_parting(gdb, &found->failure.games);
    else
        stop_at_signal(gdb);
    g_autofree char *script = data_path("own_frame.gdb");
    order(gdb, "backtrace 20");
    command_add(gdb, "-x", script, "--args", probe, NULL);
    command_add_printf(gdb, "%d", steps);
    /* A timer stops a hang. */
    bool hangs = found->failure.kind == TOO_SLOW;
    command_add_printf(gdb, "%.0f", hangs ? ceil(found->limits.set_up_seconds / 2) : 0);
    g_ptr_array_add(gdb->words, NULL);
    signal(SIGINT, SIG_IGN);
    if (write(steps, file->calls.first, size) != (ssize_t)size)
        refuse(error, "cannot write a file in memory: %s", g_strerror(errno));
    else
        g_spawn_sync(NULL, (char **)gdb->words->pdata, gdb->environment,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN |
                         G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                     NULL, NULL, NULL, NULL, NULL, error);
    close(steps);
    return status_of(!*error, false);
}
