#include "corpus/replay.h"

#include "game/player.h"

enum { BATCH_BOARDS = 256 };

static bool has_doubtful_answer(const board_file *file) {
    return file->answer != NO_ANSWER && file->answer != player_solve(board_in(file), NULL);
}

void replay_file(subject *tested, const board_file *file, run_options options, outcome *result) {
    /* A sequence says all that its process is given. */
    options.fresh |= !is_single(file->calls);
    /* An answer is called stale only on the reference's word. */
    options.thorough |= has_doubtful_answer(file);
    subject_run(tested, file->calls, options, result);
    if (result->kind == PASSED && file->answer != NO_ANSWER && file->answer != result->expected) {
        result->kind = STALE_ANSWER;
        result->got = file->answer;
    }
}

finding *replay_on_builds(const GPtrArray *subjects, const board_file *file, double seconds,
                          GError **error) {
    for (guint i = 0; i < subjects->len; i++) {
        outcome result;
        replay_file(subjects->pdata[i], file, (run_options){seconds, .thorough = i == 0}, &result);
        if (!has_verdict(&result, error))
            return NULL;
        if (has_failed(&result))
            return finding_new(subjects->pdata[i], file->calls, &result);
    }
    return NULL;
}

void weigh_stored_answers(finding *found, const GPtrArray *files) {
    guint for_reference = 0;
    guint against = 0;
    for (guint i = 0; found->failure.kind == HARNESS_FAULT && i < files->len; i++) {
        const board_file *file = files->pdata[i];
        int total;
        if (file->answer == NO_ANSWER || has_agreed_answer(board_in(file), &total))
            continue;
        for_reference += file->answer == total;
        against += file->answer == player_solve(board_in(file), NULL);
    }
    if (for_reference + against > 0)
        found->remark =
            g_strdup_printf("Where those solvers differ, %u stored answer%s agree%s with the "
                            "second solver, and %u with the reference.\n",
                            against, plural(against), against == 1 ? "s" : "", for_reference);
}

/* A sequence needs a process to itself, and a wrong stored answer a report of its own. */
static bool goes_alone(const board_file *file) {
    return !is_single(file->calls) || has_doubtful_answer(file);
}

/* Runs the files from `first` on that can share a process, or else that one. `calls` gets them. */
static void run_batch(subject *tested, const GPtrArray *files, guint first, run_options options,
                      sequence *calls, outcome *result) {
    for (guint i = first; i < files->len && calls->count < BATCH_BOARDS; i++) {
        const board_file *file = files->pdata[i];
        if (goes_alone(file))
            break;
        sequence_append(calls, file->calls.first);
    }
    if (calls->count > 0)
        subject_run(tested, *calls, options, result);
    else
        replay_file(tested, files->pdata[first], options, result);
}

bool replay_in_batches(subject *tested, const GPtrArray *files, batch_replay how, GError **error) {
    run_options options = {how.seconds};
    guint next = 0;
    while (next < files->len) {
        g_auto(sequence) batch = {0};
        outcome result;
        run_batch(tested, files, next, options, &batch, &result);
        if (!has_verdict(&result, error))
            return false;
        guint started = batch.count > 0 ? (guint)result.boards : 1;
        guint passed = has_failed(&result) ? started - 1 : started;
        for (guint i = 0; how.passed && i < passed; i++)
            g_ptr_array_add(how.passed, files->pdata[next + i]);
        next += started;

        const board_file *last = files->pdata[next - 1];
        if (has_failed(&result) &&
            !how.handle(batch.count > 0 ? batch : last->calls, &result, last, how.context))
            break;
        /* One hang is enough to wait out. */
        if (result.kind == TOO_SLOW)
            options.seconds = subject_short_limit(tested);
        if (how.passed && progress_is_due())
            show_progress("replaying the corpus: %u of %u files", next, files->len);
    }
    return true;
}
