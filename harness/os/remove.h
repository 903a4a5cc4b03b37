/* Removal without a question. Only scratch folders and store/ownership.c may use it, and the lint
 * holds them to that. */
#ifndef SHARK_REMOVE_H
#define SHARK_REMOVE_H

#include "os/text.h"

/* A missing path is fine, and links are not followed. */
bool remove_tree(const char *path, GError **error);

#endif
