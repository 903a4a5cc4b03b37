#include "cli.h"

static const struct {
    const char *name;
    corpus_action *run;
    bool takes_paths, writes;
} actions[] = {{"add", corpus_add, true, true},
               {"merge", corpus_merge, true, true},
               {"prune", corpus_prune, false, true},
               {"refresh", corpus_refresh, false, true},
               {"stats", corpus_stats, false, false}};

static exit_status run(options *given, GError **error) {
    run_plan *plan = &given->plan;
    const char *action = *plan->paths++;
    if (plan->corpora[1])
        note("warning: corpus works on one --corpus at a time, and takes the last");
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (!g_str_equal(action, actions[i].name))
            continue;
        if (actions[i].takes_paths != (*plan->paths != NULL))
            return usage_error(given, error, "corpus %s takes %s", action,
                               *plan->paths ? "no PATH; name the corpus with --corpus"
                                            : "at least one PATH");
        if (actions[i].writes && !given->corpora && is_installed())
            return usage_error(
                given, error,
                "the installed corpus belongs to the package; name your own with --corpus DIR");
        return actions[i].run(plan->corpora[g_strv_length(plan->corpora) - 1], plan, error);
    }
    return usage_error(given, error, "expected add, merge, prune, refresh or stats, not '%s'",
                       action);
}

static const char help[] =
    "Usage: sharkfuzz corpus add|merge|prune|refresh|stats [OPTIONS] [PATH...]\n\n"
    "  add PATH...     keep boards for good in regressions/, each with its answer\n"
    "  merge PATH...   from campaigns' output or engines' folders, copy to generated/\n"
    "                  the boards that add an edge, a feature or a record\n"
    "  prune           remove the boards in generated/ that add nothing\n"
    "  refresh         write every answer again from the reference, and list the changes\n"
    "  stats           count the boards and show the records\n\n"
    "  --corpus DIR       the corpus to work on (default: the one that came with "
    "sharkfuzz)\n" CORE_HELP "\n"
    "Examples:\n"
    "  sharkfuzz corpus add sharkfuzz-out/findings/*.in\n"
    "  sharkfuzz corpus merge sharkfuzz-out\n"
    "  sharkfuzz corpus prune\n"
    "  sharkfuzz corpus stats\n";

const subcommand corpus_command = {"corpus", "grow and tend the corpus", help, run, 1, INT_MAX};
