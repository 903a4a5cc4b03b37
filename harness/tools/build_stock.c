/* Usage: build-stock SOURCE PROGRAM
 * Builds one program around the stock core, and puts it where sharkfuzz looks for it. */
#include "cores/core.h"
#include "os/console.h"
#include "os/parts.h"

static bool install(core *stock, core_driver driver, build_kind build, GError **error) {
    g_autofree char *name = core_program_name(driver, build);
    g_autofree char *built = core_program(stock, driver, build, error);
    g_autofree char *path = tool_path(name);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!built || !g_file_get_contents(built, &bytes, &size, error))
        return false;
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT,
                                    driver == DRIVER_NONE ? 0666 : 0777, error);
}

static bool install_by_name(core *stock, const char *wanted, GError **error) {
    for (core_driver driver = 0; driver < DRIVERS; driver++) {
        for (build_kind build = 0; build < BUILDS; build++) {
            g_autofree char *name = core_program_name(driver, build);
            if (g_str_equal(name, wanted))
                return install(stock, driver, build, error);
        }
    }
    return refuse(error, "no such program: %s", wanted);
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    if (count != 3)
        return EXIT_UNTESTED;
    core_choice choice = {(char *[]){arguments[1], NULL}, .throwaway = true};
    g_autoptr(core) stock = core_open(&choice, &error);
    if (stock && install_by_name(stock, arguments[2], &error))
        return EXIT_CLEAN;
    note("%s", error->message);
    return EXIT_UNTESTED;
}
