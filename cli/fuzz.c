#include "campaign/campaign.h"
#include "commands.h"
#include "parts.h"
#include "sanitizers.h"
#include "system/status.h"

#include <string.h>

static int run(int count, char **arguments) {
    campaign_plan plan = {
        .seconds = 30, .seed = fresh_seed(), .sanitizer = "address", .out = "sharkfuzz-out"};
    const char *engine = NULL;
    const option_spec options[] = {{"engine", .string = &engine},
                                   {"time", .seconds = &plan.seconds},
                                   {"jobs", .count = &plan.jobs},
                                   {"seed", .seed = &plan.seed},
                                   {"corpus", .string = &plan.corpus},
                                   {"out", .string = &plan.out},
                                   {"sanitizer", .string = &plan.sanitizer},
                                   {0}};
    parse_options(&fuzz_command, count, arguments, options, 0, 0);
    check_sanitizer(plan.sanitizer);

    if (!engine)
        engine = strcmp(plan.sanitizer, "memory") == 0 ? engine_names[LIBFUZZER] : "both";
    int engines = 0;
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        plan.engines[kind] = strcmp(engine, "both") == 0 || strcmp(engine, engine_names[kind]) == 0;
        engines += plan.engines[kind];
    }
    if (engines == 0)
        usage_error(&fuzz_command,
                    text_of("--engine takes libfuzzer, afl or both, not '%s'", engine).s);
    if (plan.jobs < engines)
        plan.jobs = engines;

    text corpus = corpus_folder(plan.corpus);
    plan.corpus = corpus.s;
    return campaign_run(&plan);
}

const subcommand fuzz_command = {
    "fuzz", "run a campaign under libFuzzer and AFL++",
    "Usage: sharkfuzz fuzz [OPTIONS]\n\n"
    "Replays the corpus, then fuzzes the core against the reference. It stops at a\n"
    "finding, which it confirms, shrinks and saves. Running again resumes.\n\n"
    "  --engine NAME      libfuzzer, afl or both (default: both)\n"
    "  --time SECONDS     how long the engines run (default: 30)\n"
    "  --jobs N           engine processes in all (default, and least: one an engine)\n"
    "  --seed N           for the engines' random choices (default: a new one)\n"
    "  --corpus DIR       the starting boards, only read; empty means a cold start\n"
    "  --out DIR          findings, summaries, logs and the working corpus\n"
    "                     (default: sharkfuzz-out)\n"
    "  --sanitizer NAME   address (ASan and UBSan, the default) or memory (MSan,\n"
    "                     under libFuzzer)\n\n"
    "To fuzz another core, use 'scripts/fuzz --core FILE.c' in a checkout.\n\n"
    "Example:\n"
    "  sharkfuzz fuzz --engine both --jobs 4 --time 600\n",
    run};
