/* Usage: bench-locate ROOT SHARKFUZZ SLIPS
 * For each slip whose row matches the pattern SLIPS: a campaign's finding goes to `locate`, and the
 * slip's line is looked for among the suspects. If the slip has left its line empty, the line
 * before it counts. */
#include "catalogue.h"
#include "os/os.h"

#include <jansson.h>

enum { ROOT = 1, SHARKFUZZ, SLIPS };

/* Counted from 1; or 0 if the line is not listed. */
static size_t rank_of(char **arguments, char **slip, double *seconds) {
    const char *folder = scratch_folder(NULL);
    char *core = write_faulty(arguments[ROOT], slip, folder, "");
    command *fuzz =
        command_new(arguments[SHARKFUZZ], "fuzz", "--core", core, "--out", folder, "--seed=1");
    command_add(fuzz, formatted("--also-corpus=%s/tests/slips/witnesses", arguments[ROOT]));
    run_tool(fuzz, NULL);
    command *locate = command_new(arguments[SHARKFUZZ], "locate", "--core", core, "--out", folder);
    command_add(locate, formatted("%s/findings", folder));
    double start = now();
    run_tool(locate, NULL);
    *seconds = now() - start;

    char *path = join_path(folder, "summary.json");
    json_t *summary = json_load_file(path, 0, NULL);
    json_t *suspects = json_object_get(summary, "suspects");
    if (!suspects)
        g_error("locate left no result for %s", slip[NAME]);
    int line = line_of_slip(arguments[ROOT], slip);
    line -= !matches("\\S", split(read_text(core), "\n")[line - 1]);
    size_t rank = json_array_size(suspects);
    while (rank > 0 &&
           json_integer_value(json_object_get(json_array_get(suspects, rank - 1), "line")) != line)
        rank--;
    json_decref(summary);
    return rank;
}

int main(int count, char **arguments) {
    if (count <= SLIPS)
        return EXIT_UNTESTED;
    GPtrArray *slips = read_faults(arguments[ROOT], arguments[SLIPS]);
    guint listed = 0;
    guint first = 0;
    say("| Slip | Rank, or 0 | Seconds |\n|---|--:|--:|");
    for (guint i = 0; i < slips->len; i++) {
        char **slip = slips->pdata[i];
        double seconds;
        size_t rank = rank_of(arguments, slip, &seconds);
        say("| %s | %zu | %.0f |", slip[NAME], rank, seconds);
        listed += rank > 0;
        first += rank == 1;
    }
    say("\nOf %u slips, %u are listed, and %u first.", slips->len, listed, first);
    return EXIT_CLEAN;
}
