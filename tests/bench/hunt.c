/* Usage: bench-hunt SHARKFUZZ SECONDS SOLUTION...
 * Boards a second in a whole hunt of a right solution, warm against a process for each board. */
#include "os/os.h"

#include <jansson.h>

/* Returns 0 if the hunt failed, or did not run as asked. */
static double boards_a_second(char **arguments, const char *solution, bool cold) {
    const char *out = scratch_folder(NULL);
    command *hunt = command_new(arguments[1], "hunt", "--seed", "1", "--time", arguments[2],
                                "--out", out, solution, cold ? "--cold" : NULL);
    char *printed = run_tool(hunt, NULL);
    char *path = join_path(out, "summary.json");
    json_t *summary = json_load_file(path, 0, NULL);
    double boards = 0;
    double seconds = 1;
    int warm = cold;
    json_unpack(summary, "{sF sF sb}", "executions", &boards, "seconds", &seconds, "warm", &warm);
    json_decref(summary);
    return printed && warm != cold ? boards / seconds : 0;
}

int main(int count, char **arguments) {
    say("| Solution | Cold, boards/s | Warm, boards/s | Ratio |\n|---|--:|--:|--:|");
    for (int i = 3; i < count; i++) {
        double cold = boards_a_second(arguments, arguments[i], true);
        double warm = boards_a_second(arguments, arguments[i], false);
        if (cold == 0 || warm == 0) {
            note("the hunt of %s failed", arguments[i]);
            return EXIT_UNTESTED;
        }
        say("| %s | %.0f | %.0f | %.1f× |", base_name(arguments[i]), cold, warm, warm / cold);
    }
    return EXIT_CLEAN;
}
