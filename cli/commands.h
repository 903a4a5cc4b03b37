#ifndef SHARK_COMMANDS_H
#define SHARK_COMMANDS_H

#include "options.h"

extern const subcommand solve_command, explain_command, fuzz_command, repro_command, shrink_command,
    corpus_command, mutants_command, hunt_command, gen_command;

#endif
