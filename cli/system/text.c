#include "system/text.h"

#include "system/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

__attribute__((format(printf, 2, 0))) static void add(text *to, const char *format,
                                                      va_list arguments) {
    size_t used = strlen(to->s);
    int length = vsnprintf(to->s + used, sizeof to->s - used, format, arguments);
    if (length < 0 || (size_t)length >= sizeof to->s - used)
        die("a path or message is too long: %.60s...", to->s);
}

text text_of(const char *format, ...) {
    text result;
    result.s[0] = '\0';
    va_list arguments;
    va_start(arguments, format);
    add(&result, format, arguments);
    va_end(arguments);
    return result;
}

void text_add(text *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add(to, format, arguments);
    va_end(arguments);
}

/* The length of the UTF-8 character at `at`, or 0 if there is none. */
static size_t character_length(const char *at, size_t left) {
    const unsigned char *bytes = (const unsigned char *)at;
    if (bytes[0] < 0x80)
        return 1;
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4 || length > left)
        return 0;
    unsigned code = bytes[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const unsigned least[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool is_utf8(const char *bytes, size_t size) {
    for (size_t at = 0, length; at < size; at += length) {
        length = character_length(bytes + at, size - at);
        if (length == 0)
            return false;
    }
    return true;
}

static bool is_control(char c) {
    return (unsigned char)c < ' ' || c == 0x7F;
}

text printable(const char *bytes, size_t size) {
    text safe;
    size_t used = 0;
    for (size_t at = 0; at < size && used + 4 < sizeof safe.s;) {
        size_t length = character_length(bytes + at, size - at);
        if (length == 0 || (is_control(bytes[at]) && bytes[at] != '\n' && bytes[at] != '\t')) {
            if (bytes[at++] != '\r')
                safe.s[used++] = '?';
            continue;
        }
        memcpy(safe.s + used, bytes + at, length);
        used += length;
        at += length;
    }
    safe.s[used] = '\0';
    return safe;
}

text shell_word(const char *word) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+./:,@";
    if (*word && word[strspn(word, plain)] == '\0')
        return text_of("%s", word);
    bool escape = !is_utf8(word, strlen(word));
    for (const char *c = word; *c; c++)
        escape |= is_control(*c);

    text quoted = text_of("%s", escape ? "$'" : "'");
    for (const char *c = word; *c; c++) {
        if (escape && !strchr(plain, *c))
            text_add(&quoted, "\\%03o", (unsigned char)*c);
        else if (*c == '\'')
            text_add(&quoted, "'\\''");
        else
            text_add(&quoted, "%c", *c);
    }
    text_add(&quoted, "'");
    return quoted;
}

text grouped(unsigned long long number) {
    text digits = text_of("%llu", number);
    text result = text_of("%c", digits.s[0]);
    for (const char *digit = digits.s + 1; *digit; digit++)
        text_add(&result, "%s%c", strlen(digit) % 3 == 0 ? "," : "", *digit);
    return result;
}

text rounded(double count) {
    if (count >= 1e6)
        return text_of("%.1fM", count / 1e6);
    return count >= 1e4 ? text_of("%.0fk", count / 1e3) : text_of("%.0f", count);
}

bool starts_with(const char *string, const char *prefix) {
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(base_name(path), '.');
    return dot && strcasecmp(dot, extension) == 0;
}

const char *base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
