#include "os/os.h"

#include <stdatomic.h>
#include <sys/ioctl.h>

/* A process has one terminal and one set of signals. */
static atomic_bool progress_on_screen, interrupt_seen;
static GMutex limitations_lock;

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void print_line(FILE *stream, const char *line) {
    LOCAL_ARENA;
    clear_progress();
    fprintf(stream, "%s\n", printable(line));
    fflush(stream);
}

GPtrArray *limitations(void) {
    static GPtrArray *noted;
    if (!noted)
        noted = g_ptr_array_new();
    return noted;
}

void note_limitation(const char *reason) {
    HOLD(&limitations_lock);
    if (!interrupted() && !g_ptr_array_find(limitations(), g_intern_string(reason), NULL)) {
        g_ptr_array_add(limitations(), (char *)g_intern_string(reason));
        note("warning: %s", reason);
    }
}

double now(void) {
    return (double)g_get_monotonic_time() / 1e6;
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

void draw_progress(char *line_to_free) {
    g_autofree char *line = line_to_free;
    if (!is_terminal(stderr)) {
        print_line(stderr, line);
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

static void on_signal(int number) {
    (void)number;
    interrupt_seen = true;
}

void catch_interrupts(void) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) /* nohup's choice stands. */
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
