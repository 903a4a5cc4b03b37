/* These are the commands `repro` and `shrink`. */
#include "corpus/corpus.h"

/* A broken core fails on hundreds of boards, and the rest get a line each. */
enum { FULL_REPORTS = 3 };

/* A pass says little of a finding that came from another core. */
static void name_other_cores(const GPtrArray *files, const core *tested) {
    GHashTable *named = new_table();
    FOR_EACH (const board_file, file, files) {
        char *options = other_core_of(file->path, tested);
        if (options && g_hash_table_add(named, options))
            say("%s was found on another core. To test that one, %s%s", file->path,
                *options ? "use:" : "leave out --core.", options);
    }
}

static void report(finding *found, core *tested, const GPtrArray *files, bool in_full) {
    if (in_full) {
        find_overrun(found, tested);
        weigh_stored_answers(found, files);
        print_report(found);
        print_line(stdout, "");
    } else if (found->failure.kind == WRONG_ANSWER && shows_in_total(&found->failure)) {
        say("%s: Totals: reference %d, core %d", kind_of(found), found->failure.expected,
            found->failure.got);
    } else {
        say("%s: %s", kind_of(found), headline_of(found));
    }
}

exit_status repro_run(const run_plan *plan, GError **error) {
    GPtrArray *files = boards_load_named(plan->paths, error);
    if (!files || !boards_load_all(files, plan->corpora, error))
        return EXIT_UNTESTED;
    catch_interrupts();
    const GPtrArray *subjects = core_subjects(plan->tested, error);
    if (!subjects)
        return status_of(false, false);
    guint failed = 0;
    guint done = 0;
    double seconds = 0;
    FOR_EACH (const board_file, file, files) {
        g_autoptr(finding) found = replay_on_builds(subjects, file, seconds, error);
        if (*error)
            break;
        done++;
        show_progress("%u of %u boards replayed", done, files->len);
        if (!found)
            continue;
        say("FAIL %s", file->path);
        report(found, plan->tested, files, ++failed <= FULL_REPORTS);
        /* The run is red already, so later calls get no time for work that is done once. */
        if (found->failure.kind == TOO_SLOW)
            seconds = found->tested.limits.seconds;
    }
    say("Replayed %u board%s: %u passed, %u failed. That tested %s.", done, plural(done),
        done - failed, failed, core_title(plan->tested));
    name_other_cores(files, plan->tested);
    return status_of(failed > 0, !*error);
}

exit_status shrink_run(const run_plan *plan, GError **error) {
    GPtrArray *files = boards_load_named(plan->paths, error);
    catch_interrupts();
    g_autoptr(finding) given = first_failure(plan, files, "shrink", error);
    subject *tested = given ? core_subject(plan->tested, given->tested.build, error) : NULL;
    if (!tested)
        return status_of(false, !*error);
    g_autoptr(finding) found = triage(tested, given->calls, &given->failure, (triage_options){0});
    print_line(stdout, g_strchomp(text_of(found->calls)));
    note("%s: %s\n%sShrunk from N=%d to N=%d.", kind_of(found), headline_of(found),
         details_of(found), finding_board(given)->side, finding_board(found)->side);
    return EXIT_FINDING;
}
