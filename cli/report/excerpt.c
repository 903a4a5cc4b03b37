#include "report/excerpt.h"

#include <regex.h>
#include <string.h>

enum { EXCERPT_LINES = 12, LONGEST_LINE = 200 };

/* The first group of the pattern's first match, or an empty text. */
static text first_match(const char *pattern, const char *subject) {
    regex_t compiled;
    regmatch_t groups[2];
    text found = text_of("%s", "");
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        return found;
    if (regexec(&compiled, subject, 2, groups, 0) == 0)
        found =
            text_of("%.*s", (int)(groups[1].rm_eo - groups[1].rm_so), subject + groups[1].rm_so);
    regfree(&compiled);
    return found;
}

text crash_cause(const run_result *run) {
    static const char *const patterns[] = {
        "^SUMMARY: [A-Za-z]+Sanitizer: ([A-Za-z-]+)",
        "^Exception in thread \"[^\"]*\" ([A-Za-z0-9_.$]+)",
        "^([A-Za-z_.]*(Error|Exception))(:|$| \\[)",
    };
    if (strstr(run->errors.bytes, "ERROR: LeakSanitizer"))
        return text_of("memory-leak");
    for (size_t i = 0; i < COUNT_OF(patterns) && run->errors.size > 0; i++) {
        text cause = first_match(patterns[i], run->errors.bytes);
        if (cause.s[0])
            return cause;
    }
    return describe_status(run->status);
}

static text first_lines(const char *at, const char *end, int count) {
    text lines = text_of("%s", "");
    for (; at < end && count > 0; count--) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((newline ? newline : end) - at);
        text_add(&lines, "  %s%s\n", printable(at, length < LONGEST_LINE ? length : LONGEST_LINE).s,
                 length > LONGEST_LINE ? "..." : "");
        at += length + 1;
    }
    return lines;
}

text last_lines(const char *bytes, size_t size, int count) {
    while (size > 0 && (bytes[size - 1] == '\n' || bytes[size - 1] == '\r'))
        size--;
    size_t start = size;
    for (int lines = 0; start > 0 && (bytes[start - 1] != '\n' || ++lines < count);)
        start--;
    return first_lines(bytes + start, bytes + size, count);
}

text error_excerpt(const tail *errors) {
    static const char *const openings[] = {
        "runtime error: ", "==ERROR: ", "==WARNING: ", "Exception in thread "};
    const char *end = errors->bytes + errors->size;
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        const char *start = strstr(errors->bytes, openings[i]);
        if (!start)
            continue;
        while (start > errors->bytes && start[-1] != '\n')
            start--;
        /* What follows a sanitizer's stack is a map of memory. */
        const char *stack = strstr(start, "#0 ");
        const char *gap = stack ? strstr(stack, "\n\n") : NULL;
        return first_lines(start, gap ? gap : end, EXCERPT_LINES);
    }
    return last_lines(errors->bytes, errors->size, EXCERPT_LINES);
}
