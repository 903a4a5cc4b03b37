/* Usage: bench-faults ROOT BUILD FAULTS SECONDS TRIALS SEARCH...
 * Runs each search of searches.c on each fault whose row of the catalogue matches the pattern
 * FAULTS, with the seeds 1 to TRIALS. SEARCH@NAME runs the version in BUILD/versions/NAME. Prints a
 * row for each fault and one for each search, and leaves a plot of each search in
 * BUILD/faults-1.svg and so on. */
#include "faults.h"

#include "report/report.h"

#include <math.h>
#include <stdlib.h>

enum { ROOT = 1, BUILD, FAULTS, SECONDS, TRIALS, SEARCHES };

/* Times under this are all the same to a user, and would swing a geometric mean. */
static const double least_seconds = 0.2;

/* Two searches are compared on the faults that take either longer than this. */
static const double trivial_seconds = 1;

static const double soon_seconds = 10;

typedef struct {
    char **labels;
    guint searches, faults, repeats;
    trial *trials; /* by repeat, then by fault, then by column, so that a busy minute slows all */
} results;

static const trial *trial_at(const results *all, guint fault, guint repeat, guint column) {
    return &all->trials[(repeat * all->faults + fault) * all->searches + column];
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
                if (!isnan(seconds))
                    g_string_append_printf(table, isinf(seconds) ? " miss" : " %.1f", seconds);
            }
            g_string_append(table, " |");
        }
    }
    say("%s\n", table->str);
}

static int compare_seconds(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* A trial that was left out counts as a miss, which its median is in any case. */
static double median_seconds(const results *all, guint fault, guint column) {
    double *seconds = NEW(double, all->repeats);
    for (guint repeat = 0; repeat < all->repeats; repeat++)
        seconds[repeat] = fmin(trial_at(all, fault, repeat, column)->seconds, INFINITY);
    qsort(seconds, all->repeats, sizeof *seconds, compare_seconds);
    return seconds[all->repeats / 2];
}

/* A miss counts as twice the budget, so that a search cannot look quick by missing. */
static double log_of(const results *all, double seconds) {
    return log(CLAMP(seconds, least_seconds, 2 * all->trials->budget));
}

/* Faults that both miss say nothing of which is quicker. */
static char *against_first(const results *all, guint column) {
    guint count = 0;
    double gaps = 0, squares = 0;
    for (guint fault = 0; fault < all->faults; fault++) {
        double first = median_seconds(all, fault, 0), own = median_seconds(all, fault, column);
        if (fmax(first, own) <= trivial_seconds || isinf(fmin(first, own)))
            continue;
        double gap = log_of(all, own) - log_of(all, first);
        count++;
        gaps += gap;
        squares += gap * gap;
    }
    if (column == 0 || count == 0)
        return "";
    double mean = gaps / count;
    double error = sqrt(fmax(squares / count - mean * mean, 0) / count);
    return formatted("%.2f (%.2f to %.2f) on %u", exp(mean), exp(mean - 2 * error),
                     exp(mean + 2 * error), count);
}

static void print_search(const results *all, guint column) {
    guint found = 0, found_soon = 0;
    double logs = 0;
    for (guint fault = 0; fault < all->faults; fault++) {
        double seconds = median_seconds(all, fault, column);
        found += isfinite(seconds) != 0;
        found_soon += seconds <= soon_seconds;
        logs += log_of(all, seconds);
    }
    say("| %s | %u of %u | %u | %.1f s | %s |", all->labels[column], found, all->faults, found_soon,
        exp(logs / all->faults), against_first(all, column));
}

static GArray *share_found_over_time(const results *all, guint column) {
    enum { SAMPLES = 200 };
    GArray *points = new_array(sizeof(plot_point));
    for (int sample = 0; sample <= SAMPLES; sample++) {
        plot_point point = {all->trials->budget * sample / (double)SAMPLES};
        for (guint fault = 0; fault < all->faults; fault++)
            if (median_seconds(all, fault, column) <= point.x)
                point.y += 100.0 / all->faults;
        g_array_append_val(points, point);
    }
    return points;
}

static bool draw(const results *all, const char *folder) {
    bool is_drawn = true;
    for (guint column = 0; column < all->searches; column++) {
        char *title =
            formatted("per cent of faults that %s finds, by the median seed", all->labels[column]);
        char *picture = draw_plot(title, "Seconds", (plot_point){all->trials->budget, 100},
                                  share_found_over_time(all, column));
        is_drawn &= write_file(formatted("%s/faults-%u.svg", folder, column + 1), picture, NULL);
    }
    return is_drawn;
}

static bool run(results *all, const GPtrArray *faults, char **arguments) {
    bench_paths paths = {arguments[ROOT], arguments[BUILD]};
    guint count = all->faults * all->repeats * all->searches;
    for (guint i = 0; i < count; i++) {
        GStrv label = split(all->labels[i % all->searches], "@");
        guint round = i / all->searches;
        all->trials[i] =
            (trial){&paths,
                    faults->pdata[round % all->faults],
                    find_search(label[0]),
                    label[1] ? join_path(paths.build, "versions", label[1]) : paths.root,
                    (int)(round / all->faults) + 1,
                    strtod(arguments[SECONDS], NULL),
                    .seconds = NAN};
        if (!all->trials[i].search) {
            note("no such search: %s", label[0]);
            return false;
        }
    }
    catch_interrupts();
    return count > 0 && run_trials(all->trials, all->faults * all->searches, all->repeats);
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
    say("Each fault counts with the median of its seeds. A range is two standard errors.\n");
    say("| Search | Found | Within %g s | Geometric mean | Time against the first |", soon_seconds);
    say("|---|--:|--:|--:|--:|");
    for (guint column = 0; column < all.searches; column++)
        print_search(&all, column);
    return (int)status_of(false, draw(&all, arguments[BUILD]));
}
