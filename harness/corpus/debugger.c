#include "corpus/replay.h"

#include "os/parts.h"
#include "report/report.h"
#include "subject/crash.h"

#include <errno.h>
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
    order(gdb, "backtrace");
}

/* Anything else ends in a signal, below the core's own frame. */
static void stop_at_signal(command *gdb, const outcome *seen) {
    order(gdb, "handle SIGVTALRM stop print nopass");
    order(gdb, "catch syscall exit_group");
    order(gdb, "run");
    order(gdb, "backtrace 20");
    g_autofree char *place = g_regex_escape_string(seen->signature.place, -1);
    g_autofree char *pattern = g_strdup_printf("^    in (.+) at %s:", place);
    g_autofree char *function = first_match(pattern, seen->errors);
    if (function)
        order(gdb, "frame function %s", function);
}

static char *find_probe(core *tested, const GPtrArray *builds, const finding *found,
                        GError **error) {
    for (guint i = 1; i < builds->len; i++)
        if (((subject *)builds->pdata[i])->build == found->build)
            return core_tool(tested, FRONT_PROBE, core_build_of(builds->pdata[i]), error);
    return core_tool(tested, FRONT_DEBUG, usual_build(tested), error);
}

exit_status debugger_run(core *tested, char *path, GError **error) {
    g_autoptr(GPtrArray) files = boards_load_named((char *[]){path, NULL}, error);
    g_autoptr(GPtrArray) builds =
        files && require_program("gdb", "gdb", error) ? core_subjects(tested, error) : NULL;
    const board_file *file = builds ? files->pdata[0] : NULL;
    g_autoptr(finding) found = file ? replay_on_builds(builds, file, error) : NULL;
    if (!found && !*error)
        say("The core passes %s, so there is nothing to debug.", path);
    g_autofree char *probe = found ? find_probe(tested, builds, found, error) : NULL;
    if (!probe)
        return status_of(false, !*error);

    /* gdb has the terminal, so it is no child of the usual kind. */
    int steps = memfd_create("steps", 0);
    size_t size = file->calls.count * sizeof(step);
    g_autoptr(command) gdb = command_new("gdb", "-q", NULL);
    set_sanitizer_options(gdb, false);
    if (found->seen.compared)
        stop_at_parting(gdb, &found->seen.games);
    else
        stop_at_signal(gdb, &found->seen);
    command_add(gdb, "--args", probe, NULL);
    command_add_printf(gdb, "%d", steps);
    g_ptr_array_add(gdb->words, NULL);
    signal(SIGINT, SIG_IGN);
    if (write(steps, file->calls.steps, size) != (ssize_t)size)
        refuse(error, "cannot write a file in memory: %s", g_strerror(errno));
    else
        g_spawn_sync(NULL, (char **)gdb->words->pdata, gdb->environment,
                     G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN |
                         G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                     NULL, NULL, NULL, NULL, NULL, error);
    close(steps);
    return status_of(!*error, false);
}
