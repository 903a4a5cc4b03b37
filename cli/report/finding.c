#include "report/finding.h"

#include "boards.h"
#include "report/picture.h"
#include "system/files.h"
#include "system/status.h"

#include <stdlib.h>
#include <string.h>

void finding_add_comparison(finding *found, const comparison *outcome) {
    draft lines;
    draft_open(&lines);
    comparison_print(lines.stream, outcome);
    fclose(lines.stream);
    text_add(&found->details, "%s", lines.printed.bytes);
    free(lines.printed.bytes);
    found->outcome = *outcome;
    found->compared = true;
}

text finding_name(const finding *found) {
    return text_of("%s-%s", found->kind, board_name(&found->board).s);
}

text finding_path(const char *out, const finding *found, const char *extension) {
    return text_of("%s/findings/%s%s", out, finding_name(found).s, extension);
}

static text board_on_one_line(const shark_board *board) {
    text line = board_text(board);
    for (char *newline; (newline = strchr(line.s, '\n'));)
        *newline = newline[1] ? ' ' : '\0';
    return line;
}

void finding_print(FILE *stream, const finding *found) {
    fprintf(stream, "%s: %s\n", found->kind, found->headline.s);
    if (found->found_by) {
        fprintf(stream, "Found by %s", found->found_by);
        if (shark_board_compare(&found->board, &found->original) != 0)
            fprintf(stream, " on a board of N=%d, and shrunk", found->original.side);
        fputs(".\n", stream);
    }
    fprintf(stream, "\n%s\n%s", board_text(&found->board).s, found->details.s);
    if (found->details.s[0])
        fputc('\n', stream);
    if (found->command.s[0])
        fprintf(stream, "Reproduce it:\n  %s\n", found->command.s);
    if (found->standalone.s[0])
        fprintf(stream, "Or without the file:\n  echo '%s' | %s\n",
                board_on_one_line(&found->board).s, found->standalone.s);
}

static void save(const char *out, const finding *found) {
    make_folders(text_of("%s/findings", out).s);
    text original = finding_path(out, found, ".orig");
    if (!exists(original.s))
        write_string(original.s, board_text(&found->original).s);
    store_board(finding_path(out, found, "").s, &found->board);

    draft file;
    draft_open(&file);
    finding_print(file.stream, found);
    draft_save(&file, finding_path(out, found, ".txt").s);
    draft_open(&file);
    draw_game(file.stream, &found->board, found->compared ? &found->outcome : NULL);
    draft_save(&file, finding_path(out, found, ".svg").s);
}

void finding_publish(finding_list *list, const char *out, const finding *found) {
    clear_progress();
    putchar('\n');
    finding_print(stdout, found);
    fflush(stdout);
    save(out, found);
    list->items = resize_array(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = *found;
}
