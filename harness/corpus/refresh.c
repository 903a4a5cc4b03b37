/* The command `corpus refresh` follows a change of the rules. */
#include "corpus/corpus.h"

/* Returns whether the board's answer was written. An answer that is right stays as it was saved. */
static bool refresh_answer(const char *corpus, const board_file *file, GError **error) {
    const char *found = find_answer(file->path);
    const char *path = found ? found : with_extension(file->path, ".out");
    int total = reference_solve(board_in(file), NULL);
    int stored;
    read_answer(file->path, &stored, NULL);
    if (stored == total || (!found && !matches("\\.(in|seq)\\z", file->path)))
        return false;
    if (!is_within(path, corpus)) {
        note("%s should be %d, but it lies outside the corpus, and stays as it is", path, total);
        return false;
    }
    if (!is_plain_file(path, error) ||
        !write_file(real_path(path), formatted("%d\n", total), error))
        return false;
    say("%s: %s, now %d", path, stored == NO_ANSWER ? "had no answer" : formatted("was %d", stored),
        total);
    return true;
}

exit_status corpus_refresh(const char *corpus, const run_plan *plan, GError **error) {
    (void)plan;
    GPtrArray *files = boards_new();
    if (!lock_folder(corpus, NULL, error) || !boards_load_without_answers(files, corpus, error))
        return EXIT_UNTESTED;
    if (files->len == 0)
        refuse(error, "no boards in %s", corpus);
    for (guint i = 0; i < files->len && !*error; i++)
        has_agreed_answer(files->pdata[i], error);
    guint changed = 0;
    for (guint i = 0; i < files->len && !*error; i++)
        changed += refresh_answer(corpus, files->pdata[i], error);
    if (!*error)
        say("Changed %u of the answers to %u boards.", changed, files->len);
    return status_of(false, !*error);
}
