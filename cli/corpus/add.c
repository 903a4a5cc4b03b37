#include "boards.h"
#include "corpus/actions.h"
#include "reference.h"
#include "system/files.h"
#include "system/status.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 60 };

static const board_file *find_board(const board_list *list, const shark_board *board) {
    for (size_t i = 0; i < list->count; i++)
        if (shark_board_compare(&list->items[i].board, board) == 0)
            return &list->items[i];
    return NULL;
}

/* The file's own name, as far as that is safe everywhere and not taken. */
static text choose_stem(const char *folder, const board_file *file) {
    text name = text_of("%.*s", LONGEST_NAME, with_extension(base_name(file->path), "").s);
    size_t length = 0;
    for (const char *c = name.s; *c; c++) {
        if (isalnum((unsigned char)*c) || *c == '_')
            name.s[length++] = (char)tolower((unsigned char)*c);
        else if (length > 0 && name.s[length - 1] != '-')
            name.s[length++] = '-';
    }
    name.s[length - (length > 0 && name.s[length - 1] == '-')] = '\0';

    text stem = text_of("%s/%s", folder, name.s);
    if (length == 0 || file->raw)
        stem = text_of("%s/%s", folder, board_name(&file->board).s);
    while (exists(text_of("%s.in", stem.s).s))
        text_add(&stem, "-%s", board_name(&file->board).s);
    return stem;
}

int corpus_add(const char *corpus, operands paths) {
    board_list incoming = boards_load_named(paths.items, paths.count);
    text folder = text_of("%s/regressions", corpus);
    make_folders(folder.s);
    lock_folder(corpus, true);

    /* A copy in generated/ does not count, since prune may remove it. */
    board_list kept = {0};
    boards_load(&kept, folder.s);
    boards_load_if_present(&kept, text_of("%s/examples", corpus).s);
    for (size_t i = 0; i < incoming.count; i++) {
        const board_file *file = &incoming.items[i];
        int total = reference_solve(&file->board, NULL);
        if (file->answer != NO_ANSWER && file->answer != total)
            note("%s: its .out says %d, but the answer is %d", file->path, file->answer, total);
        const board_file *copy = find_board(&kept, &file->board);
        if (copy) {
            printf("Already in the corpus: %s\n", copy->path);
            continue;
        }
        text stem = choose_stem(folder.s, file);
        store_board(stem.s, &file->board);
        boards_add(&kept, &file->board, text_of("%s.in", stem.s).s);
        printf("Added %s.in (answer %d)\n", stem.s, total);
    }
    boards_free(&kept);
    boards_free(&incoming);
    return EXIT_CLEAN;
}
