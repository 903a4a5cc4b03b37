#include "campaign/campaign.h"
#include "cli.h"

static exit_status run(options *given, GError **error) {
    run_plan *plan = &given->plan;
    if (plan->seconds == 0 && plan->runs == 0)
        plan->seconds = 30;
    if (!plan->engine)
        plan->engine = given->core.memory ? "libfuzzer" : "both";
    if (given->jobs == 0)
        plan->jobs = MIN(plan->jobs, g_str_equal(plan->engine, "both") ? 2 : 1);
    return campaign_run(plan, error);
}

static const char help[] =
    "Usage: sharkfuzz fuzz [OPTIONS]\n\n"
    "Replays the corpus, then fuzzes the core against the reference. It stops at a\n"
    "finding, which it confirms, shrinks and saves. Running again resumes.\n\n"
    "  --engine NAME      libfuzzer, afl or both (default: both; libfuzzer for MSan)\n"
    "  --time SECONDS     how long the engines run; also 10m or 8h (default: 30)\n"
    "  --runs N           end after N inputs in each job; under libFuzzer, with one job\n"
    "                     and a --seed, the run then repeats exactly\n"
    "  --until-quiet SECONDS\n"
    "                     end sooner, once nothing new has been found for this long\n"
    "  --jobs N           processors to keep busy (default: one an engine)\n"
    "  --seed N           for the engines' random choices (default: a new one)\n" CORPUS_HELP
    "  --out DIR          findings, summaries, logs and the working corpus\n"
    "                     (default: sharkfuzz-out)\n" SANITIZER_HELP
    "  --keep-going       go on past a finding, and report each distinct bug once\n" CORE_HELP
    "\nExample:\n  sharkfuzz fuzz --engine both --jobs 4 --time 10m\n";

const subcommand fuzz_command = {
    "fuzz", "run a campaign under libFuzzer and AFL++", help, run, 0, 0, "sharkfuzz-out"};
