/* Usage: bench-faults FAULTS_FOLDER PLOT.svg CPU_SECONDS TRIALS BOARDS JOBS FAULT...
 * How soon each search finds each planted fault from an empty corpus. A trial is timed up to the
 * start of the execution that fails, so that waiting out a hang costs no strategy anything. */
#include "faults.h"

#include "campaign/engine.h"
#include "decode.h"
#include "sanitizers.h"
#include "system/files.h"
#include "system/processes.h"
#include "system/status.h"

#include <stdlib.h>

/* No execution of a right core, and no annealing run, comes near this much CPU time. */
static const double hang_seconds = 1.5;

const char *const strategy_titles[STRATEGIES] = {"libFuzzer", "AFL++", "Plain libFuzzer",
                                                 "Uniform random"};

typedef struct {
    const char *fault;
    strategy search;
    int seed;
    double budget;
    const char *boards;
    trial_result *result;
} task;

typedef struct {
    task task;
    engine_job job;
    text folder;
} slot;

static void start(slot *self, const char *faults_folder, const task *next) {
    self->task = *next;
    remove_tree(self->folder.s);
    text seeds = text_of("%s/seeds", self->folder.s);
    make_folders(seeds.s);
    shark_board blank = decode_board(NULL, 0);
    write_string(text_of("%s/blank", seeds.s).s, board_text(&blank).s);

    static const char *const files[STRATEGIES] = {"libfuzzer-address", "afl-address",
                                                  "libfuzzer-plain", "uniform"};
    text tools = text_of("%s/%s/libexec/sharkfuzz", faults_folder, next->fault);
    engine_kind kind = next->search == GUIDED_AFL ? AFL : LIBFUZZER;
    engine_settings settings = {seeds.s, self->folder.s, self->folder.s, 1e6, (uint64_t)next->seed};
    text target = text_of("%s/%s", tools.s, files[next->search]);
    command run = {0};
    if (next->search == UNIFORM) {
        WORDS_ADD(&run.arguments, target.s, text_of("%d", next->seed).s, next->boards);
        set_sanitizer_options(&run, false, false);
    } else {
        run = engine_command(kind, 1, &settings, target.s, text_of("%s/afl-mutator.so", tools.s).s);
    }
    self->job = engine_launch(kind, 1, &settings, run);
}

/* Returns whether the trial is over. */
static bool watch(slot *self) {
    trial_result *result = self->task.result;
    const tally *shared = self->job.shared;
    bool ended = child_has_ended(&self->job.process);
    double cpu = ended ? result->cpu_seconds : cpu_of_family(self->job.process.id);
    if ((double)shared->executions > result->executions) {
        result->executions = (double)shared->executions;
        result->cpu_seconds = cpu;
    }
    bool stuck = shared->unfinished && cpu - result->cpu_seconds > hang_seconds;
    result->found = stuck || (ended && shared->unfinished) ||
                    engine_count_artifacts(self->job.kind, self->folder.s) > 0;
    if (ended && !result->found && (self->task.search != UNIFORM || self->job.process.status != 0))
        die("%s broke down on %s", strategy_titles[self->task.search], self->task.fault);
    if (!ended && !result->found && result->cpu_seconds <= self->task.budget)
        return false;
    result->found &= result->cpu_seconds <= self->task.budget;
    child_stop(&self->job.process, self->job.kind == AFL ? 3 : 0);
    return true;
}

static void run_tasks(const char *faults_folder, const task tasks[], size_t count, size_t jobs) {
    slot *slots = resize_array(NULL, jobs, sizeof *slots);
    for (size_t i = 0; i < jobs; i++)
        slots[i] = (slot){.folder = text_of("%s/%zu", scratch_folder(), i)};
    for (size_t started = 0, finished = 0; finished < count; await_event(NULL, 0, 0.02)) {
        if (interrupted())
            exit(EXIT_INTERRUPTED);
        for (size_t i = 0; i < jobs; i++) {
            if (slots[i].task.result && watch(&slots[i])) {
                slots[i].task.result = NULL;
                finished++;
            }
            if (!slots[i].task.result && started < count)
                start(&slots[i], faults_folder, &tasks[started++]);
        }
        if (progress_is_due())
            show_progress(text_of("%zu of %zu trials done", finished, count).s);
    }
    clear_progress();
    free(slots);
}

