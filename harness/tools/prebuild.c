/* Usage: prebuild SOURCE PROGRAM
 * Builds one program around the default core, and puts it where sharkfuzz looks for it. */
#include "cores/core.h"

static bool install(core *tested, const char *name, GError **error) {
    for (int row = 0; row < DRIVERS * BUILDS; row++) {
        core_driver driver = (core_driver)(row / BUILDS);
        build_kind build = (build_kind)(row % BUILDS);
        if (!g_str_equal(core_program_name(driver, build), name))
            continue;
        const char *built = core_program(tested, driver, build, error);
        return built &&
               run_tool(command_new("cp", "--remove-destination", built, tool_path(name)), error);
    }
    return refuse(error, "no such program: %s", name);
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    core *tested = count == 3
                       ? core_open((core){(GStrv)WORDS(arguments[1]), .throwaway = true}, &error)
                       : NULL;
    if (tested && install(tested, arguments[2], &error))
        return EXIT_CLEAN;
    note("%s", error ? error->message : "Usage: prebuild SOURCE PROGRAM");
    return EXIT_UNTESTED;
}
