/* Errors, and other people's bytes as text. Every string returned is the caller's to g_free. */
#ifndef SHARK_TEXT_H
#define SHARK_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Sets `error`, and returns false. */
G_GNUC_PRINTF(2, 3) bool refuse(GError **error, const char *format, ...);

/* A saved file's bytes as UTF-8, with no BOM. They end with a NUL, and are UTF-8, CP949, or UTF-16
 * with its BOM. In any other encoding, only the ASCII is kept. */
char *decode_text(const char *bytes, size_t size);

/* Safe to show: control characters other than tabs and newlines, and broken UTF-8, become '?'.
 * A size of -1 means up to the NUL. */
char *printable(const char *bytes, gssize size);

/* Adds a space and a word that a shell reads back as exactly `word`, all on one line. */
void append_word(GString *command, const char *word);

/* The same for a path, which must not be taken for an option. */
void append_path(GString *command, const char *path);

/* The first group of the pattern's first match, or NULL. ^ and $ match at every line. */
char *first_match(const char *pattern, const char *text);

bool matches(const char *pattern, const char *text);

char *replace_all(const char *pattern, const char *text, const char *replacement);

/* Adds a copy of a word to a list that ends with NULL, or that is NULL. */
void append_to_list(GStrv *list, const char *word);

/* For sorting an array of strings. */
int compare_strings(gconstpointer left, gconstpointer right);

/* With thousands separators. */
char *grouped(guint64 number);

const char *plural(guint64 count); /* "s" or "" */

#endif
