#include "commands.h"
#include "system/status.h"
#include "trial.h"

#include <string.h>

/* A broken core fails on hundreds of boards, and the rest get a line each. */
enum { FULL_REPORTS = 3 };

static void report(core_probe *probe, const board_file *file, const trial *failure, bool in_full) {
    clear_progress();
    printf("FAIL %s\n", printable(file->path, strlen(file->path)).s);
    if (in_full) {
        finding found = describe_failure(probe, file, failure);
        finding_print(stdout, &found);
    } else if (failure->outcome.result == TOTALS_DIFFER) {
        printf("%s: Totals: reference %d, core %d\n", failure->kind,
               failure->outcome.expected.total, failure->outcome.got.total);
    } else {
        printf("%s: %s\n", failure->kind, failure->cause);
    }
    fflush(stdout);
}

static int run(int count, char **arguments) {
    const char *sanitizer = NULL;
    const option_spec options[] = {{"sanitizer", .string = &sanitizer}, {0}};
    operands paths = parse_options(&repro_command, count, arguments, options, 1, SIZE_MAX);
    board_list files = boards_load_named(paths.items, paths.count);
    core_probe probe = probe_open(sanitizer);

    size_t passed = 0;
    size_t failed = 0;
    for (size_t i = 0; i < files.count && !interrupted(); i++) {
        trial result;
        if (try_file(&probe, &files.items[i], &result))
            report(&probe, &files.items[i], &result, ++failed <= FULL_REPORTS);
        else
            passed += result.compared;
        if (progress_is_due())
            show_progress(text_of("%zu of %zu boards replayed", i + 1, files.count).s);
    }
    clear_progress();
    printf("Replayed %zu board%s: %zu passed, %zu failed.\n", passed + failed,
           plural(passed + failed), passed, failed);
    probe_close(&probe);
    boards_free(&files);
    return failed ? EXIT_FINDING : interrupted() ? EXIT_INTERRUPTED : EXIT_CLEAN;
}

const subcommand repro_command = {
    "repro", "replay boards: the core against the reference",
    "Usage: sharkfuzz repro [--sanitizer address|memory] PATH...\n\n"
    "Runs the core on each board under a campaign's sanitizers, and checks it against\n"
    "the reference, and against NAME.out where there is one. A PATH is a board, a raw\n"
    "engine artifact, a folder of them, or - for standard input.\n\n"
    "  --sanitizer NAME   address (ASan and UBSan, the default) or memory (MSan)\n\n"
    "Example:\n"
    "  sharkfuzz repro corpus\n",
    run};
