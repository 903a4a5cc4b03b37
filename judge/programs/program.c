/* Gets a program ready to run: copied, built, and with the files that it opens. */
#include "programs/program.h"

#include "os/console.h"
#include "os/parts.h"
#include "programs/language.h"

#include <string.h>
#include <unistd.h>

/* This must not spend a whole time limit on a program that hangs. */
static const double first_look_seconds = 0.5;

static const language any_command = {"a command", .limits = {2, 0.02, 1024}};

/* /dev/stdin is each process's own, so one link serves all the workers and all the boards. */
static void supply_file(const program *self, const char *path, bool is_output) {
    g_autofree char *link = g_canonicalize_filename(path, self->folder);
    g_autofree char *parent = g_path_get_dirname(link);
    if (!is_within(parent, self->folder) || is_folder(link) || !make_folders(parent, NULL))
        return;
    unlink(link); /* which the first run may have written, inside the scratch folder */
    if (symlink(is_output ? "/dev/stdout" : "/dev/stdin", link) != 0)
        note("warning: cannot supply %s", path);
}

static void warn_of_file(const char *name, bool is_output) {
    if (!g_str_has_suffix(name, "dev/stdin"))
        note("warning: the program opens \"%s\". %s; a judge would not, so remove that before you "
             "submit.",
             name,
             is_output ? "The answer is read from there"
                       : "Each board is supplied there, in a scratch folder");
}

/* The program needs a fixed file if supplying one changes what it does. That spares a warning to
 * one that only opens it on its author's machine. */
static bool supply_files(program *self, GError **error) {
    const shark_board one_meal = {2, {SHARK_MARK, 0, 0, 1}};
    const run_options glance = {first_look_seconds, .fresh = true};
    g_autoptr(subject) trial = program_subject(self, AS_JUDGED, error);
    outcome without;
    outcome with;
    subject_run(trial, SINGLE(one_meal), glance, &without);
    const GArray *files = self->copy->files;
    for (guint i = 0; i < files->len; i++) {
        const fixed_file *file = &g_array_index(files, fixed_file, i);
        supply_file(self, file->path, file->is_output);
    }
    if (without.kind <= PASSED)
        return has_verdict(&without, error);
    subject_run(trial, SINGLE(one_meal), glance, &with);
    bool needs_files = !same_bug(&with, &without) || with.got != without.got;
    for (guint i = 0; i < files->len && needs_files; i++) {
        const fixed_file *file = &g_array_index(files, fixed_file, i);
        warn_of_file(file->name, file->is_output);
    }

    /* A name that the program works out as it runs shows only in its complaint. */
    g_autofree char *missing =
        first_match("(?|No such file or directory: '(.+)'|no such file or directory, open '(.+)'|"
                    "FileNotFoundException: (.+) \\(No such)",
                    with.errors);
    if (missing) {
        supply_file(self, missing, false);
        warn_of_file(missing, false);
    }
    history_forget(trial->history);
    return true;
}

static bool build_source(program *self, GError **error) {
    const program_choice *choice = self->choice;
    g_autoptr(GString) bytes = read_file(choice->path, 1, error);
    const language *found = bytes ? find_language(choice->language, choice->path, error) : NULL;
    if (!found || (found->tool && !require_program(found->tool, found->package, error)))
        return false;
    self->language = found;
    self->file = found->file;
    self->builds->limits = found->limits;
    self->copy = source_new(bytes->str, bytes->len, found->hash_comments);
    if (self->copy->code->len == 0)
        return refuse(error, "%s is empty", choice->path);
    if (choice->sanitize && !found->native)
        note("warning: --sanitize is for C and C++, and does nothing for %s", found->name);

    self->folder = scratch_new(error);
    if (!self->folder)
        return false;
    g_autofree char *copy = g_build_filename(self->folder, self->file, NULL);
    g_autoptr(GError) problem = NULL;
    if (!write_file(copy, self->copy->code->str, error))
        return false;
    if (found->build(self, &problem))
        return true;
    g_autofree char *message = rename_copy(self, problem->message);
    return refuse(error, "cannot build %s as %s:\n%s", choice->path, found->name, message);
}

static char *words_after(const program_choice *choice) {
    GString *words = g_string_new(choice->sanitize ? "--sanitize" : "");
    if (choice->timeout > 0) {
        append_word(words, "--timeout");
        g_string_append_printf(words, " %g", choice->timeout);
    }
    if (choice->language) {
        append_word(words, "--language");
        append_word(words, choice->language);
    }
    if (choice->path)
        append_path(words, choice->path);
    else
        append_word(words, "--");
    for (char **word = choice->words; !choice->path && *word; word++)
        append_word(words, *word);
    return g_string_free(words, false);
}

program *program_open(const program_choice *choice, GError **error) {
    g_autoptr(program) self = g_new0(program, 1);
    self->choice = choice;
    self->words_after = words_after(choice);
    self->language = &any_command;
    self->builds->limits = any_command.limits;
    for (int build = 0; build < PROGRAM_BUILDS; build++)
        self->builds[build].history = history_new();
    if (!choice->path) {
        self->builds->cold = command_new(choice->words[0], NULL);
        self->builds->cold->stack_mb = JUDGES_STACK_MB;
        command_add_all(self->builds->cold, (const char *const *)choice->words + 1);
    } else if (!build_source(self, error) || !supply_files(self, error)) {
        return NULL;
    }
    if (choice->timeout > 0)
        self->builds->limits.seconds = choice->timeout;
    return g_steal_pointer(&self);
}

void program_free(program *self) {
    if (!self)
        return;
    for (runnable *build = self->builds; build < self->builds + PROGRAM_BUILDS; build++) {
        command_free(build->cold);
        command_free(build->warm);
        g_free(build->binary);
        history_release(build->history);
    }
    source_free(self->copy);
    scratch_free(self->folder);
    g_free(self->words_after);
    g_free(self);
}

bool program_has_warm_runner(const program *self) {
    return self->builds->warm && !self->choice->cold;
}

bool program_is_native(const program *self) {
    return self->language->native;
}
