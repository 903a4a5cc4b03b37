#include "hunt/hunt.h"

#include "commands.h"
#include "parts.h"
#include "report/summary.h"
#include "system/status.h"

#include <sched.h>
#include <string.h>

static int count_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

static subject prepare(hunt_plan *plan, operands file, operands program, bool sanitize) {
    if (file.count + (program.count > 0) != 1)
        usage_error(&hunt_command, "give one source file, or a command after '--'");
    if (file.count > 0) {
        plan->target = shell_word(file.items[0]);
        return subject_from_source(file.items[0], sanitize);
    }
    if (sanitize)
        usage_error(&hunt_command, "--sanitize needs a C or C++ source file to build");
    plan->target = text_of("--");
    for (size_t i = 0; i < program.count; i++)
        text_add(&plan->target, " %s", shell_word(program.items[i]).s);
    return subject_from_command(program.items, program.count);
}

static int run(int count, char **arguments) {
    hunt_plan plan = {.seconds = 10, .jobs = count_processors(), .seed = fresh_seed()};
    double timeout = 0;
    bool sanitize = false;
    const option_spec options[] = {
        {"time", .seconds = &plan.seconds}, {"timeout", .seconds = &timeout},
        {"jobs", .count = &plan.jobs},      {"seed", .seed = &plan.seed},
        {"corpus", .string = &plan.corpus}, {"out", .string = &plan.out},
        {"board", .string = &plan.board},   {"sanitize", .flag = &sanitize},
        {"cold", .flag = &plan.cold},       {0}};
    int own = 0;
    while (own < count && strcmp(arguments[own], "--") != 0)
        own++;
    operands program = {arguments + own + 1, own < count ? (size_t)(count - own - 1) : 0};
    operands file = parse_options(&hunt_command, own, arguments, options, 0, 1);

    if (plan.out) {
        make_folders(plan.out);
        summary_clear(plan.out);
    }
    if (plan.board)
        plan.only = read_board(plan.board);
    catch_interrupts(); /* before the scratch folder exists, so that Ctrl-C cannot leave it behind
                         */
    subject solution = prepare(&plan, file, program, sanitize);
    if (sanitize)
        text_add(&plan.options, " --sanitize");
    if (timeout > 0) {
        solution.allowed.seconds = timeout;
        text_add(&plan.options, " --timeout %g", timeout);
    }
    text corpus = corpus_folder(plan.corpus);
    plan.corpus = corpus.s;
    return hunt_run(&plan, &solution);
}

const subcommand hunt_command = {
    "hunt", "find a small counterexample for anyone's solution",
    "Usage: sharkfuzz hunt [OPTIONS] SOURCE\n"
    "       sharkfuzz hunt [OPTIONS] -- COMMAND...\n\n"
    "Looks for a board on which a solution is wrong, crashes or is too slow, and shrinks\n"
    "it. SOURCE is a C, C++, Python, Java or JavaScript file, and is never changed.\n"
    "The program runs with your rights: this is not a sandbox.\n\n"
    "  --time SECONDS      how long to search (default: 10)\n"
    "  --timeout SECONDS   CPU time for one board (default: 2; Java 5; Python and\n"
    "                      JavaScript 8)\n"
    "  --sanitize          build C and C++ with ASan and UBSan\n"
    "  --board FILE        run this one board only\n"
    "  --jobs N            runs at once (default: one a processor)\n"
    "  --seed N            for the new boards (default: a new one)\n"
    "  --corpus DIR        the boards to try first\n"
    "  --out DIR           findings and summaries (default: a new temporary folder,\n"
    "                      if there is a finding)\n"
    "  --cold              a new process for each board, even for Python and Java\n\n"
    "Examples:\n"
    "  sharkfuzz hunt my_solution.py\n"
    "  sharkfuzz hunt --timeout 4 -- ./a.out\n",
    run};
