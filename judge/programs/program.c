/* Gets a program ready to run: copied, built, and with the files that it opens. */
#include "programs/language.h"

/* The first look must not spend a whole time limit on a program that hangs. */
static const double first_look_seconds = 0.5;

static const language any_command = {"a command", .limits = {2, 0.02, 1024}};

/* /dev/stdin is each process's own, so one link serves all the workers and all the boards. */
static void supply_file(const program *self, const fixed_file *file) {
    const char *link = arena_text(g_canonicalize_filename(file->path, self->folder));
    if (!is_within(parent_of(link), self->folder) || is_folder(link) ||
        !make_folders(parent_of(link), NULL))
        return;
    unlink(link); /* The first run may have written it, inside the scratch folder. */
    if (symlink(file->is_output ? "/dev/stdout" : "/dev/stdin", link) != 0)
        note("warning: cannot supply %s", file->path);
}

static void warn_of_file(const fixed_file *file) {
    if (!g_str_has_suffix(file->name, "dev/stdin"))
        note("warning: the program opens \"%s\". %s; a judge would not, so remove that before you "
             "submit.",
             file->name,
             file->is_output ? "The answer is read from there"
                             : "Each board is supplied there, in a scratch folder");
}

/* The program needs a fixed file if supplying one changes what it does. That spares a warning to
 * one that only opens it on its author's machine. */
static bool supply_files(program *self, GError **error) {
    LOCAL_ARENA;
    const shark_board one_meal = {2, {SHARK_MARK, 0, 0, 1}};
    const run_options first_look = {first_look_seconds, .fresh = true};
    subject *tested = program_subject(self, AS_JUDGED, error);
    outcome without = subject_run(tested, SINGLE(one_meal), first_look);
    FOR_EACH (const fixed_file, file, self->copy.files)
        supply_file(self, file);
    if (without.kind <= PASSED)
        return has_verdict(&without, error);

    outcome with = subject_run(tested, SINGLE(one_meal), first_look);
    FOR_EACH (const fixed_file, file, self->copy.files)
        if (!same_bug(&with, &without) || with.got != without.got)
            warn_of_file(file);
    /* A name that the program works out as it runs shows only in its complaint. */
    const char *missing =
        first_match("(?|No such file or directory: '(.+)'|no such file or directory, open '(.+)'|"
                    "FileNotFoundException: (.+) \\(No such)",
                    with.errors);
    if (missing) {
        supply_file(self, &(fixed_file){missing, missing});
        warn_of_file(&(fixed_file){missing, missing});
    }
    g_array_set_size(self->builds->history->observations, 0);
    return true;
}

static bool build_source(program *self, GError **error) {
    const char *path = self->choice.path;
    const GString *bytes = read_file(path, 1, error);
    const language *found = bytes ? find_language(self->choice.language, path, error) : NULL;
    if (!found || (found->tool && !require_program(found->tool, found->package, error)))
        return false;
    self->language = found;
    self->is_native = found->build == build_native;
    self->file = formatted("solution.%s", *split(found->extensions, "|"));
    self->builds->limits = found->limits;
    source copy = source_of(bytes->str, bytes->len, found->hash_comments);
    self->copy = copy;
    if (copy.code->len == 0)
        return refuse(error, "%s is empty", path);
    if (self->choice.sanitize && !self->is_native)
        note("warning: --sanitize is for C and C++, and does nothing for %s", found->name);

    self->folder = scratch_folder(error);
    if (!self->folder || !write_file(join_path(self->folder, self->file), copy.code->str, error))
        return false;
    g_autoptr(GError) problem = NULL;
    return found->build(self, &problem) || refuse(error, "cannot build %s as %s:\n%s", path,
                                                  found->name, rename_copy(self, problem->message));
}

program *program_open(program_choice choice, GError **error) {
    program *self =
        COPY(&(program){choice, &any_command, .builds = {{.limits = any_command.limits}}});
    for (int build = 0; build < PROGRAM_BUILDS; build++)
        self->builds[build].history = history_new();
    if (!choice.path) {
        self->builds->cold = command_of_words((const char **)choice.words);
        self->builds->cold->stack_mb = JUDGES_STACK_MB;
    } else if (!build_source(self, error) || !supply_files(self, error)) {
        return NULL;
    }
    if (choice.timeout > 0)
        self->builds->limits.seconds = choice.timeout;
    return self;
}
