/* merge and prune: one choice of covering boards, applied to what comes in or to what is there. */
#include "corpus/actions.h"
#include "cover.h"
#include "system/files.h"
#include "system/status.h"
#include "trial.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    board_list boards;
    cover_entry *entries;
    bool *chosen;
    size_t failures;
} selection;

/* Every board is run, because the engines' own merges drop a crashing file without a word. */
static void replay(selection *self) {
    core_probe probe = probe_open(NULL);
    for (size_t i = 0; i < self->boards.count; i++) {
        const board_file *file = &self->boards.items[i];
        trial result;
        if (i > 0 && shark_board_compare(&file->board, &file[-1].board) == 0) {
            self->entries[i].shows = self->entries[i - 1].shows;
            self->entries[i].barred = self->entries[i - 1].barred;
        } else if (try_core(&probe, &file->board, &result)) {
            clear_progress();
            printf("%s: %s\n  %s\n", result.kind, result.cause,
                   probe_command(&probe, "repro", file->path).s);
            self->entries[i].barred = true;
            self->failures++;
        } else {
            cover_add_edges(&self->entries[i], result.edges);
        }
        if (interrupted())
            exit(EXIT_INTERRUPTED);
        if (progress_is_due())
            show_progress(text_of("%zu of %zu boards replayed", i + 1, self->boards.count).s);
    }
    clear_progress();
    probe_close(&probe);
}

/* `loose` are to be chosen from, as additions to `fixed`. It takes both over. */
static selection select_boards(board_list fixed, board_list loose) {
    selection self = {.boards = fixed};
    boards_sort(&loose);
    self.boards.count += loose.count;
    self.boards.items = resize_array(fixed.items, self.boards.count, sizeof *fixed.items);
    for (size_t i = 0; i < loose.count; i++)
        self.boards.items[fixed.count + i] = loose.items[i];
    free(loose.items);

    self.entries = cover_measure(&self.boards);
    self.chosen = resize_array(NULL, self.boards.count, sizeof *self.chosen);
    for (size_t i = 0; i < self.boards.count; i++)
        self.entries[i].fixed = self.chosen[i] = i < fixed.count;
    replay(&self);

    size_t *order = resize_array(NULL, self.boards.count, sizeof *order);
    for (size_t i = cover_choose(self.entries, self.boards.count, order); i-- > 0;)
        self.chosen[order[i]] = true;
    free(order);
    return self;
}

static int finish(selection *self, const char *fate_of_failures) {
    if (self->failures > 0)
        printf("The core fails on %zu board%s. %s\n", self->failures, plural(self->failures),
               fate_of_failures);
    boards_free(&self->boards);
    free(self->entries);
    free(self->chosen);
    return self->failures > 0 ? EXIT_FINDING : EXIT_CLEAN;
}

int corpus_merge(const char *corpus, operands paths) {
    board_list incoming = boards_load_named(paths.items, paths.count);
    text folder = text_of("%s/generated", corpus);
    make_folders(folder.s);
    lock_folder(corpus, true);
    board_list present = {0};
    boards_load(&present, corpus);

    selection merged = select_boards(present, incoming);
    size_t added = 0;
    for (size_t i = present.count; i < merged.boards.count; i++) {
        const shark_board *board = &merged.boards.items[i].board;
        if (merged.chosen[i])
            store_board(text_of("%s/%s", folder.s, board_name(board).s).s, board);
        added += merged.chosen[i];
    }
    printf("Added %zu of %zu boards to %s. The corpus now holds %zu.\n", added, incoming.count,
           folder.s, present.count + added);
    return finish(&merged, "Such boards are not merged; 'sharkfuzz corpus add' keeps one.");
}

int corpus_prune(const char *corpus, operands paths) {
    (void)paths;
    lock_folder(corpus, true);
    text folder = text_of("%s%sgenerated/", corpus, *base_name(corpus) ? "/" : "");
    board_list all = {0};
    board_list parts[2] = {{0}};
    boards_load(&all, corpus);
    for (size_t i = 0; i < all.count; i++) {
        const board_file *file = &all.items[i];
        /* Only what merge writes is fair game: NAME.in, directly in generated/. */
        bool generated =
            strcmp(file->path, text_of("%s%s", folder.s, base_name(file->path)).s) == 0 &&
            has_extension(file->path, ".in");
        boards_add(&parts[generated], &file->board, file->path);
    }
    if (all.count == 0)
        die("no boards in %s", corpus);
    boards_free(&all);

    selection pruned = select_boards(parts[0], parts[1]);
    size_t removed = 0;
    for (size_t i = 0; i < pruned.boards.count; i++) {
        if (pruned.chosen[i] || pruned.entries[i].barred)
            continue;
        remove_tree(pruned.boards.items[i].path);
        remove_tree(with_extension(pruned.boards.items[i].path, ".out").s);
        removed++;
    }
    printf("Removed %zu of %zu boards from %s. The corpus now holds %zu.\n", removed,
           parts[1].count, folder.s, pruned.boards.count - removed);
    return finish(&pruned, "Such boards are never pruned.");
}
