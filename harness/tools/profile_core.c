/* Usage: profile-core CORPUS FOLDER CFLAGS SOURCE...
 * Runs the corpus on that core as a campaign does, for scripts/coverage. It leaves the coverage
 * build in the folder as `probe`, beside its profile. */
#include "corpus/corpus.h"

enum { CORPUS = 1, FOLDER, CFLAGS, SOURCES };

static void profile(char **arguments, GError **error) {
    GPtrArray *boards = boards_load_named((GStrv)WORDS(arguments[CORPUS]), error);
    core *tested = boards ? core_open((core){arguments + SOURCES, arguments[CFLAGS]}, error) : NULL;
    replay progress = {tested ? core_profiler(tested, arguments[FOLDER], error) : NULL, boards};
    for (finding *seen; !*error && (seen = next_failure(&progress, error));)
        finding_free(seen);
    if (!*error)
        run_tool(command_new("cp", *as_probe(progress.tested)->program->words,
                             join_path(arguments[FOLDER], "probe")),
                 error);
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    if (count > SOURCES)
        profile(arguments, &error);
    if (error)
        print_line(stderr, error->message);
    return (int)status_of(false, count > SOURCES && !error);
}
