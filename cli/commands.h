/* The command line. Each command has a small file here, which parses its options, calls the harness
 * and sets the exit status. No other code exits. */
#ifndef SHARK_COMMANDS_H
#define SHARK_COMMANDS_H

#include "options.h"

extern const subcommand solve_command, explain_command, fuzz_command, repro_command, shrink_command,
    locate_command, corpus_command, mutants_command, bench_command, hunt_command, gen_command;

#endif
