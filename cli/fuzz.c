#include "campaign/campaign.h"
#include "commands.h"
#include "os/machine.h"
#include "report/summary.h"

#include <string.h>

static void choose_engines(campaign_plan *plan, const char *engine, GError **error) {
    int engines = 0;
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        plan->engines[kind] =
            strcmp(engine, "both") == 0 || strcmp(engine, engine_names[kind]) == 0;
        engines += plan->engines[kind];
    }
    if (engines == 0)
        usage_error(&fuzz_command, error, "--engine takes libfuzzer, afl or both, not '%s'",
                    engine);
    if (plan->jobs == 0)
        plan->jobs = MIN(engines, usable_processors());
}

static exit_status run(int count, char **arguments, GError **error) {
    campaign_plan plan = {.seed = fresh_seed(), .out = "sharkfuzz-out"};
    g_auto(corpus_options) corpora = {0};
    g_auto(core_options) given = {0};
    const char *engine = NULL;
    const option_spec options[] = {CORE_OPTIONS(given),
                                   {"engine", .string = &engine},
                                   {"time", .seconds = &plan.seconds},
                                   {"runs", .large_count = &plan.runs},
                                   {"jobs", .count = &plan.jobs},
                                   {"seed", .seed = &plan.seed},
                                   CORPUS_OPTIONS(corpora),
                                   {"until-quiet", .seconds = &plan.quiet_seconds},
                                   {"out", .string = &plan.out},
                                   {"sanitizer", .string = &given.sanitizer},
                                   {"keep-going", .flag = &plan.keep_going},
                                   {0}};
    parse_options(&fuzz_command, count, arguments, options, 0, 0, error);
    plan.corpora = list_corpora(&corpora);
    if (plan.seconds == 0 && plan.runs == 0)
        plan.seconds = 30;
    if (!engine)
        engine = g_strcmp0(given.sanitizer, "memory") == 0 ? engine_names[LIBFUZZER] : "both";
    choose_engines(&plan, engine, error);
    g_autoptr(core) tested = open_core(&fuzz_command, &given, error);
    if (tested)
        return campaign_run(&plan, tested, error);
    void_summary(plan.out, "fuzz", *error);
    return EXIT_UNTESTED;
}

const subcommand fuzz_command = {
    "fuzz", "run a campaign under libFuzzer and AFL++",
    "Usage: sharkfuzz fuzz [OPTIONS]\n\n"
    "Replays the corpus, then fuzzes the core against the reference. It stops at a\n"
    "finding, which it confirms, shrinks and saves. Running again resumes.\n\n"
    "  --engine NAME      libfuzzer, afl or both (default: both)\n"
    "  --time SECONDS     how long the engines run; also 10m or 8h (default: 30)\n"
    "  --runs N           end after N inputs in each job; under libFuzzer, with one job\n"
    "                     and a --seed, the run then repeats exactly\n"
    "  --until-quiet SECONDS\n"
    "                     end sooner, once nothing new has been found for this long\n"
    "  --jobs N           processors to keep busy (default: one an engine)\n"
    "  --seed N           for the engines' random choices (default: a new one)\n" CORPUS_HELP
    "  --out DIR          findings, summaries, logs and the working corpus\n"
    "                     (default: sharkfuzz-out)\n"
    "  --sanitizer NAME   address (ASan and UBSan, the default) or memory (MSan,\n"
    "                     under libFuzzer)\n"
    "  --keep-going       go on past a finding, and report each distinct bug once\n" CORE_HELP "\n"
    "Example:\n"
    "  sharkfuzz fuzz --engine both --jobs 4 --time 10m\n",
    run};
