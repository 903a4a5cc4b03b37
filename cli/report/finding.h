/* The one report writer: a finding on the screen, on disk, and in the summaries. */
#ifndef SHARK_FINDING_H
#define SHARK_FINDING_H

#include "compare.h"
#include "system/text.h"

typedef struct {
    const char *kind;     /* one word that is safe in a file name, such as "mismatch" */
    const char *found_by; /* an engine, "corpus" and so on; or NULL */
    bool reproduced;
    shark_board board, original;
    text headline;
    text details;    /* whole lines */
    text command;    /* reproduces it from the saved file */
    text standalone; /* reproduces it from a board on standard input; may be empty */
    bool compared;   /* whether `outcome` is set, to draw a picture from */
    comparison outcome;
} finding;

/* Starts zeroed. */
typedef struct {
    finding *items;
    size_t count;
} finding_list;

void finding_add_comparison(finding *found, const comparison *outcome);

/* The kind and the board's name, so the same finding is always the same file. */
text finding_name(const finding *found);
text finding_path(const char *out, const finding *found, const char *extension);

void finding_print(FILE *stream, const finding *found);

/* Prints the finding, then saves it under OUT/findings and adds it to the list. In that order,
 * the log has it even if the disk is full. */
void finding_publish(finding_list *list, const char *out, const finding *found);

#endif
