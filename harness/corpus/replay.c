#include "corpus/replay.h"

#include "game/player.h"

enum { BATCH_BOARDS = 256 };

void replay_file(subject *tested, const board_file *file, terms asked, outcome *result) {
    subject_ask(tested, file->calls, asked, result);
    if (result->kind == PASSED && file->answer != NO_ANSWER && file->answer != result->expected) {
        result->kind = STALE_ANSWER;
        result->got = file->answer;
    }
}

finding *replay_on_builds(const GPtrArray *builds, const board_file *file, GError **error) {
    for (guint i = 0; i < builds->len; i++) {
        outcome result;
        replay_file(builds->pdata[i], file, (terms){.thorough = i == 0}, &result);
        if (!has_verdict(&result, error))
            return NULL;
        if (has_failed(&result))
            return finding_new(builds->pdata[i], file->calls, &result);
    }
    return NULL;
}

/* A sequence needs a process to itself, and a wrong stored answer a report of its own. */
static bool goes_alone(const board_file *file) {
    return !is_single(file->calls) ||
           (file->answer != NO_ANSWER && file->answer != player_solve(board_in(file), NULL));
}

bool replay_quickly(subject *tested, const GPtrArray *files, GPtrArray *passed,
                    failure_handler *handle, void *context, GError **error) {
    g_autofree step *steps = g_new(step, BATCH_BOARDS);
    board_file *const *all = (board_file *const *)files->pdata;
    terms asked = {0};
    for (guint next = 0; next < files->len;) {
        sequence calls = {steps, 0};
        for (guint i = next; i < files->len && calls.count < BATCH_BOARDS && !goes_alone(all[i]);
             i++)
            steps[calls.count++] = *all[i]->calls.steps;
        outcome result;
        if (calls.count > 0)
            subject_ask(tested, calls, asked, &result);
        else
            replay_file(tested, all[next], asked, &result);
        if (!has_verdict(&result, error))
            return false;
        for (guint64 done = calls.count ? result.boards : 1; done > 0; done--, next++)
            if (passed && (done > 1 || !has_failed(&result)))
                g_ptr_array_add(passed, all[next]);
        if (has_failed(&result) &&
            !handle(calls.count ? calls : all[next - 1]->calls, &result, all[next - 1], context))
            break;
        /* One hang is enough to wait out. */
        if (result.kind == TOO_SLOW)
            asked.seconds = subject_short_limit(tested);
        if (passed && progress_is_due())
            show_progress("replaying the corpus: %u of %u files", next, files->len);
    }
    return true;
}
