#include "locate/locate.h"

#include "commands.h"
#include "os/machine.h"
#include "report/summary.h"

static exit_status run(int count, char **arguments, GError **error) {
    g_auto(core_options) given = {0};
    locate_plan plan = {.out = "sharkfuzz-locate", .seconds = 45, .jobs = usable_processors()};
    const option_spec options[] = {CORE_OPTIONS(given),
                                   {"sanitizer", .string = &given.sanitizer},
                                   {"time", .seconds = &plan.seconds},
                                   {"jobs", .count = &plan.jobs},
                                   {"out", .string = &plan.out},
                                   {0}};
    plan.paths = parse_options(&locate_command, count, arguments, options, 1, INT_MAX, error);
    g_autoptr(core) tested = open_core(&locate_command, &given, error);
    plan.tested = tested;
    if (tested)
        return locate_run(&plan, error);
    void_summary(plan.out, "locate", *error);
    return EXIT_UNTESTED;
}

const subcommand locate_command = {
    "locate", "list the lines of a core that may be wrong",
    "Usage: sharkfuzz locate [OPTIONS] PATH...\n\n"
    "Takes failing boards, and lists at most five suspect lines, likeliest first. The\n"
    "evidence for a line is a small change to it that mends those boards and others like\n"
    "them. Exits with 1 if a board fails, and with 0 if none does.\n\n" CORE_HELP
    "  --sanitizer NAME   address (ASan and UBSan, the default) or memory (MSan)\n"
    "  --time SECONDS     the most to spend on trying changes (default: 45)\n"
    "  --jobs N           changes at once (default: one a processor)\n"
    "  --out DIR          for the summary (default: sharkfuzz-locate)\n\n"
    "Example:\n"
    "  sharkfuzz locate --core my_core.c sharkfuzz-out/findings\n",
    run};
