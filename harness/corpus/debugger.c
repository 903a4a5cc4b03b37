/* `repro --gdb` replays a file under gdb, which stops at the fault. */
#include "corpus/corpus.h"

#include <sys/mman.h>

/* A wrong answer stops where the core writes down its first wrong meal, or else its count. Anything
 * else ends in a signal. */
static GStrv orders_to_stop(const outcome *failure) {
    const comparison *games = &failure->games;
    if (!failure->compared)
        return concatenate(
            NULL, WORDS("handle SIGVTALRM stop print nopass", "catch syscall exit_group", "run"));
    const char *watch =
        trace_meal(&games->got.trace, games->wrong_meal)
            ? formatted("watch -l *(unsigned *)&shark_trace_of_core->meals[%d]", games->wrong_meal)
            : "watch -l shark_trace_of_core->count";
    return concatenate(NULL, WORDS("tbreak before_last_board", "run", "tbreak shark_solve",
                                   "continue", "set can-use-hw-watchpoints 0", watch, "continue"));
}

exit_status debugger_run(const run_plan *plan, GError **error) {
    GPtrArray *files =
        require_program("gdb", "gdb", error) ? boards_load_named(plan->paths, error) : NULL;
    g_autoptr(finding) found = first_failure(plan, files, "debug", error);
    /* A failure of a shipping build may need its optimizations. */
    build_kind build = found ? found->tested.build : BUILDS;
    const char *probe =
        found ? core_program(plan->tested, builds[build].ships ? DRIVER_PROBE : DRIVER_DEBUG, build,
                             error)
              : NULL;
    if (!probe)
        return status_of(false, !*error);

    const run_limits *limits = &found->tested.limits;
    command *gdb = command_new(
        "gdb", "-q", "-ex",
        formatted("set exec-wrapper prlimit --stack=%zu:", limits->stack_mb * MEBIBYTE));
    set_sanitizer_options(gdb, CORE_MEMORY_MB, false);
    for (char **order = orders_to_stop(&found->failure); *order; order++)
        command_add(gdb, "-ex", *order);
    int steps = memfd_create("steps", 0);
    double seconds_to_stop = found->failure.kind == TOO_SLOW ? ceil(limits->set_up_seconds / 2) : 0;
    command_add(gdb, "-ex", "backtrace 20", "-x", data_path("own_frame.gdb"), "--args", probe,
                formatted("%d", steps), formatted("%.0f", seconds_to_stop));

    /* gdb has the terminal, so it is no child of the usual kind. */
    signal(SIGINT, SIG_IGN);
    size_t size = sequence_bytes(found->calls);
    if (write(steps, found->calls.first, size) != (ssize_t)size)
        refuse(error, "cannot write a file in memory: %s", g_strerror(errno));
    else
        g_spawn_sync(NULL, gdb->words, command_environment(gdb),
                     G_SPAWN_SEARCH_PATH | G_SPAWN_CHILD_INHERITS_STDIN |
                         G_SPAWN_LEAVE_DESCRIPTORS_OPEN,
                     NULL, NULL, NULL, NULL, NULL, error);
    return status_of(!*error, false);
}
