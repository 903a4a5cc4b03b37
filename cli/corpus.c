#include "commands.h"
#include "corpus/actions.h"
#include "parts.h"
#include "system/status.h"

#include <string.h>

static int run(int count, char **arguments) {
    static const struct {
        const char *name;
        int (*run)(const char *corpus, operands paths);
        bool takes_paths, writes;
    } actions[] = {{"add", corpus_add, true, true},
                   {"merge", corpus_merge, true, true},
                   {"prune", corpus_prune, false, true},
                   {"stats", corpus_stats, false, false}};

    const char *chosen = NULL;
    const option_spec options[] = {{"corpus", .string = &chosen}, {0}};
    operands words = parse_options(&corpus_command, count, arguments, options, 1, SIZE_MAX);
    operands paths = {words.items + 1, words.count - 1};
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (strcmp(words.items[0], actions[i].name) != 0)
            continue;
        if (actions[i].takes_paths != (paths.count > 0))
            usage_error(&corpus_command,
                        text_of("corpus %s takes %s", actions[i].name,
                                paths.count ? "no PATH; name the corpus with --corpus"
                                            : "at least one PATH")
                            .s);
        if (actions[i].writes && !chosen && corpus_is_installed())
            die("the installed corpus belongs to the package; name your own with --corpus DIR");
        return actions[i].run(corpus_folder(chosen).s, paths);
    }
    usage_error(&corpus_command,
                text_of("expected add, merge, prune or stats, not '%s'", words.items[0]).s);
}

const subcommand corpus_command = {
    "corpus", "grow and tend the corpus",
    "Usage: sharkfuzz corpus add|merge|prune|stats [--corpus DIR] [PATH...]\n\n"
    "  add PATH...     keep boards for good in regressions/, each with its answer\n"
    "  merge PATH...   from campaigns' output or engines' folders, copy to generated/\n"
    "                  the boards that add an edge, a feature or a record\n"
    "  prune           remove the boards in generated/ that add nothing\n"
    "  stats           count the boards and show the records\n\n"
    "  --corpus DIR    the corpus to work on (default: the one that came with sharkfuzz)\n\n"
    "Examples:\n"
    "  sharkfuzz corpus add sharkfuzz-out/findings/*.in\n"
    "  sharkfuzz corpus merge sharkfuzz-out\n"
    "  sharkfuzz corpus prune\n"
    "  sharkfuzz corpus stats\n",
    run};
