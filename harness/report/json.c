#include "report/report.h"

static void release(gpointer value) {
    json_decref(value);
}

json_t *json_own(json_t *value) {
    return arena_own(value, release);
}

json_t *json_text(const char *bytes) {
    return bytes ? json_string(arena_text(g_utf8_make_valid(bytes, -1))) : json_null();
}

json_t *json_texts(const GPtrArray *list) {
    json_t *array = json_array();
    FOR_EACH (const char, text, list)
        json_array_append_new(array, json_text(text));
    return array;
}

json_t *json_words(GStrv words) {
    return json_texts(&(GPtrArray){(gpointer *)words, g_strv_length(words)});
}

json_t *json_rounded(double number, int decimals) {
    return json_real(round(number * pow(10, decimals)) / pow(10, decimals));
}

char *json_to_text(const json_t *value) {
    return formatted(
        "%s\n",
        (char *)arena_own(json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(10)), free));
}
