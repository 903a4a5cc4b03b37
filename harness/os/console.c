#include "os/console.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A process has one terminal and one set of signals. */
static atomic_bool progress_on_screen, interrupt_seen;

static bool is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

G_GNUC_PRINTF(2, 0) static void print_line(FILE *stream, const char *format, va_list arguments) {
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = printable(line, -1);
    clear_progress();
    fprintf(stream, "%s\n", safe);
    fflush(stream);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stderr, format, arguments);
    va_end(arguments);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(stdout, format, arguments);
    va_end(arguments);
}

static GMutex limitations_lock;
static GStrv limitations_noted;

void note_limitation(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (interrupted())
        return;
    g_mutex_lock(&limitations_lock);
    if (!limitations_noted || !g_strv_contains((const char *const *)limitations_noted, reason)) {
        append_to_list(&limitations_noted, reason);
        note("warning: %s", reason);
    }
    g_mutex_unlock(&limitations_lock);
}

GStrv limitations(void) {
    g_mutex_lock(&limitations_lock);
    GStrv copy = limitations_noted ? g_strdupv(limitations_noted) : g_new0(char *, 1);
    g_mutex_unlock(&limitations_lock);
    return copy;
}

bool progress_is_due(void) {
    static _Atomic double last;
    if (last == 0)
        last = now();
    if (now() - last < 0.25 || (now() - last < 5 && !is_terminal(stderr)))
        return false;
    last = now();
    return true;
}

void show_progress(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!is_terminal(stderr)) {
        note("%s", line);
        return;
    }
    /* A line that wraps cannot be redrawn, so it is cut: at a comma, never within a number. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    size_t columns = window.ws_col ? window.ws_col : 80;
    while (strlen(line) >= columns) {
        char *comma = g_strrstr(line, ", ");
        if (!comma)
            return;
        *comma = '\0';
    }
    fprintf(stderr, "\r%s\033[K", line);
    progress_on_screen = true;
}

void clear_progress(void) {
    if (atomic_exchange(&progress_on_screen, false))
        fputs("\r\033[K", stderr);
}

bool wants_colour(FILE *stream) {
    const char *refusal = g_getenv("NO_COLOR");
    return is_terminal(stream) && !(refusal && *refusal);
}

static void on_signal(int number) {
    (void)number;
    interrupt_seen = true;
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* nohup's choice stands */
        sigaction(SIGHUP, &action, NULL);
}

bool interrupted(void) {
    return interrupt_seen;
}

void forget_interrupt(void) {
    interrupt_seen = false;
}

exit_status status_of(bool found, bool tested) {
    if (found)
        return EXIT_FINDING;
    if (interrupted())
        return EXIT_INTERRUPTED;
    return tested ? EXIT_CLEAN : EXIT_UNTESTED;
}
