/* Usage: report-coverage CORPUS FOLDER CFLAGS SOURCE...
 * For scripts/coverage. Runs the corpus on that core as a campaign does, and writes llvm-cov's
 * reports into the folder: index.html, report.txt and totals.json. */
#include "cores/line_coverage.h"
#include "os/console.h"

enum { CORPUS = 1, FOLDER, CFLAGS, SOURCES };

static bool write_report(core *tested, const char *profile, const char *const words[],
                         const char *folder, const char *name, GError **error) {
    g_autoptr(command) ask = coverage_command(tested, profile, words[0], error);
    if (!ask)
        return false;
    command_add_all(ask, words + 1);
    g_autofree char *printed = run_tool(ask, error);
    if (!printed || !name)
        return printed != NULL;
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return write_file(path, printed, error);
}

static bool report(char **arguments, GError **error) {
    core_choice choice = {arguments + SOURCES, arguments[CFLAGS]};
    const char *folder = arguments[FOLDER];
    g_autoptr(GPtrArray) boards = boards_load_named((char *[]){arguments[CORPUS], NULL}, error);
    g_autoptr(core) tested = boards ? core_open(&choice, error) : NULL;
    g_autoptr(scratch_folder) profile = tested ? scratch_new(error) : NULL;
    if (!profile || !profile_core(tested, boards, profile, (profile_watcher){0}, error))
        return false;
    const char *const html[] = {"show", "-show-branches=count", "-format=html", "-o", folder, NULL};
    const char *const text[] = {"report", "-show-region-summary=false", NULL};
    const char *const totals[] = {"export", "-summary-only", NULL};
    return write_report(tested, profile, html, folder, NULL, error) &&
           write_report(tested, profile, text, folder, "report.txt", error) &&
           write_report(tested, profile, totals, folder, "totals.json", error);
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    if (count > SOURCES && report(arguments, &error))
        return EXIT_CLEAN;
    note("%s", error ? error->message : "Usage: report-coverage CORPUS FOLDER CFLAGS SOURCE...");
    return EXIT_UNTESTED;
}
