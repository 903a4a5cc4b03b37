/* Usage: bench-faults ROOT BUILD cold SECONDS TRIALS BOARDS
 *        bench-faults ROOT BUILD campaigns SECONDS
 * How soon each search finds the classic faults from an empty corpus, and whether a campaign, and a
 * hunt in half the time, find the others. */
#include "faults.h"

#include "os/files.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int by_time(const void *left, const void *right) {
    const trial *a = left;
    const trial *b = right;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

static void append_time(GString *out, double seconds) {
    g_string_append_printf(out, isinf(seconds) ? " miss |" : " %.1f s |", seconds);
}

/* The trials are by fault, then by search. The median counts a miss as slowest, so a search cannot
 * look quick by missing. */
static void print_cold(trial all[], guint faults, guint trials, GString *rows) {
    guint per_fault = PLOTTED * trials + 1;
    g_autofree trial *medians = g_new(trial, faults * PLOTTED);
    guint survivors = 0;
    g_string_append(rows, "| Fault | libFuzzer | AFL++ | Plain libFuzzer | Uniform random | "
                          "Uniform boards |\n|---|--:|--:|--:|--:|--:|\n");
    for (guint fault = 0; fault < faults; fault++) {
        trial *own = &all[fault * per_fault];
        g_string_append_printf(rows, "| %s |", own->fault[NAME]);
        for (guint search = 0; search < PLOTTED; search++) {
            qsort(own + search * trials, trials, sizeof *own, by_time);
            medians[search * faults + fault] = own[search * trials + trials / 2];
            append_time(rows, own[search * trials + trials / 2].seconds);
        }
        survivors += isinf(own[per_fault - 1].seconds) != 0;
        g_string_append(rows, isinf(own[per_fault - 1].seconds) ? " survives |\n" : " found |\n");
    }
    say("| Search | Faults found at the median, of %u | The middle fault | The slowest "
        "|\n|---|--:|--:|--:|",
        faults);
    for (guint search = 0; search < PLOTTED; search++) {
        trial *own = &medians[search * faults];
        qsort(own, faults, sizeof *own, by_time);
        guint found = 0;
        while (found < faults && !isinf(own[found].seconds))
            found++;
        g_autoptr(GString) times = g_string_new(NULL);
        append_time(times, own[faults / 2].seconds);
        append_time(times, own[faults - 1].seconds);
        say("| %s | %u |%s", search_titles[search], found, times->str);
    }
    say("\n%u of the faults survive %.0f uniform boards.", survivors, all[per_fault - 1].budget);
}

static void print_sets(const trial all[], guint count, search_kind search) {
    static const char *const sets[] = {"tuned", "held-out"};
    for (size_t set = 0; set < G_N_ELEMENTS(sets); set++) {
        g_autoptr(GString) found = g_string_new(NULL);
        g_autoptr(GString) missed = g_string_new(NULL);
        guint counts[2] = {0};
        for (const trial *next = all; next < all + count; next++) {
            if (next->search != search || strcmp(next->fault[SET], sets[set]) != 0)
                continue;
            GString *list = isinf(next->seconds) ? missed : found;
            g_string_append_printf(list, "%s%s", list->len ? ", " : "", next->fault[NAME]);
            if (list == found)
                g_string_append_printf(list, " %.0f s", next->seconds);
            counts[list == found]++;
        }
        say("| %s | %s | %u of %u | %s | %s |", search_titles[search], sets[set], counts[1],
            counts[0] + counts[1], found->str, missed->len ? missed->str : "none");
    }
}

/* Seeds differ between faults too, so that one lucky run is not counted for them all. */
static void plan_trials(GArray *trials, char **fault, bool cold, char **numbers) {
    double seconds = strtod(numbers[0], NULL);
    if (cold != (strcmp(fault[SET], "classic") == 0))
        return;
    for (int i = 0; cold && i < PLOTTED * strtol(numbers[1], NULL, 10); i++)
        g_array_append_vals(trials,
                            &(trial){fault, (search_kind)(i / strtol(numbers[1], NULL, 10)),
                                     (int)trials->len + 1, seconds},
                            1);
    g_array_append_vals(
        trials,
        &(trial){fault, cold ? MILLION : CAMPAIGN, 1, cold ? strtod(numbers[2], NULL) : seconds},
        1);
    if (!cold)
        g_array_append_vals(trials, &(trial){fault, HUNT, 1, seconds / 2}, 1);
}

int main(int count, char **arguments) {
    enum { ROOT = 1, BUILD, PART, NUMBERS };
    bool cold = count == NUMBERS + 3 && strcmp(arguments[PART], "cold") == 0;
    g_autofree char *path =
        cold || count == NUMBERS + 1
            ? g_build_filename(arguments[ROOT], "tests/faults/catalogue.tsv", NULL)
            : NULL;
    g_autoptr(GString) catalogue = path ? read_file(path, 1, NULL) : NULL;
    if (!catalogue)
        return EXIT_UNTESTED;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(catalogue->str), "\n", -1);
    g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GArray) planned = g_array_new(false, false, sizeof(trial));
    for (char **line = lines; *line; line++) {
        g_ptr_array_add(faults, g_strsplit(*line, "\t", -1));
        plan_trials(planned, faults->pdata[faults->len - 1], cold, arguments + NUMBERS);
    }
    trial *all = (trial *)(void *)planned->data;
    catch_interrupts();
    int processors = (int)g_get_num_processors();
    if (!run_trials(all, planned->len, cold ? processors : MAX(processors / 2, 1), arguments[ROOT],
                    arguments[BUILD]))
        return (int)status_of(false, false);
    if (!cold) {
        say("| Search | Set | Found | Times | Missed |\n|---|---|--:|---|---|");
        print_sets(all, planned->len, CAMPAIGN);
        print_sets(all, planned->len, HUNT);
        return EXIT_CLEAN;
    }
    guint trials = (guint)strtol(arguments[NUMBERS + 1], NULL, 10);
    g_autoptr(GString) rows = g_string_new(NULL);
    print_cold(all, planned->len / (PLOTTED * trials + 1), trials, rows);
    g_autofree char *plot = plot_trials(all, planned->len, all->budget);
    g_autofree char *plot_path = g_build_filename(arguments[BUILD], "faults.svg", NULL);
    g_autofree char *rows_path = g_build_filename(arguments[BUILD], "faults.md", NULL);
    note("The plot is in %s, and a row for each fault in %s", plot_path, rows_path);
    return (int)status_of(false, write_file(plot_path, plot, NULL) &&
                                     write_file(rows_path, rows->str, NULL));
}
