#include "hunt/hunt.h"

#include "commands.h"
#include "os/machine.h"
#include "report/summary.h"

#include <string.h>

enum { USUAL_SECONDS = 10 };

/* As in `--board *.in SOURCE`, the operands before the source are boards too. */
static void take_operands(hunt_plan *plan, char **operands, GError **error) {
    program_choice *choice = &plan->program;
    bool has_command = choice->words && *choice->words;
    for (; plan->boards && *operands && (has_command || operands[1]); operands++)
        append_to_list(&plan->boards, *operands);
    choice->path = *operands;
    if (*operands && operands[1])
        usage_error(&hunt_command, error, "unexpected argument '%s'", operands[1]);
    if (has_command == (choice->path != NULL))
        usage_error(&hunt_command, error, "give one source file, or a command after '--'");
    if (has_command && (choice->sanitize || choice->language))
        usage_error(&hunt_command, error, "%s",
                    choice->sanitize ? "--sanitize needs a C or C++ source file to build"
                                     : "--language needs a source file to build");
}

static exit_status run(int count, char **arguments, GError **error) {
    g_auto(corpus_options) corpora = {0};
    hunt_plan plan = {.jobs = usable_processors(), .seed = fresh_seed()};
    const option_spec options[] = {{"time", .seconds = &plan.seconds},
                                   {"runs", .large_count = &plan.runs},
                                   {"timeout", .seconds = &plan.program.timeout},
                                   {"jobs", .count = &plan.jobs},
                                   {"seed", .seed = &plan.seed},
                                   CORPUS_OPTIONS(corpora),
                                   {"out", .string = &plan.out},
                                   {"board", .list = &plan.boards},
                                   {"language", .string = &plan.program.language},
                                   {"sanitize", .flag = &plan.program.sanitize},
                                   {"cold", .flag = &plan.program.cold},
                                   {0}};
    int own = 0;
    while (own < count && strcmp(arguments[own], "--") != 0)
        own++;
    plan.program.words = own < count ? arguments + own + 1 : NULL;
    char **operands = parse_options(&hunt_command, own, arguments, options, 0, INT_MAX, error);
    if (operands)
        take_operands(&plan, operands, error);
    if (plan.seconds == 0 && plan.runs == 0)
        plan.seconds = USUAL_SECONDS;
    plan.corpora = list_corpora(&corpora);
    if (*error && plan.out)
        void_summary(plan.out, "hunt", *error);
    exit_status status = *error ? EXIT_UNTESTED : hunt_run(&plan, error);
    g_strfreev(plan.boards);
    return status;
}

const subcommand hunt_command = {
    "hunt", "find a small counterexample for anyone's solution",
    "Usage: sharkfuzz hunt [OPTIONS] SOURCE\n"
    "       sharkfuzz hunt [OPTIONS] -- COMMAND...\n\n"
    "Looks for a board on which a solution is wrong, crashes or is too slow, shrinks it,\n"
    "and says which rule it breaks. SOURCE, which may be - for standard input, is never\n"
    "changed.\n"
    "The program runs with your rights: this is not a sandbox.\n\n"
    "  --time SECONDS      how long to try new boards, after the corpus (default: 10)\n"
    "  --runs N            end after N boards, or after the corpus if that has more\n"
    "  --timeout SECONDS   CPU time for one board (default: 2; Go 4; Java, Kotlin\n"
    "                      and C# 5; Python, PyPy and JavaScript 8)\n"
    "  --language NAME     c, c++, python, pypy, java, javascript, rust, go, kotlin or c#\n"
    "                      (default: by the file's extension)\n"
    "  --sanitize          for C and C++, a sanitizer's report is a finding, not a warning\n"
    "  --board PATH...     run these boards or folders only\n"
    "  --jobs N            runs at once (default: one a processor)\n"
    "  --seed N            for the new boards (default: a new one)\n"
    "  --corpus DIR        the boards to try first, in place of the program's own;\n"
    "                      repeatable\n"
    "  --also-corpus DIR   more boards, beside those; repeatable\n"
    "  --out DIR           findings and summaries (default: a new temporary folder,\n"
    "                      if there is a finding)\n"
    "  --cold              start the program anew for each board\n\n"
    "Examples:\n"
    "  sharkfuzz hunt my_solution.py\n"
    "  sharkfuzz hunt --timeout 4 -- ./a.out\n",
    run};
