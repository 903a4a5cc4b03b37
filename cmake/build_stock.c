/* Usage: build-stock SOURCE TOOL
 * Builds one tool around the stock core, and puts it where the program looks for it. */
#include "os/console.h"
#include "os/parts.h"
#include "subject/core.h"

static bool install(core *stock, const char *wanted, GError **error) {
    for (int i = 0; i < CORE_FRONTS * CORE_BUILDS; i++) {
        core_front front = (core_front)(i / CORE_BUILDS);
        core_build build = (core_build)(i % CORE_BUILDS);
        g_autofree char *name = core_tool_name(front, build);
        if (!g_str_equal(name, wanted))
            continue;
        g_autofree char *built = core_tool(stock, front, build, error);
        g_autofree char *path = tool_path(name);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        return built && g_file_get_contents(built, &bytes, &size, error) &&
               remove_tree(built, error) &&
               g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                        0777, error);
    }
    return refuse(error, "no such tool: %s", wanted);
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    if (count != 3)
        return EXIT_UNTESTED;
    core_choice choice = {(char *[]){arguments[1], NULL}};
    g_autoptr(core) stock = core_open(&choice, &error);
    if (stock && install(stock, arguments[2], &error))
        return EXIT_CLEAN;
    note("%s", error->message);
    return EXIT_UNTESTED;
}
