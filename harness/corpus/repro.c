#include "corpus/replay.h"

#include "report/details.h"
#include "report/origin.h"
#include "report/report.h"
#include "triage/triage.h"

/* A broken core fails on hundreds of boards, and the rest get a line each. */
enum { FULL_REPORTS = 3 };

/* A pass says little of a finding that came from another core. */
static void name_other_cores(const GPtrArray *files, const core *tested) {
    g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++) {
        const char *path = ((board_file *)files->pdata[i])->path;
        g_autofree char *options = other_core_of(path, tested);
        if (options && g_hash_table_add(named, g_strdup(options)))
            say("%s was found on another core. To test that one, %s%s", path,
                *options ? "use:" : "leave out --core.", options);
    }
}

static void report(const board_file *file, const finding *found, bool in_full) {
    g_autofree char *text = in_full ? report_of(found) : headline_of(found);
    say("FAIL %s", file->path);
    if (in_full) {
        say("%s\n", g_strchomp(text));
        annotate(found);
    } else if (found->failure.kind == WRONG_ANSWER && shows_in_total(&found->failure)) {
        say("%s: Totals: reference %d, core %d", kind_of(found), found->failure.expected,
            found->failure.got);
    } else {
        say("%s: %s", kind_of(found), text);
    }
}

exit_status repro_run(core *tested, char *const paths[], char *const more[], GError **error) {
    g_autoptr(GPtrArray) files = boards_load_named(paths, error);
    if (files && more && !boards_load_all(files, more, error))
        return EXIT_UNTESTED;
    catch_interrupts();
    g_autoptr(GPtrArray) subjects = files ? core_subjects(tested, error) : NULL;
    if (!subjects)
        return status_of(false, false);
    guint failed = 0;
    guint done = 0;
    double seconds = 0;
    for (; done < files->len; done++) {
        g_autoptr(finding) found = replay_on_builds(subjects, files->pdata[done], seconds, error);
        if (*error)
            break;
        if (found && failed < FULL_REPORTS)
            weigh_stored_answers(found, files);
        if (found)
            report(files->pdata[done], found, ++failed <= FULL_REPORTS);
        /* The run is red already, so later calls get no time for work that is done once. */
        if (found && found->failure.kind == TOO_SLOW)
            seconds = found->limits.seconds;
        if (progress_is_due())
            show_progress("%u of %u boards replayed", done + 1, files->len);
    }
    g_autofree char *title = core_title(tested);
    say("Replayed %u board%s: %u passed, %u failed. That tested %s.", done, plural(done),
        done - failed, failed, title);
    name_other_cores(files, tested);
    return status_of(failed > 0, !*error);
}

exit_status shrink_run(core *tested, char *path, GError **error) {
    g_autoptr(GPtrArray) files = boards_load_named((char *[]){path, NULL}, error);
    catch_interrupts();
    g_autoptr(GPtrArray) subjects = files ? core_subjects(tested, error) : NULL;
    for (guint i = 0; subjects && i < subjects->len && !*error; i++) {
        const board_file *file = files->pdata[0];
        outcome result;
        subject_run(subjects->pdata[i], file->calls, (run_options){.thorough = true}, &result);
        if (!has_verdict(&result, error) || !has_failed(&result))
            continue;
        g_autoptr(finding) found =
            triage(subjects->pdata[i], file->calls, &result, (triage_options){0});
        g_autofree char *text = text_of(found->calls);
        g_autofree char *headline = headline_of(found);
        g_autoptr(GString) details = g_string_new(NULL);
        append_details(details, found);
        say("%s", g_strchomp(text));
        note("%s: %s\n%sShrunk from N=%d to N=%d.", kind_of(found), headline, details->str,
             board_in(file)->side, finding_board(found)->side);
        return EXIT_FINDING;
    }
    if (!*error)
        note("The core passes %s, so there is nothing to shrink.", path);
    return status_of(false, !*error);
}
