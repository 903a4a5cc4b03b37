#include "mutants/mutants.h"

#include "commands.h"
#include "os/machine.h"
#include "report/summary.h"

static exit_status run(int count, char **arguments, GError **error) {
    g_auto(core_options) given = {0};
    g_auto(corpus_options) corpora = {0};
    mutants_plan plan = {.out = "sharkfuzz-mutants", .jobs = usable_processors()};
    const option_spec options[] = {CORE_OPTIONS(given),
                                   CORPUS_OPTIONS(corpora),
                                   {"time", .seconds = &plan.seconds},
                                   {"jobs", .count = &plan.jobs},
                                   {"since", .string = &plan.since},
                                   {"out", .string = &plan.out},
                                   {0}};
    parse_options(&mutants_command, count, arguments, options, 0, 0, error);
    g_autoptr(core) tested = open_core(&mutants_command, &given, error);
    plan.tested = tested;
    plan.corpora = list_corpora(&corpora);
    if (tested)
        return mutants_run(&plan, error);
    void_summary(plan.out, "mutants", *error);
    return EXIT_UNTESTED;
}

const subcommand mutants_command = {
    "mutants", "see which small changes to a core would go uncaught",
    "Usage: sharkfuzz mutants [OPTIONS]\n\n"
    "Changes the core or its headers in one small way at a time, replays the corpus on\n"
    "each mutant, and lists those that pass.\n\n" CORE_HELP
    "  --time SECONDS     give each survivor a campaign of this length (default: none)\n"
    "  --jobs N           mutants at once (default: one a processor)\n"
    "  --since REVISION   only the lines that have changed since that git revision\n" CORPUS_HELP
    "  --out DIR          for the summary, and boards that kill a survivor\n"
    "                     (default: sharkfuzz-mutants)\n\n"
    "Example:\n"
    "  sharkfuzz mutants --core my_core.c --time 10\n",
    run};