static int misses_last(const void *left, const void *right) {
    const trial_result *a = left;
    const trial_result *b = right;
    if (a->found != b->found)
        return b->found - a->found;
    return (a->cpu_seconds > b->cpu_seconds) - (a->cpu_seconds < b->cpu_seconds);
}

/* The median trial counts misses as slowest, so a search cannot look quick by missing. */
static void print_cell(trial_result trials[], int count) {
    qsort(trials, (size_t)count, sizeof *trials, misses_last);
    int found = 0;
    for (int i = 0; i < count; i++)
        found += trials[i].found;
    const trial_result *median = &trials[count / 2];
    printf(" %d/%d · %s · %s |", found, count,
           median->found ? text_of("%.1f s", median->cpu_seconds).s : "miss",
           rounded(median->executions).s);
}

static void print_table(fault_results faults[], size_t count, int trials, const char *boards) {
    printf("| Fault |");
    for (int search = 0; search < STRATEGIES; search++)
        printf(" %s |", strategy_titles[search]);
    printf(" %s uniform boards |\n|---|---|---|---|---|---|\n", rounded(strtod(boards, NULL)).s);
    for (size_t i = 0; i < count; i++) {
        printf("| %s |", faults[i].name);
        for (int search = 0; search < STRATEGIES; search++)
            print_cell(faults[i].trials[search], trials);
        printf(" %s |\n", faults[i].million.found
                              ? text_of("found at %s", rounded(faults[i].million.executions).s).s
                              : "**survives**");
    }
}

int main(int count, char **arguments) {
    enum { FOLDER = 1, PLOT, SECONDS, TRIALS, BOARDS, JOBS, FIRST_FAULT };
    if (count <= FIRST_FAULT)
        die("usage: bench-faults FAULTS_FOLDER PLOT.svg CPU_SECONDS TRIALS BOARDS JOBS FAULT...");
    double budget = strtod(arguments[SECONDS], NULL);
    int trials = (int)strtol(arguments[TRIALS], NULL, 10);
    size_t jobs = strtoul(arguments[JOBS], NULL, 10);
    if (!(budget > 0) || trials < 1 || trials > MOST_TRIALS || jobs < 1)
        die("the time and the jobs must be above 0, and the trials 1 to %d", MOST_TRIALS);

    size_t fault_count = (size_t)(count - FIRST_FAULT);
    fault_results *faults = resize_array(NULL, fault_count, sizeof *faults);
    task *tasks = resize_array(NULL, fault_count * (STRATEGIES * MOST_TRIALS + 1), sizeof *tasks);
    size_t task_count = 0;
    for (size_t i = 0; i < fault_count; i++) {
        fault_results *fault = &faults[i];
        *fault = (fault_results){0};
        snprintf(fault->name, sizeof fault->name, "%s", arguments[FIRST_FAULT + i]);
        /* Seeds differ between faults too, so that one lucky run is not counted for them all. */
        for (strategy search = 0; search < STRATEGIES; search++)
            for (int trial = 0; trial < trials; trial++)
                tasks[task_count++] =
                    (task){fault->name, search,          (int)i * MOST_TRIALS + trial + 1,
                           budget,      "1000000000000", &fault->trials[search][trial]};
        tasks[task_count++] =
            (task){fault->name, UNIFORM, 0, 1e9, arguments[BOARDS], &fault->million};
    }
    scratch_folder();
    run_tasks(arguments[FOLDER], tasks, task_count, jobs);
    print_table(faults, fault_count, trials, arguments[BOARDS]);
    plot_faults(arguments[PLOT], faults, fault_count, trials, budget);
    free(tasks);
    free(faults);
    return EXIT_CLEAN;
}
