/* Usage: add-sites FILE
 * Adds the sites to a file of LLVM text, in place. For .clusterfuzzlite/build.sh, which has no
 * sharkfuzz to do that. */
#include "build/instrument.h"

#include <glib.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    g_autofree char *plain = NULL;
    if (count == 2 && g_file_get_contents(arguments[1], &plain, NULL, &error)) {
        g_autofree char *instrumented = add_sites(plain);
        if (g_file_set_contents(arguments[1], instrumented, -1, &error))
            return EXIT_SUCCESS;
    }
    g_printerr("%s\n", error ? error->message : "Usage: add-sites FILE");
    return EXIT_FAILURE;
}
