#include "report/report.h"

/* A whole history would take tens of megabytes, and the shrunk sequence fails as well. */
enum { MOST_ORIGINAL_STEPS = 1000 };

workspace *workspace_open(const run_plan *plan, GError **error) {
    const char *taken = formatted(
        "another campaign is running in %s, or a hunt is; give this one another --out", plan->out);
    if (!make_folders(plan->out, error) || !lock_folder(plan->out, taken, error))
        return NULL;
    workspace *self = COPY(&(workspace){plan, relative_path(plan->out), .started = now()});
    self->files = own_files_open(plan->out, error);
    self->findings = new_list();
    self->best = NEW(records, 1);
    self->own_keys = json_own(json_object());
    self->remarks = new_string(NULL);
    self->advice = new_list();
    g_ptr_array_set_free_func(self->findings, (GDestroyNotify)finding_free);
    if (!self->files || !may_write(self->files, "summary.json", error) ||
        !may_write(self->files, "summary.md", error))
        return NULL;
    self->earlier = json_read(workspace_path(self, "summary.json"));
    return remove_own(self->files, "summary.json", error) &&
                   remove_own(self->files, "summary.md", error)
               ? self
               : NULL;
}

/* The first original is kept, since a later run starts from the shrunk board. */
static bool write_original(sequence original, const char *stem, GError **error) {
    if (original.count > MOST_ORIGINAL_STEPS)
        original = sequence_tail(original, 1);
    const char *path = formatted("%s.orig%s", stem, is_single(original) ? "" : ".seq");
    return is_taken(path) || write_file(path, text_of(original), error);
}

void workspace_add_finding(workspace *self, finding *found) {
    g_ptr_array_add(self->findings, found);
    print_line(stdout, "");
    print_report(found);
}

bool workspace_save_finding(workspace *self, finding *found, GError **error) {
    const char *name = join_path("findings", finding_name(found));
    const char *stem = workspace_path(self, name);
    const json_t *origin = origin_of(self->plan, found);
    /* The finding stays for the summaries, and so must its texts. */
    found->origin = g_intern_string(describe_origin(origin));
    found->remark = g_intern_string(found->remark);
    found->path = g_intern_string(
        found->path ? found->path : formatted("%s%s", stem, extension_of(found->calls)));
    workspace_add_finding(self, found);
    return make_folders(parent_of(stem), error) && write_original(found->original, stem, error) &&
           store_boards(stem, found->calls, error) &&
           write_own_file(self->files, formatted("%s.txt", name), report_of(found), error) &&
           write_own_file(self->files, formatted("%s.svg", name), draw_finding(found), error) &&
           write_own_file(self->files, formatted("%s.json", name), json_to_text(origin), error);
}
