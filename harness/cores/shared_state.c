#include "cores/shared_state.h"

#include "cores/object.h"

/* The compiler's own: counters, guards, and what <iostream> declares. */
static const char not_the_cores[] = "^(__|\\.|_?GLOBAL_|DW\\.ref|guard variable|reference "
                                    "temporary|std::|\\(anonymous namespace\\)::__)";

/* Clang names a function's static `function.name`, with a number after it if there are two. */
static char *name_in_source(const char *symbol) {
    g_autofree char *unnumbered = replace_all("\\.\\d+$", symbol, "");
    return replace_all("^\\w+\\.|^.*\\)( const)?::|^shark_solve::", unnumbered, "");
}

/* The unoptimized build has each variable whole, and under its own name. */
GStrv core_shared_state(core *self, GError **error) {
    g_autofree char *object =
        core_program(self, DRIVER_NONE,
                     core_has_build(self, BUILD_COVERAGE) ? BUILD_COVERAGE : BUILD_GCC, error);
    g_autoptr(command) list =
        object ? command_new("nm", NO_PLUGINS, "--format=sysv", "--demangle", object, NULL) : NULL;
    g_autofree char *table = list ? run_tool(list, error) : NULL;
    if (!table)
        return NULL;
    GStrv names = g_new0(char *, 1);
    g_auto(GStrv) rows = g_strsplit(table, "\n", -1);
    for (char **row = rows; *row; row++) {
        g_autofree char *symbol = first_match(
            "^(.*?) *\\|\\w+\\|.*\\| *OBJECT\\|.*\\|\\.l?(bss|data(?!\\.rel\\.ro))", *row);
        if (!symbol || matches(not_the_cores, symbol))
            continue;
        g_autofree char *name = name_in_source(symbol);
        if (!g_strv_contains((const char *const *)names, name))
            append_to_list(&names, name);
    }
    return names;
}
