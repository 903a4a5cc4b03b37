/* Usage: bench-faults ROOT BUILD FAULTS SECONDS TRIALS SEARCH...
 * Runs each search of searches.c on each fault whose row of the catalogue matches the pattern
 * FAULTS. Prints a row for each fault and
 * one for each search, and leaves a plot of the first four searches in BUILD/faults.svg. */
#include "faults.h"

#include "report/report.h"

#include <math.h>
#include <stdlib.h>

enum { ROOT = 1, BUILD, FAULTS, SECONDS, TRIALS, SEARCHES };

/* Times under this are all the same to a user, and would swing a geometric mean. */
static const double least_seconds = 0.2;

typedef struct {
    char **labels;
    guint searches, faults, repeats;
    trial *trials; /* by fault, then by repeat, then by column, so that a busy minute slows all */
} results;

static const trial *trial_at(const results *all, guint fault, guint repeat, guint column) {
    return &all->trials[(fault * all->repeats + repeat) * all->searches + column];
}

static void print_faults(const results *all) {
    char *labels = joined(all->labels, " | ");
    GString *table = new_string(NULL);
    g_string_printf(table, "| Seconds | %s |\n|---|", labels);
    for (guint column = 0; column < all->searches; column++)
        g_string_append(table, "--:|");
    for (guint fault = 0; fault < all->faults; fault++) {
        g_string_append_printf(table, "\n| %s |", trial_at(all, fault, 0, 0)->fault[NAME]);
        for (guint column = 0; column < all->searches; column++) {
            for (guint repeat = 0; repeat < all->repeats; repeat++) {
                double seconds = trial_at(all, fault, repeat, column)->seconds;
                g_string_append_printf(table, isinf(seconds) ? " miss" : " %.1f", seconds);
            }
            g_string_append(table, " |");
        }
    }
    say("%s\n", table->str);
}

/* A miss counts as twice the budget, so that a search cannot look quick by missing. */
static double log_seconds(const trial *done) {
    return log(CLAMP(done->seconds, least_seconds, 2 * done->budget));
}

/* Each trial is paired with the first search's on the same fault. */
static void print_search(const results *all, guint column) {
    guint count = all->faults * all->repeats;
    guint found = 0;
    double logs = 0, gaps = 0, squares = 0;
    for (guint i = 0; i < count; i++) {
        const trial *first = &all->trials[i * all->searches];
        double gap = log_seconds(first + column) - log_seconds(first);
        found += isfinite(first[column].seconds) != 0;
        logs += log_seconds(first + column);
        gaps += gap;
        squares += gap * gap;
    }
    double mean = gaps / count;
    double error = sqrt(fmax(squares / count - mean * mean, 0) / count);
    say("| %s | %u of %u | %.1f s | %.2f (%.2f to %.2f) |", all->labels[column], found, count,
        exp(logs / count), exp(mean), exp(mean - 2 * error), exp(mean + 2 * error));
}

static GArray *share_found_over_time(const results *all, guint column) {
    enum { SAMPLES = 200 };
    guint count = all->faults * all->repeats;
    GArray *points = new_array(sizeof(plot_point));
    for (int sample = 0; sample <= SAMPLES; sample++) {
        plot_point point = {all->trials->budget * sample / (double)SAMPLES};
        for (guint i = 0; i < count; i++)
            if (all->trials[i * all->searches + column].seconds <= point.x)
                point.y += 100.0 / count;
        g_array_append_val(points, point);
    }
    return points;
}

static bool draw(const results *all, const char *folder) {
    plot_line lines[MOST_PLOT_LINES];
    guint count = MIN(all->searches, MOST_PLOT_LINES);
    for (guint column = 0; column < count; column++)
        lines[column] = (plot_line){all->labels[column], share_found_over_time(all, column)};
    char *picture = draw_plot("per cent of trials that have found their fault", "Seconds",
                              (plot_point){all->trials->budget, 100}, lines, (int)count);
    char *path = join_path(folder, "faults.svg");
    return write_file(path, picture, NULL);
}

static bool run(results *all, const GPtrArray *faults, char **arguments) {
    bench_paths paths = {arguments[ROOT], arguments[BUILD]};
    guint count = all->faults * all->repeats * all->searches;
    for (guint i = 0; i < count; i++) {
        const char *label = all->labels[i % all->searches];
        guint round = i / all->searches;
        all->trials[i] = (trial){&paths, faults->pdata[round / all->repeats], find_search(label),

                                 (int)round + 1, strtod(arguments[SECONDS], NULL)};
        if (!all->trials[i].search) {
            note("no such search: %s", label);
            return false;
        }
    }
    catch_interrupts();
    return count > 0 && run_trials(all->trials, count);
}

int main(int count, char **arguments) {
    if (count <= SEARCHES) {
        note("Usage: bench-faults ROOT BUILD FAULTS SECONDS TRIALS SEARCH...");
        return EXIT_UNTESTED;
    }
    GPtrArray *faults = read_faults(arguments[ROOT], arguments[FAULTS]);
    results all = {arguments + SEARCHES, (guint)count - SEARCHES, faults->len,
                   (guint)strtol(arguments[TRIALS], NULL, 10)};
    all.trials = NEW(trial, (size_t)all.faults * all.repeats * all.searches);
    if (!run(&all, faults, arguments))
        return (int)status_of(false, false);
    print_faults(&all);
    say("| Search | Found | Geometric mean | Against the first, with two standard errors "
        "|\n|---|--:|--:|--:|");
    for (guint column = 0; column < all.searches; column++)
        print_search(&all, column);
    return (int)status_of(false, draw(&all, arguments[BUILD]));
}
