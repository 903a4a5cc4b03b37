/* Usage: bench-hunt SHARKFUZZ SECONDS SOLUTION...
 * Boards a second in a whole hunt of a right solution, warm against a process for each board. */
#include "system/child.h"
#include "system/files.h"
#include "system/status.h"

#include <jansson.h>

static double boards_a_second(char **arguments, const char *solution, bool cold) {
    command hunt = {0};
    WORDS_ADD(&hunt.arguments, arguments[1], "hunt", "--seed", "1", "--time", arguments[2], "--out",
              scratch_folder(), solution, cold ? "--cold" : NULL);
    text output;
    if (!child_run(&hunt, &output))
        die("the hunt of %s failed:\n%s", solution, output.s);
    json_t *summary = json_load_file(text_of("%s/summary.json", scratch_folder()).s, 0, NULL);
    double boards;
    double seconds;
    int warm;
    if (json_unpack(summary, "{sF sF sb}", "executions", &boards, "seconds", &seconds, "warm",
                    &warm) != 0 ||
        warm == cold)
        die("the hunt of %s did not run %s", solution, cold ? "cold" : "warm");
    json_decref(summary);
    return boards / seconds;
}

int main(int count, char **arguments) {
    puts("| Solution | Cold, boards/s | Warm, boards/s | Ratio |\n|---|--:|--:|--:|");
    for (int i = 3; i < count; i++) {
        double cold = boards_a_second(arguments, arguments[i], true);
        double warm = boards_a_second(arguments, arguments[i], false);
        printf("| %s | %.0f | %.0f | %.1f× |\n", base_name(arguments[i]), cold, warm, warm / cold);
        fflush(stdout);
    }
    return EXIT_CLEAN;
}
