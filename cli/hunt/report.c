#include "hunt/hunt.h"

#include "parts.h"
#include "reference.h"
#include "report/excerpt.h"
#include "report/story.h"
#include "report/summary.h"
#include "system/status.h"

#include <stdlib.h>
#include <string.h>

enum { MEALS_SHOWN = 8, OUTPUT_LINES_SHOWN = 5 };

static text headline_of(const attempt *failure, const allowance *allowed) {
    text outcome;
    switch (failure->said) {
    case WRONG_ANSWER:
        outcome = text_of("got %s", failure->got);
        break;
    case CRASH:
        outcome = text_of("got %s", failure->cause);
        break;
    case DEBUG_PRINTS:
        return text_of("the last line, %d, is the right answer, but a judge also reads the debug "
                       "prints above it",
                       failure->expected);
    case TOO_SLOW:
        outcome =
            failure->run.ending == RUN_STALLED
                ? text_of("but it was still asleep or blocked after %g s", 2 * allowed->seconds)
                : text_of("but it was still running after %g s of CPU time", allowed->seconds);
        break;
    case OUT_OF_MEMORY:
        outcome = text_of("but it took over %zu MB of memory", allowed->memory_mb);
        break;
    case OUTPUT_FLOOD:
        outcome = text_of("but it printed over %d MB of output", OUTPUT_LIMIT / MEBIBYTE);
        break;
    case NO_OUTPUT:
        outcome = text_of("got no output");
        break;
    default:
        outcome = text_of("got \"%s\", which is not a whole number", failure->got);
    }
    return text_of("expected %d, %s", failure->expected, outcome.s);
}

static text details_of(const hunt *self) {
    const attempt *failure = &self->failure;
    const tail *output = &failure->run.output;
    text details = text_of("%s%s", self->caveat.s, self->caveat.s[0] ? "\n" : "");
    if (output->size > strlen(failure->got) + 2)
        text_add(&details, "The end of its output:\n%s\n",
                 last_lines(output->bytes, output->size, OUTPUT_LINES_SHOWN).s);
    if (failure->run.errors.size > 0 && (failure->said == CRASH || failure->said == NO_OUTPUT))
        text_add(&details, "Its standard error:\n%s\n", error_excerpt(&failure->run.errors).s);
    if (failure->said == DEBUG_PRINTS)
        return text_of("%sApart from that, %s board%s showed nothing wrong.\n", details.s,
                       grouped(self->tried).s, plural(self->tried));

    char *story = tell_game(&failure->board, MEALS_SHOWN);
    text_add(&details, "The right game:\n%s", story);
    free(story);
    text oddities = tell_oddities(&failure->board);
    if (oddities.s[0])
        text_add(&details, "\nWhat is special about this board:\n%s", oddities.s);
    return details;
}

static void report_failure(const hunt *self, const char *out, finding_list *findings) {
    const attempt *failure = &self->failure;
    if (reference_solve(&failure->board, NULL) != failure->expected)
        die("the harness's own fast player is wrong on this board, not your program:\n%s",
            board_text(&failure->board).s);
    finding found = {.kind = verdict_name(failure->said),
                     .reproduced = self->steady,
                     .board = failure->board,
                     .original = self->original.side ? self->original : failure->board,
                     .headline = headline_of(failure, &self->subject.allowed),
                     .details = details_of(self)};
    if (!out) {
        finding_print(stdout, &found);
        return;
    }
    found.command = text_of("%s hunt --board %s%s %s", own_command().s,
                            shell_word(finding_path(out, &found, ".in").s).s, self->plan.options.s,
                            self->plan.target.s);
    finding_publish(findings, out, &found);
}

static void report_no_failure(const hunt *self) {
    if (self->plan.board) {
        if (self->tried)
            printf("Right answer on this board: %d.\n", self->failure.expected);
        return;
    }
    printf("%s in %.0f s.\n",
           interrupted() ? "Interrupted, with no counterexample" : "No counterexample found",
           self->search_seconds);
    printf("Tried %s boards: %llu of the corpus's %zu, and %s new ones from seed %llu.\n",
           grouped(self->tried).s, (unsigned long long)self->tried_from_corpus,
           self->boards.corpus_size, grouped(self->tried - self->tried_from_corpus).s,
           (unsigned long long)self->plan.seed);
    printf("They reached %s.\n", headline_records(&self->reached).s);
    size_t unfinished = self->postponed[0].count + self->postponed[1].count;
    if (unfinished > 0)
        printf("%zu slow run%s had to be left unfinished.\n", unfinished, plural(unfinished));
    puts("That is evidence, not proof; a longer --time tries more.");
}

int hunt_report(const hunt *self) {
    bool failed = self->failure.said > UNFINISHED;
    int status = failed ? EXIT_FINDING : interrupted() ? EXIT_INTERRUPTED : EXIT_CLEAN;
    /* Not the current folder by default, which is likely the author's own. */
    text temporary;
    const char *out = self->plan.out;
    if (!out && failed && !self->plan.board) {
        temporary = make_temporary_folder("hunt");
        out = temporary.s;
    }

    finding_list findings = {0};
    if (failed)
        report_failure(self, out, &findings);
    else
        report_no_failure(self);
    if (out)
        summary_write(out, &(summary){"hunt", status, self->plan.seed, self->tried,
                                      self->search_seconds, &self->reached, &findings, NULL,
                                      json_pack("{sb}", "warm", self->warm)});
    free(findings.items);
    return status;
}
