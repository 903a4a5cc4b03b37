#include "campaign/campaign.h"

#include "system/files.h"
#include "system/status.h"

#include <string.h>

static void publish(campaign *self, finding *found, const char *found_by) {
    found->found_by = found_by;
    if (!found->command.s[0]) {
        found->command =
            probe_command(&self->probe, "repro", finding_path(self->plan.out, found, ".in").s);
        found->standalone = probe_command(&self->probe, "repro", "-");
    }
    finding_publish(&self->findings, self->plan.out, found);
}

/* One fault fails on many boards, so a run reports each cause once. */
static const finding *find_twin(const campaign *self, const char *cause) {
    for (size_t i = 0; i < self->findings.count; i++)
        if (strcmp(self->findings.items[i].headline.s, cause) == 0)
            return &self->findings.items[i];
    return NULL;
}

static void report_failure(campaign *self, const board_file *file, const trial *failure,
                           const char *found_by) {
    board_file small = *file;
    note("%s on a board of N=%d (%s); shrinking it", failure->kind, file->board.side, found_by);
    shrink_failure(&self->probe, &small.board, failure);
    finding found = describe_failure(&self->probe, &small, failure);
    found.original = file->board;
    /* A stale answer is a fault of that file, and a fresh copy of the board would not show it. */
    if (failure->compared && failure->outcome.result == AGREE)
        found.command = probe_command(&self->probe, "repro", file->path);
    publish(self, &found, found_by);
}

static void examine(campaign *self, const board_file *artifact, engine_kind kind, bool vouched) {
    trial failure;
    if (try_core(&self->probe, &artifact->board, &failure)) {
        const finding *twin = find_twin(self, failure.cause);
        /* A twin may yet be another fault, so the next run here replays it. */
        if (!twin)
            report_failure(self, artifact, &failure, engine_titles[kind]);
        else
            write_string(finding_path(self->plan.out, twin,
                                      text_of(".twin-%s", board_name(&artifact->board).s).s)
                             .s,
                         board_text(&artifact->board).s);
    } else if (vouched) {
        finding found = {
            .kind = "unreproduced", .board = artifact->board, .original = artifact->board};
        found.headline = text_of("the engine saved this board, but it does not reproduce");
        found.details = text_of("The core passes it in a fresh process. It may keep state between "
                                "calls, or the machine stalled.\nThe engine's account is in %s.\n",
                                printable(self->logs.s, strlen(self->logs.s)).s);
        publish(self, &found, engine_titles[kind]);
    }
}

void campaign_collect(campaign *self) {
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        board_list inputs = {0};
        engine_load_artifacts(kind, self->state.s, &inputs);
        boards_sort(&inputs);
        for (size_t i = 0; i < inputs.count; i++)
            examine(self, &inputs.items[i], kind, true);

        /* AFL++ saves nothing if it dies on a seed, and no engine can on a full disk. */
        for (int i = 0; i < self->job_count && inputs.count == 0; i++) {
            const engine_job *job = &self->jobs[i];
            if (job->kind == kind && job->shared->unfinished &&
                shark_board_is_valid(&job->shared->current))
                examine(self, &(board_file){.board = job->shared->current, .answer = NO_ANSWER},
                        kind, false);
        }
        boards_free(&inputs);
    }
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        board_list inputs = {0};
        engine_load_discoveries(kind, self->state.s, &inputs);
        for (size_t i = 0; i < inputs.count; i++)
            campaign_keep(self, &inputs.items[i].board);
        boards_free(&inputs);
    }
    remove_tree(self->state.s);
}

static bool is_reported(const campaign *self, const shark_board *board) {
    for (size_t i = 0; i < self->findings.count; i++)
        if (shark_board_compare(&self->findings.items[i].board, board) == 0)
            return true;
    return false;
}

/* Reports again each shrunk finding that still fails, and adds the other boards to `seeds`. */
static void replay_findings(campaign *self, board_list *seeds) {
    board_list earlier = {0};
    boards_load_if_present(&earlier, text_of("%s/findings", self->plan.out).s);
    for (size_t i = 0; i < earlier.count; i++) {
        const board_file *file = &earlier.items[i];
        trial failure;
        if (has_extension(file->path, ".in") && !is_reported(self, &file->board) &&
            try_core(&self->probe, &file->board, &failure)) {
            finding found = describe_failure(&self->probe, file, &failure);
            publish(self, &found, "an earlier run");
        } else {
            boards_add(seeds, &file->board, file->path);
        }
    }
    boards_free(&earlier);
}

void campaign_replay(campaign *self, board_list *seeds) {
    replay_findings(self, seeds);
    boards_load(seeds, self->working_corpus.s);
    boards_sort(seeds);
    size_t failing = 0;
    trial failure = {0};
    for (size_t i = 0; i < seeds->count && self->findings.count == 0 && !interrupted(); i++) {
        const board_file *seed = &seeds->items[i];
        bool repeat = i > 0 && shark_board_compare(&seed->board, &seed[-1].board) == 0;
        if (repeat && seed->answer == NO_ANSWER)
            continue;
        self->replayed += !repeat;
        trial result;
        if (try_file(&self->probe, seed, &result)) {
            /* A wrong total makes a better report than a wrong trace, so the replay looks on. */
            bool in_trace_only = result.outcome.result == TRACES_DIFFER;
            if (!failure.kind || !in_trace_only) {
                failing = i;
                failure = result;
            }
            if (!in_trace_only)
                break;
        } else if (result.compared) {
            records_try(&self->best, &seed->board);
            campaign_keep(self, &seed->board);
        }
        if (progress_is_due())
            show_progress(text_of("replaying the corpus: %zu of %zu files", i + 1, seeds->count).s);
    }
    if (failure.kind)
        report_failure(self, &seeds->items[failing], &failure, "the corpus replay");
    boards_free(seeds);
}
