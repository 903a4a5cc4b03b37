#include "report/json.h"

#include <glib.h>
#include <stdlib.h>

json_t *json_text(const char *bytes) {
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    return json_string(valid);
}

json_t *json_texts(char *const list[]) {
    json_t *array = json_array();
    for (; list && *list; list++)
        json_array_append_new(array, json_text(*list));
    return array;
}

char *json_to_text(const json_t *value) {
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    char *line = g_strconcat(text ? text : "", "\n", NULL);
    free(text);
    return line;
}
