#include "programs/language.h"

enum { OUTPUT_LIMIT_MB = 32, OUTPUT_LINES = 5, ERROR_LINES = 8 };

typedef struct {
    subject base;
    const program *owner;
    const runnable *build;
    runner cold, warm;
    uint32_t seed; /* They were started with this. */
    int stuck_signal;
} program_runner;

static void stop_runners(program_runner *self) {
    runner_stop(&self->cold);
    runner_stop(&self->warm);
}

bool takes_hash_seed(const program *self) {
    return self->language->seed_variable && !g_getenv(self->language->seed_variable);
}

static const command *with_seed(const program_runner *self, const command *usual) {
    command *run = usual ? command_copy(usual) : NULL;
    if (run && takes_hash_seed(self->owner))
        command_set(run, self->owner->language->seed_variable, formatted("%u", self->seed));
    return run;
}

static void set_seed(program_runner *self, uint32_t seed) {
    stop_runners(self);
    self->seed = seed;
    self->cold.what = with_seed(self, self->build->cold);
    self->warm.what = with_seed(self, self->build->warm);
}

static outcome_kind judge_output(const capture *output, outcome *result) {
    char *all = g_strstrip(new_string(output->tail->str)->str);
    bool cut = output->size > output->tail->len;
    if (!*all)
        return cut ? UNREADABLE_OUTPUT : NO_OUTPUT;
    char *newline = strrchr(all, '\n');
    const char *line = newline ? g_strchug(newline + 1) : all;
    if (newline)
        g_strlcpy(result->output, last_lines(output->tail, OUTPUT_LINES), sizeof result->output);
    g_strlcpy(result->printed, line, sizeof result->printed);
    result->got = (int)CLAMP(strtoll(line, NULL, 10), INT_MIN, INT_MAX);
    if (g_str_equal(line, formatted("%d", result->expected)))
        return newline || cut ? DEBUG_PRINTS : PASSED;
    return matches("\\A-?[0-9]+\\z", line) ? WRONG_ANSWER : UNREADABLE_OUTPUT;
}

static void name_users_file(const program *owner, char *text, size_t room) {
    g_strlcpy(text, rename_copy(owner, text), room);
}

/* The reference would be slower than a warm run, so it only checks a failure. */
static void judge(const program *owner, const shark_board *board, const child *ended,
                  outcome *result) {
    LOCAL_ARENA;
    shark_trace game;
    result->expected = fast_solve(board, &game);
    result->meals = game.count;
    outcome_kind by_output =
        result->kind == TOO_SLOW ? TOO_SLOW : judge_output(&ended->output, result);
    if (result->kind == PASSED && by_output > DEBUG_PRINTS)
        g_strlcpy(result->errors, last_lines(ended->errors.tail, ERROR_LINES),
                  sizeof result->errors);
    if (result->kind == PASSED)
        result->kind = by_output;
    if (!has_failed(result))
        return;
    name_users_file(owner, result->errors, sizeof result->errors);
    name_users_file(owner, result->stuck_at, sizeof result->stuck_at);
    name_users_file(owner, result->signature.place, sizeof result->signature.place);
    if (result->fresh && reference_solve(board, NULL) != result->expected)
        result->kind = HARNESS_FAULT;
}

static void run_board(program_runner *self, const shark_board *board, const run_options *options,
                      outcome *result) {
    result->fresh = options->fresh || !self->build->warm || self->owner->choice.cold;
    runner *used = result->fresh ? &self->cold : &self->warm;
    size_t memory_mb = self->base.limits.memory_mb;
    runner_limits limits = {{&options->seconds, NULL, memory_mb * MEBIBYTE},
                            memory_mb,
                            (size_t)OUTPUT_LIMIT_MB * MEBIBYTE,
                            options->deadline,
                            result->full_time && result->fresh ? self->stuck_signal : 0};
    char text[SHARK_TEXT_SIZE];
    result->boards++;
    runner_run(used, text, shark_board_format(board, text), limits, result);
    if (result->kind >= PASSED)
        judge(self->owner, board, used->process, result);
}

