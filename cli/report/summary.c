#include "report/summary.h"

#include "boards.h"
#include "reference.h"
#include "system/files.h"
#include "system/status.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

text headline_records(const records *best) {
    text line = text_of("%s", "");
    for (int i = 0; i < HEADLINE_MEASURES; i++)
        text_add(&line, "%s%s %d", i ? ", " : "", measure_infos[i].name, best->values[i]);
    return line;
}

json_t *json_text(const char *string) {
    return json_string(is_utf8(string, strlen(string)) ? string
                                                       : printable(string, strlen(string)).s);
}

static const char *result_of(const summary *run) {
    switch (run->status) {
    case EXIT_CLEAN:
        return "clean";
    case EXIT_FINDING:
        return "finding";
    case EXIT_INTERRUPTED:
        return "interrupted";
    default:
        return "error";
    }
}

static json_t *finding_json(const finding *found) {
    return json_pack(
        "{ss ss so ss? sb si ss si ss so}", "name", finding_name(found).s, "kind", found->kind,
        "headline", json_text(found->headline.s), "found_by", found->found_by, "reproduced",
        found->reproduced, "side", found->board.side, "board", board_text(&found->board).s,
        "expected", reference_solve(&found->board, NULL), "file",
        text_of("findings/%s.in", finding_name(found).s).s, "command", json_text(found->command.s));
}

static void print_json(FILE *out, const summary *run) {
    json_t *best = json_object();
    for (int i = 0; i < MEASURE_COUNT; i++)
        json_object_set_new(best, measure_infos[i].name, json_integer(run->best->values[i]));
    json_t *findings = json_array();
    for (size_t i = 0; i < run->findings->count; i++)
        json_array_append_new(findings, finding_json(&run->findings->items[i]));

    json_t *root = json_pack("{ss ss ss sI sf sI so so}", "version", SHARKFUZZ_VERSION, "command",
                             run->command, "result", result_of(run), "seed", (json_int_t)run->seed,
                             "seconds", round(run->seconds * 100) / 100, "executions",
                             (json_int_t)run->executions, "findings", findings, "records", best);
    if (run->error)
        json_object_set_new(root, "error", json_text(run->error));
    if (run->extra)
        json_object_update_new(root, run->extra);
    if (json_dumpf(root, out, JSON_INDENT(2) | JSON_REAL_PRECISION(10)) != 0)
        die("cannot make summary.json");
    fputc('\n', out);
    json_decref(root);
}

/* An indented block has no closing mark, so nothing in it can break out. */
static void print_block(FILE *out, const char *lines) {
    fputc('\n', out);
    for (size_t length; *lines; lines += length + (lines[length] == '\n')) {
        length = strcspn(lines, "\n");
        fprintf(out, "    %s\n", printable(lines, length).s);
    }
}

static void print_markdown(FILE *out, const summary *run) {
    fprintf(out, "## sharkfuzz %s: %s\n\n%s executions in %.0f s, from seed %llu.\n\n",
            run->command, result_of(run), grouped(run->executions).s, run->seconds,
            (unsigned long long)run->seed);
    fputs("| Record | Reached |\n|---|--:|\n", out);
    for (int i = 0; i < HEADLINE_MEASURES; i++)
        fprintf(out, "| %s | %d |\n", measure_infos[i].meaning, run->best->values[i]);
    if (run->error)
        print_block(out, run->error);
    for (size_t i = 0; i < run->findings->count; i++) {
        fprintf(out, "\n### %s\n", finding_name(&run->findings->items[i]).s);
        draft report;
        draft_open(&report);
        finding_print(report.stream, &run->findings->items[i]);
        fclose(report.stream);
        print_block(out, report.printed.bytes);
        free(report.printed.bytes);
    }
}

void summary_clear(const char *out) {
    remove_tree(text_of("%s/summary.json", out).s);
    remove_tree(text_of("%s/summary.md", out).s);
}

void summary_write(const char *out, const summary *run) {
    draft file;
    draft_open(&file);
    print_markdown(file.stream, run);
    draft_save(&file, text_of("%s/summary.md", out).s);
    draft_open(&file);
    print_json(file.stream, run);
    draft_save(&file, text_of("%s/summary.json", out).s);

    const char *page_path = getenv("GITHUB_STEP_SUMMARY");
    if (!page_path || !*page_path)
        return;
    FILE *page = fopen(page_path, "a");
    if (page)
        print_markdown(page, run);
    if (!page || fclose(page) != 0)
        note("cannot add to the job's summary, %s: %s", page_path, strerror(errno));
}
