/* Any bytes as JSON. */
#ifndef SHARK_JSON_H
#define SHARK_JSON_H

#include <jansson.h>

json_t *json_text(const char *bytes);
json_t *json_texts(char *const list[]); /* which ends with NULL */

/* As it is saved, for the caller to g_free. */
char *json_to_text(const json_t *value);

#endif
