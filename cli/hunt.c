#include "hunt/hunt.h"
#include "cli.h"

static exit_status run(options *given, GError **error) {
    run_plan *plan = &given->plan;
    /* As in `--board *.in SOURCE`, the operands before the source are boards too. */
    guint count = g_strv_length(plan->paths);
    program_choice choice = {.words = given->after_dashes,
                             given->language,
                             given->core.timeout,
                             given->sanitize,
                             given->cold};
    if (count > 0 && !(given->boards && choice.words))
        choice.path = g_steal_pointer(&plan->paths[count - 1]);
    if (!given->boards && *plan->paths)
        return usage_error(given, error, "unexpected argument '%s'", choice.path);
    if (!choice.words == !choice.path)
        return usage_error(given, error, "give one source file, or a command after '--'");
    if (choice.words && (choice.sanitize || choice.language))
        return usage_error(given, error, "%s source file to build",
                           choice.sanitize ? "--sanitize needs a C or C++" : "--language needs a");
    plan->paths = given->boards ? concatenate(given->boards, (const char **)plan->paths) : NULL;
    if (plan->seconds == 0 && plan->runs == 0)
        plan->seconds = 10;
    return hunt_run(plan, choice, error);
}

static const char help[] =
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
    "  sharkfuzz hunt --timeout 4 -- ./a.out\n";

const subcommand hunt_command = {
    "hunt", "find a small counterexample for anyone's solution", help, run, 0, INT_MAX};
