/* Gets a program ready to run: copied, built, and with the files that it opens. */
#include "subject/language.h"

#include "os/console.h"
#include "os/parts.h"
#include "subject/crash.h"

#include <string.h>
#include <unistd.h>

/* This must not spend a whole time limit on a program that hangs. */
static const double first_look_seconds = 0.5;

static const language any_command = {"a command", .allowed = {2, 0.02, 1024}};

char *rename_copy(const program *self, const char *text) {
    GString *renamed = g_string_new(text);
    if (self->file) {
        g_autofree char *folder = g_strconcat(self->folder, "/", NULL);
        g_string_replace(renamed, folder, "", 0);
        g_string_replace(renamed, self->file, self->choice->path, 0);
    }
    return g_string_free(renamed, false);
}

/* /dev/stdin is each process's own, so one link serves all the workers and all the boards. */
static void supply_file(const program *self, const char *path, bool is_output) {
    g_autofree char *link = g_canonicalize_filename(path, self->folder);
    g_autofree char *parent = g_path_get_dirname(link);
    if (is_within(parent, self->folder) && make_folders(parent, NULL) && !is_folder(link) &&
        remove_tree(link, NULL) && symlink(is_output ? "/dev/stdout" : "/dev/stdin", link) != 0)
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
    const terms glance = {first_look_seconds, .fresh = true};
    g_autoptr(subject) trial = program_subject(self, AS_JUDGED, error);
    outcome without;
    outcome with;
    subject_ask(trial, SINGLE(one_meal), glance, &without);
    const GArray *files = self->copy->files;
    for (guint i = 0; i < files->len; i++) {
        const fixed_file *file = &g_array_index(files, fixed_file, i);
        supply_file(self, file->path, file->is_output);
    }
    if (without.kind <= PASSED)
        return has_verdict(&without, error);
    subject_ask(trial, SINGLE(one_meal), glance, &with);
    for (guint i = 0; i < files->len && (!same_bug(&with, &without) || with.got != without.got);
         i++)
        warn_of_file(g_array_index(files, fixed_file, i).name,
                     g_array_index(files, fixed_file, i).is_output);

    /* A name that the program works out as it runs shows only in its complaint. */
    g_autofree char *missing =
        first_match("(?|No such file or directory: '(.+)'|no such file or directory, open '(.+)'|"
                    "FileNotFoundException: (.+) \\(No such)",
                    with.errors);
    if (missing) {
        supply_file(self, missing, false);
        warn_of_file(missing, false);
    }
    g_array_set_size(trial->seen->observations, 0);
    return true;
}

static bool build_source(program *self, GError **error) {
    const program_choice *choice = self->choice;
    g_autoptr(GString) bytes = read_file(choice->path, 1, error);
    const language *found = bytes ? find_language(choice->language, choice->path, error) : NULL;
    if (!found || (found->tool && !require_program(found->tool, found->package, error)) ||
        (choice->sanitize && found->native && !can_sanitize(error)))
        return false;
    self->language = found;
    self->file = found->file;
    self->builds->allowed = found->allowed;
    self->copy = source_new(bytes->str, bytes->len, found->hash_comments);
    if (self->copy->code->len == 0)
        return refuse(error, "%s is empty", choice->path);
    if (choice->sanitize && !found->native)
        note("warning: --sanitize is for C and C++, and does nothing for %s", found->name);

    if (!(self->folder = scratch_new(error)))
        return false;
    g_autofree char *copy = g_build_filename(self->folder, self->file, NULL);
    g_autoptr(GError) problem = NULL;
    if (!write_file(copy, self->copy->code->str, error))
        return false;
    if ((found->build ? found->build : build_as_listed)(self, &problem))
        return true;
    g_autofree char *message = rename_copy(self, problem->message);
    return refuse(error, "cannot build %s as %s:\n%s", choice->path, found->name, message);
}

static char *words_after(const program_choice *choice) {
    GString *words = g_string_new(choice->sanitize ? "--sanitize" : "");
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    const char *const options[][2] = {
        {"--timeout", choice->timeout > 0
                          ? g_ascii_formatd(number, sizeof number, "%g", choice->timeout)
                          : NULL},
        {"--language", choice->language}};
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        for (size_t word = 0; word < 2 && options[i][1]; word++)
            append_word(words, options[i][word]);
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
    self->builds->allowed = any_command.allowed;
    for (int build = 0; build < PROGRAM_BUILDS; build++)
        self->builds[build].seen = evidence_new();
    if (!choice->path) {
        self->builds->cold = command_new(choice->words[0], NULL);
        self->builds->cold->stack_mb = JUDGES_STACK_MB;
        command_add_all(self->builds->cold, (const char *const *)choice->words + 1);
    } else if (!build_source(self, error) || !supply_files(self, error)) {
        return NULL;
    }
    if (choice->timeout > 0)
        self->builds->allowed.seconds = choice->timeout;
    return g_steal_pointer(&self);
}

void program_free(program *self) {
    if (!self)
        return;
    for (runnable *build = self->builds; build < self->builds + PROGRAM_BUILDS; build++) {
        command_free(build->cold);
        command_free(build->warm);
        g_free(build->binary);
        evidence_release(build->seen);
    }
    command_free(self->compiler);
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
