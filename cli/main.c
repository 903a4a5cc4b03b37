#include "cli.h"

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

/* A run that could not test leaves no earlier summary standing. If it has written one of its own,
 * it still holds the folder's lock, and that summary stays. */
static exit_status run_command(const subcommand *self, char **arguments, GError **error) {
    static options given;
    exit_status status =
        parse_options(self, arguments, &given, error) ? self->run(&given, error) : EXIT_UNTESTED;
    if (*error && given.plan.out)
        void_summary(&given.plan, *error);
    return status;
}

static exit_status dispatch(char **arguments, GError **error) {
    const char *name = arguments[0];
    if (!name || matches("\\A(--help|-h|help)\\z", name)) {
        print_help(name ? stdout : stderr);
        return name ? EXIT_CLEAN : EXIT_UNTESTED;
    }
    if (g_str_equal(name, "--version")) {
        puts("sharkfuzz " SHARKFUZZ_VERSION);
        return EXIT_CLEAN;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i]->name))
            return run_command(commands[i], arguments, error);
    refuse(error, "unknown command '%s'\nSee 'sharkfuzz --help'.", name);
    return EXIT_UNTESTED;
}

int main(int count, char **arguments) {
    /* With a standard descriptor closed, the next file opened would take its place. */
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    /* A size limit and a closed pipe are then write errors like any other. */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);

    g_autoptr(GError) error = NULL;
    exit_status status = dispatch(arguments + MIN(count, 1), &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_CLEAN) {
        if (errno != EPIPE)
            refuse(&error, "cannot write to standard output: %s", strerror(errno));
        status = EXIT_UNTESTED;
    }
    if (error && !interrupted())
        note("sharkfuzz: %s", error->message);
    return (int)status;
}