static void run_boards(subject *base, sequence calls, const run_options *options, outcome *result) {
    program_runner *self = (program_runner *)base;
    if (options->new_runner || (takes_hash_seed(self->owner) && options->seed != self->seed))
        set_seed(self, options->seed);
    result->kind = PASSED;
    FOR_EACH_STEP (at, calls)
        for (uint32_t left = at->times; left > 0 && result->kind == PASSED; left--)
            run_board(self, &at->board, options, result);
    if (result->kind >= PASSED && is_single(calls))
        history_add(self->build->history, &calls.first->board, result);
}

static const char *what_it_gave(const outcome *result, const run_limits *limits) {
    switch (result->kind) {
    case WRONG_ANSWER:
        return formatted("got %s", result->printed);
    case CRASH:
        return formatted("got %s", result->signature.error);
    case TOO_SLOW:
        if (!result->full_time)
            return "but it had not finished when the hunt was stopped";
        if (result->stalled)
            return formatted("but it was still asleep or blocked after %g s", 2 * limits->seconds);
        return formatted("but it was still running after %g s of CPU time", limits->seconds);
    case OUT_OF_MEMORY:
        return formatted("but it took over %zu MB of memory", limits->memory_mb);
    case OUTPUT_FLOOD:
        return formatted("but it printed over %d MB to standard %s", OUTPUT_LIMIT_MB,
                         result->flooded_errors ? "error" : "output");
    case NO_OUTPUT:
        return "got no output";
    default:
        return formatted("got \"%s\", which is not a whole number", result->printed);
    }
}

static char *headline(const outcome *result, const run_limits *limits, bool of_one_board) {
    (void)of_one_board;
    if (result->kind == DEBUG_PRINTS)
        return formatted("the last line, %d, is the right answer, but a judge also reads the debug "
                         "prints above it",
                         result->expected);
    return formatted("expected %d, %s", result->expected, what_it_gave(result, limits));
}

static const subject_kind program_kind = {run_boards,
                                          headline,
                                          .noun = "program",
                                          .verb = "hunt",
                                          .wrong_answer_name = "wrong-answer",
                                          .too_slow_name = "too-slow",
                                          .errors_heading = "Its standard error:\n",
                                          .tells_right_game = true};

/* Returns the shell words that choose the program, each after a space. */
static const char *words_for(const program_choice *choice) {
    GString *words = new_string(choice->sanitize ? " --sanitize" : "");
    if (choice->timeout > 0)
        append(words, " --timeout %g", choice->timeout);
    if (choice->language)
        append(words, " --language %s", shell_word(choice->language));
    append(words, " %s", choice->path ? shell_path(choice->path) : "--");
    return g_string_append(words, shell_words(choice->words))->str;
}

subject *program_subject(program *owner, program_build build, GError **error) {
    runnable *made = &owner->builds[build];
    g_mutex_lock(&made->lock);
    bool is_built = made->cold || build_native_again(owner, build, error);
    g_mutex_unlock(&made->lock);
    const shared_memory *readings =
        is_built && build == INSTRUMENTED ? shared_memory_new(sizeof(site_readings), error) : NULL;
    if (!is_built || (build == INSTRUMENTED && !readings))
        return NULL;

    bool is_sanitized = owner->is_native && (build == SANITIZED || owner->choice.sanitize);
    crash_reader crashes = {made->binary, owner->file, "clang", new_table()};
    subject base = {&program_kind, made->limits,
                    .words_before = build == SANITIZED ? " --sanitize --board" : " --board",
                    words_for(&owner->choice), &made->quickest_pass};
    program_runner *self = COPY(
        &(program_runner){base,
                          owner,
                          made,
                          {NULL, false, readings, crashes},
                          {NULL, true, readings, crashes},
                          .stuck_signal = is_sanitized ? SIGABRT : owner->language->stuck_signal});
    set_seed(self, 0);
    return arena_own(self, (GDestroyNotify)stop_runners);
}

site_readings *program_readings(const subject *instrumented) {
    return ((const program_runner *)instrumented)->warm.shared->bytes;
}
