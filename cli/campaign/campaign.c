#include "campaign/campaign.h"

#include "decode.h"
#include "parts.h"
#include "report/summary.h"
#include "system/files.h"
#include "system/status.h"

#include <string.h>

void campaign_keep(campaign *self, const shark_board *board) {
    text path = text_of("%s/%s.in", self->working_corpus.s, board_name(board).s);
    if (exists(path.s))
        return;
    write_string(path.s, board_text(board).s);
    self->corpus_size++;
}

static void find_engines(campaign *self) {
    const campaign_plan *plan = &self->plan;
    if (plan->engines[LIBFUZZER])
        self->targets[LIBFUZZER] =
            find_tool(text_of("libfuzzer-%s", plan->sanitizer).s, "clang and libclang-rt-dev");
    if (!plan->engines[AFL])
        return;
    if (strcmp(plan->sanitizer, "address") != 0)
        die("--sanitizer %s runs under --engine libfuzzer only", plan->sanitizer);
    if (!is_on_path("afl-fuzz"))
        die("afl-fuzz is not on the PATH: install afl++, or use --engine libfuzzer");
    self->targets[AFL] = find_tool("afl-address", "afl++");
    self->afl_mutator = find_tool("afl-mutator.so", "afl++");
    if (strpbrk(self->afl_mutator.s, ":;,"))
        die("AFL++ cannot load %s: it takes ':', ';' and ',' in a path for a list",
            self->afl_mutator.s);
}

static void open_folders(campaign *self) {
    const char *out = self->plan.out;
    self->working_corpus = text_of("%s/corpus", out);
    self->state = text_of("%s/engine-state", out);
    self->logs = text_of("%s/logs", out);
    if (is_within(self->working_corpus.s, self->plan.corpus) ||
        is_within(self->working_corpus.s, corpus_folder(NULL).s) ||
        is_within(self->plan.corpus, self->working_corpus.s) ||
        is_within(self->plan.corpus, self->state.s))
        die("--out %s would write into a corpus that is only to be read; choose another folder",
            out);

    make_folders(self->working_corpus.s);
    make_folders(self->logs.s);
    if (!lock_folder(out, false))
        die("another campaign is running in %s; give this one another --out", out);
    summary_clear(out);
    listing kept = list_folder(self->working_corpus.s);
    self->corpus_size = kept.count;
    listing_free(&kept);
}

static void fuzz(campaign *self) {
    const campaign_plan *plan = &self->plan;
    bool both = plan->engines[LIBFUZZER] && plan->engines[AFL];
    note("Replayed %zu board%s. Fuzzing with %s for %g s (%d job%s, seed %llu).", self->replayed,
         plural(self->replayed), both ? "libFuzzer and AFL++" : engine_titles[plan->engines[AFL]],
         plan->seconds, plan->jobs, plural((size_t)plan->jobs), (unsigned long long)plan->seed);
    probe_close(&self->probe);
    make_folders(self->state.s);
    campaign_supervise(self);
}

/* Findings of earlier runs into this folder that did not come up again. */
static json_t *list_earlier_findings(const campaign *self) {
    json_t *earlier = json_array();
    listing files = list_folder(text_of("%s/findings", self->plan.out).s);
    for (size_t i = 0; i < files.count; i++) {
        bool listed = !has_extension(files.names[i], ".in");
        for (size_t j = 0; j < self->findings.count; j++)
            listed |= starts_with(files.names[i], finding_name(&self->findings.items[j]).s);
        if (!listed)
            json_array_append_new(earlier, json_text(text_of("findings/%s", files.names[i]).s));
    }
    listing_free(&files);
    return earlier;
}

static void print_outcome(const campaign *self, int status, size_t earlier) {
    const char *out = self->plan.out;
    size_t count = self->findings.count;
    text line = text_of("No findings.");
    if (status == EXIT_FINDING)
        line = text_of("%zu finding%s, saved in %s/findings.", count, plural(count), out);
    else if (status == EXIT_INTERRUPTED)
        line = text_of("Interrupted, with no findings so far.");
    else if (status == EXIT_UNTESTED)
        line = text_of("Not tested: %s.", self->error.s);
    if (earlier > 0)
        text_add(&line, " %zu earlier finding%s, kept in %s/findings, did not come up again.",
                 earlier, plural(earlier), out);
    text_add(&line, " Summary: %s/summary.md", out);
    puts(printable(line.s, strlen(line.s)).s);
}

static void summarize(campaign *self, int status, double seconds) {
    uint64_t executions = 0;
    json_t *engines = json_object();
    putchar('\n');
    for (engine_kind kind = 0; kind < ENGINE_KINDS; kind++) {
        uint64_t count = campaign_executions(self, kind);
        if (!self->plan.engines[kind])
            continue;
        executions += count;
        json_object_set_new(engines, engine_names[kind],
                            json_pack("{sI}", "executions", (json_int_t)count));
        if (self->job_count > 0)
            printf("%-10s %s executions\n", engine_titles[kind], grouped(count).s);
    }
    if (self->job_count > 0)
        printf("%-10s %s\n%-10s %s boards\n", "Records", headline_records(&self->best).s, "Corpus",
               grouped(self->corpus_size).s);

    json_t *earlier = list_earlier_findings(self);
    size_t earlier_count = json_array_size(earlier);
    json_t *extra = json_pack("{ss so sI sI so}", "sanitizer", self->probe.sanitizer, "engines",
                              engines, "replayed", (json_int_t)self->replayed, "corpus",
                              (json_int_t)self->corpus_size, "earlier_findings", earlier);
    summary_write(self->plan.out,
                  &(summary){"fuzz", status, self->plan.seed, executions, seconds, &self->best,
                             &self->findings, status == EXIT_UNTESTED ? self->error.s : NULL,
                             extra});
    print_outcome(self, status, earlier_count);
}

int campaign_run(const campaign_plan *plan) {
    static campaign self;
    double start = now();
    self.plan = *plan;
    find_engines(&self);
    self.probe = probe_open(plan->sanitizer);

    board_list seeds = {0};
    boards_load(&seeds, plan->corpus);
    if (seeds.count == 0) {
        note("%s holds no boards, so this is a cold start.", plan->corpus);
        shark_board blank = decode_board(NULL, 0); /* AFL++ needs one seed */
        boards_add(&seeds, &blank, "the empty input");
    }
    if (plan->engines[AFL]) {
        /* AFL++ runs this first in every process, and would blame a failure on some other input. */
        static const uint8_t start_up_input[] = {'#', '#', 'S', 'I'};
        shark_board board = decode_board(start_up_input, sizeof start_up_input);
        boards_add(&seeds, &board, "AFL++'s start-up input");
    }
    catch_interrupts();
    open_folders(&self);
    campaign_collect(&self);
    campaign_replay(&self, &seeds);
    if (self.findings.count == 0 && !interrupted())
        fuzz(&self);

    /* The first Ctrl-C ends the search; what it found is still worth confirming and shrinking. */
    bool cut_short = interrupted();
    forget_interrupt();
    campaign_collect(&self);
    probe_close(&self.probe);

    int status = self.findings.count > 0 ? EXIT_FINDING
                 : cut_short             ? EXIT_INTERRUPTED
                 : self.error.s[0]       ? EXIT_UNTESTED
                                         : EXIT_CLEAN;
    summarize(&self, status, now() - start);
    if (status == EXIT_UNTESTED)
        die("%s", self.error.s);
    return status;
}
