#include "system/status.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static bool progress_on_screen;

static bool is_terminal(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

__attribute__((format(printf, 2, 0))) static void say(const char *prefix, const char *format,
                                                      va_list arguments) {
    text message;
    vsnprintf(message.s, sizeof message.s, format, arguments);
    fflush(stdout);
    clear_progress();
    fprintf(stderr, "%s%s\n", prefix, printable(message.s, strlen(message.s)).s);
}

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("sharkfuzz: ", format, arguments);
    va_end(arguments);
    exit(EXIT_UNTESTED);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
}

bool progress_is_due(void) {
    static double last;
    if (last == 0)
        last = now();
    if (now() - last < (is_terminal(stderr) ? 0.25 : 5.0))
        return false;
    last = now();
    return true;
}

void show_progress(const char *line) {
    if (!is_terminal(stderr)) {
        note("%s", line);
        return;
    }
    /* A line that wraps cannot be redrawn, so it is cut: at a comma, never within a number. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    size_t room = window.ws_col ? window.ws_col - 1U : 79;
    size_t length = strlen(line);
    while (length > room || (length > 0 && line[length] && !starts_with(line + length, ", ")))
        length--;
    fprintf(stderr, "\r%.*s\033[K", (int)length, line);
    progress_on_screen = true;
}

void clear_progress(void) {
    if (progress_on_screen)
        fputs("\r\033[K", stderr);
    progress_on_screen = false;
}

bool wants_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return is_terminal(stream) && !(refusal && *refusal);
}

double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void *resize_array(void *array, size_t count, size_t item_size) {
    void *resized = reallocarray(array, count ? count : 1, item_size);
    if (!resized)
        die("out of memory");
    return resized;
}
