#include "corpus/corpus.h"

#include "commands.h"
#include "os/parts.h"

#include <string.h>

static const struct {
    const char *name;
    corpus_action *run;
    bool takes_paths, writes;
} actions[] = {{"add", corpus_add, true, true},
               {"merge", corpus_merge, true, true},
               {"prune", corpus_prune, false, true},
               {"stats", corpus_stats, false, false}};

static exit_status run(int count, char **arguments, GError **error) {
    g_auto(core_options) given = {0};
    g_auto(GStrv) named = NULL;
    const option_spec options[] = {CORE_OPTIONS(given), {"corpus", .list = &named}, {0}};
    char **words = parse_options(&corpus_command, count, arguments, options, 1, INT_MAX, error);
    g_autoptr(core) tested = open_core(&corpus_command, &given, error);
    if (!words || !tested)
        return EXIT_UNTESTED;
    if (named && named[1])
        note("warning: corpus works on one --corpus at a time, and takes the last");
    const char *chosen = named ? named[g_strv_length(named) - 1] : NULL;
    g_autofree char *own = own_corpus();
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (strcmp(words[0], actions[i].name) != 0)
            continue;
        if (actions[i].takes_paths != (words[1] != NULL))
            return usage_error(&corpus_command, error, "corpus %s takes %s", actions[i].name,
                               words[1] ? "no PATH; name the corpus with --corpus"
                                        : "at least one PATH");
        if (actions[i].writes && !chosen && is_installed())
            return usage_error(&corpus_command, error,
                               "the installed corpus belongs to the package; name your own with "
                               "--corpus DIR");
        return actions[i].run(chosen ? chosen : own, words + 1, tested, error);
    }
    return usage_error(&corpus_command, error, "expected add, merge, prune or stats, not '%s'",
                       words[0]);
}

const subcommand corpus_command = {
    "corpus", "grow and tend the corpus",
    "Usage: sharkfuzz corpus add|merge|prune|stats [OPTIONS] [PATH...]\n\n"
    "  add PATH...     keep boards for good in regressions/, each with its answer\n"
    "  merge PATH...   from campaigns' output or engines' folders, copy to generated/\n"
    "                  the boards that add an edge, a feature or a record\n"
    "  prune           remove the boards in generated/ that add nothing\n"
    "  stats           count the boards and show the records\n\n"
    "  --corpus DIR       the corpus to work on (default: the one that came with "
    "sharkfuzz)\n" CORE_HELP "\n"
    "Examples:\n"
    "  sharkfuzz corpus add sharkfuzz-out/findings/*.in\n"
    "  sharkfuzz corpus merge sharkfuzz-out\n"
    "  sharkfuzz corpus prune\n"
    "  sharkfuzz corpus stats\n",
    run};
