/* This folder makes all that people read, from outcomes and findings, and keeps the --out folder.
 * No decision reads those words back. */
#ifndef SHARK_REPORT_H
#define SHARK_REPORT_H

#include "cores/core.h"
#include "triage/triage.h"

#include <jansson.h>

/* ---- report.c: a finding in words, for the screen, its file and the summaries. */

/* Returns one word that is safe in a file name, such as "mismatch". */
const char *kind_of(const finding *found);

/* The name is the kind and the boards' name, so the same finding is always the same file. */
char *finding_name(const finding *found);

char *headline_of(const finding *found);

/* Returns the command that fails again on `path`. */
char *command_of(const finding *found, const char *path);

/* The whole report ends with commands if the finding has a path. */
char *report_of(const finding *found);

/* ---- annotations.c */

#define is_under_actions() (g_strcmp0(g_getenv("GITHUB_ACTIONS"), "true") == 0)

/* Prints the report, and under GitHub Actions its annotations. */
void print_report(const finding *found);

/* ---- details.c */

/* Returns the body of a report. Each paragraph ends with an empty line. */
char *details_of(const finding *found);

/* Returns the rule that describes the first wrong meal, where that settles it; or NULL. */
const char *rule_of(const finding *found);

/* ---- limits.c: the core's arrays, rings and narrow types. */

typedef struct {
    const char *place, *what; /* The place is FILE:LINE. */
    double value, limit;      /* They are as in a site. */
    bool only_points;
} limit_reach;

/* Sets all but the numbers from a site. Returns whether the user chose its limit. */
bool name_limit(const site_readings *readings, int index, limit_reach *out);

/* Index 59 of an array of 63 reads as 60 of 63. A pointer may point just past a full array. */
json_int_t as_shown(const limit_reach *self, double value);
char *reach_of(const limit_reach *self);
bool is_past_limit(const limit_reach *self);

/* Sets the finding's `overrun`, by running it on the instrumented build. */
void find_overrun(finding *found, core *tested);

/* ---- game_table.c */

/* Returns a table of the meals, and why the game ended. A game of over `most_rows` meals is shown
 * by its first and last ones, and those around `wrong_meal`, which is counted from 1 or else is
 * 0. */
char *game_table(const shark_board *board, int most_rows, int wrong_meal);

/* ---- svg.c, picture.c and plot.c. A picture brings its own paper, so it reads the same on light
 * and dark pages. Blue and orange stay apart for colour-blind readers, and marks differ in shape
 * too. */

#define INK "#1c2733"
#define MUTED "#5b6b7b"
#define RULED "#d5dce3"
#define BLUE "#0b62c4"
#define ORANGE "#c64600"

GString *svg_start(int width, int height, const char *title);
void svg_text(GString *svg, double x, double y, const char *style, const char *words);
char *svg_end(GString *svg);

/* Draws the board, the shark's route and its numbered meals. */
char *draw_game(const shark_board *board);

/* Draws the same up to the first wrong meal, and then the move of each solver. */
char *draw_finding(const finding *found);

typedef struct {
    double x, y;
} plot_point;

/* Draws a staircase through the points, from the origin. */
char *draw_plot(const char *title, const char *x_label, plot_point most, const GArray *points);

/* ---- workspace.c: the --out folder of a run, with its lock and its findings. */

/* This is what the user asked of a run. Each command reads the fields of its own options. */
typedef struct {
    const char *command;
    core *tested;
    GStrv corpora, paths; /* Both are only read. */
    const char *out, *engine, *since;
    double seconds, quiet_seconds, max_slowdown;
    uint64_t runs, seed;
    int jobs;
    bool keep_going;
} run_plan;

typedef struct {
    const run_plan *plan;
    const char *out;
    own_files *files;
    GPtrArray *findings;
    json_t *earlier; /* This is the summary that was there, or NULL. */

    /* The summaries are made from the rest. */
    uint64_t executions;
    double started;
    records *best;
    json_t *own_keys;
    GString *remarks;
    GPtrArray *advice;
} workspace;

/* Makes the folder, locks it and takes away its summaries. Refuses if those are someone else's. */
workspace *workspace_open(const run_plan *plan, GError **error);

/* Advice is a sentence on what to do next. A command may follow it, on an indented line. */
#define advise(self, ...) g_ptr_array_add((self)->advice, formatted(__VA_ARGS__))

#define workspace_path(self, name) join_path((self)->out, name)

/* A command adds its own lines for people, and its own keys for summary.json. */
#define remark(self, ...) append((self)->remarks, __VA_ARGS__)
#define add_keys(self, ...) json_object_update_new((self)->own_keys, json_pack(__VA_ARGS__))

/* Takes the finding over, and prints it. */
void workspace_add_finding(workspace *self, finding *found);

/* Does that, and then saves it. In that order, the log has it even if the disk is full. */
bool workspace_save_finding(workspace *self, finding *found, GError **error);

/* ---- origin.c: NAME.json says where a finding came from, which is enough to build the same core
 * again on another machine. */

json_t *origin_of(const run_plan *plan, const finding *found);
char *describe_origin(const json_t *origin);

/* If the finding at that path came from another core, returns that core's options. */
char *other_core_of(const char *finding_path, const core *tested);

/* ---- json.c. The arena owns only what json_own is given. */

json_t *json_own(json_t *value);
json_t *json_text(const char *bytes); /* NULL gives null. */
json_t *json_texts(const GPtrArray *list);
json_t *json_words(GStrv words);
json_t *json_rounded(double number, int decimals);
char *json_to_text(const json_t *value);
#define text_at(object, key) json_string_value(json_object_get(object, key))
#define json_read(path) json_own(json_load_file(path, 0, NULL))

/* ---- markdown.c. `problem` is why nothing was proved, or NULL. */

extern const char *const result_names[];
char *summary_markdown(const workspace *self, exit_status status, const char *problem);

/* ---- summary.c: a run writes summary.json and summary.md as it ends. */

/* Writes both, and then prints `last_words` unless that is NULL. An error that is set already is
 * why nothing was proved. Returns the run's exit status, which the summaries always agree with. */
exit_status summarize(const workspace *self, exit_status status, const char *last_words,
                      GError **error);

/* A run that could not start replaces any summary that an earlier run left. */
void void_summary(const run_plan *plan, const GError *problem);

/* Tells the longest leg, the most meals and the largest total. */
char *records_in_words(const records *best);

#endif
