#include "cores/stock.h"

#include "os/parts.h"

char *stock_source(void) {
    return real_data_path(STOCK_NAME);
}

bool is_stock(char *const sources[]) {
    g_autofree char *stock = data_path(STOCK_NAME);
    return !sources || (!sources[1] && is_within(sources[0], stock));
}

bool stock_comes_built(void) {
    g_autofree char *source = data_path(STOCK_NAME);
    g_autofree char *built_from = tool_path("built-from.c");
    g_autoptr(GString) now = is_installed() ? read_file(source, 1, NULL) : NULL;
    g_autoptr(GString) then = now ? read_file(built_from, 1, NULL) : NULL;
    return then && g_string_equal(now, then);
}
