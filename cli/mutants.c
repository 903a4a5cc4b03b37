#include "mutants/mutants.h"

#include "commands.h"
#include "os/parts.h"

static exit_status run(int count, char **arguments, GError **error) {
    g_auto(core_options) given = {0};
    g_autofree char *own = own_corpus();
    mutants_plan plan = {&given.choice, own, "sharkfuzz-mutants", 0, (int)g_get_num_processors()};
    const option_spec options[] = {
        CORE_OPTIONS(given),           {"time", .seconds = &plan.seconds},
        {"jobs", .count = &plan.jobs}, {"corpus", .string = &plan.corpus},
        {"out", .string = &plan.out},  {0}};
    if (!parse_options(&mutants_command, count, arguments, options, 0, 0, error))
        return EXIT_UNTESTED;
    if (!given.choice.sources)
        return usage_error(&mutants_command, error, "name the core's sources with --core");
    return mutants_run(&plan, error);
}

const subcommand mutants_command = {
    "mutants", "see which small changes to a core would go uncaught",
    "Usage: sharkfuzz mutants --core FILE [OPTIONS]\n\n"
    "Changes the core in one small way at a time, replays the corpus on each mutant,\n"
    "and lists those that pass.\n\n" CORE_HELP
    "  --time SECONDS     give each survivor a campaign of this length (default: none)\n"
    "  --jobs N           mutants at once (default: one a processor)\n"
    "  --corpus DIR       the boards to replay\n"
    "  --out DIR          for boards that kill a survivor (default: sharkfuzz-mutants)\n\n"
    "Example:\n"
    "  sharkfuzz mutants --core my_core.c --time 10\n",
    run};
