#include "report/report.h"

GString *svg_start(int width, int height, const char *title) {
    return new_string(formatted(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
        "font-family='DejaVu Sans, Verdana, sans-serif' font-size='13' text-anchor='middle' "
        "fill='" INK "'>\n"
        "<title>%s</title>\n<rect width='100%%' height='100%%' rx='8' fill='#f7f9fb'/>\n",
        width, height, width, height, title));
}

void svg_text(GString *svg, double x, double y, const char *style, const char *words) {
    append(svg, "<text x='%.0f' y='%.0f' %s>%s</text>\n", x, y, style, words);
}

char *svg_end(GString *svg) {
    return g_string_append(svg, "</svg>\n")->str;
}
