#ifndef SHARK_LANGUAGES_H
#define SHARK_LANGUAGES_H

#include "hunt/subject.h"

typedef struct {
    const char *name;
    const char *extensions[5];
    /* Sets the subject's commands, or returns false with the compiler's message. */
    bool (*build)(subject *self, bool sanitize, text *message);
    allowance allowed;
    bool hash_comments, can_sanitize;
} language;

/* By the file's extension; NULL if it is none of them. */
const language *language_of(const char *path);

extern const allowance unknown_language_allowance;

#endif
