#include "commands.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const subcommand *const commands[] = {
    &fuzz_command,   &repro_command,   &shrink_command, &locate_command,
    &corpus_command, &mutants_command, &bench_command,
#ifdef SHARK_WITH_JUDGE
    &hunt_command,
#endif
    &solve_command,  &explain_command, &gen_command,
};

static void print_help(FILE *out) {
    fputs("Usage: sharkfuzz COMMAND [OPTIONS]\n\n"
          "Differential fuzzing for the Baby Shark puzzle (Baekjoon 16236).\n\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-8s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nEach command takes --help. 'sharkfuzz --version' prints the version.\n"
          "Exit status: 0 tested and clean, 1 a finding, 2 could not test, 130 interrupted.\n\n"
          "Example:\n  sharkfuzz fuzz --core my_core.c\n",
          out);
}

static exit_status dispatch(int count, char **arguments, GError **error) {
    if (count < 1) {
        print_help(stderr);
        return EXIT_UNTESTED;
    }
    const char *name = arguments[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
        return EXIT_CLEAN;
    }
    if (strcmp(name, "--version") == 0) {
        puts("sharkfuzz " SHARKFUZZ_VERSION);
        return EXIT_CLEAN;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i]->run(count, arguments, error);
    refuse(error, "unknown command '%s'\nSee 'sharkfuzz --help'.", name);
    return EXIT_UNTESTED;
}

int main(int count, char **arguments) {
    /* With a standard descriptor closed, the next file opened would take its place. */
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    /* So that a size limit and a closed pipe are write errors like any other. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);

    g_autoptr(GError) error = NULL;
    exit_status status = dispatch(count - 1, arguments + 1, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_CLEAN) {
        if (errno != EPIPE)
            refuse(&error, "cannot write to standard output: %s", strerror(errno));
        status = EXIT_UNTESTED;
    }
    if (error && !interrupted())
        note("sharkfuzz: %s", error->message);
    return (int)status;
}
