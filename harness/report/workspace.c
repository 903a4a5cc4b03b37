#include "report/workspace.h"

#include "report/picture.h"
#include "report/report.h"
#include "store/ownership.h"

/* A whole history would take tens of megabytes, and the shrunk sequence fails as well. */
enum { MOST_ORIGINAL_STEPS = 1000 };

char *workspace_path(const workspace *self, const char *below) {
    return g_build_filename(self->out, below, NULL);
}

workspace *workspace_open(const char *out, const char *name, GError **error) {
    g_autoptr(workspace) self = g_new0(workspace, 1);
    self->out = g_strdup(out);
    self->command = name;
    self->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    self->best = g_new0(records, 1);
    self->extra = json_object();
    self->remarks = g_string_new(NULL);
    g_autofree char *taken = g_strdup_printf(
        "another campaign is running in %s, or a hunt is; give this one another --out", out);
    if (!make_folders(out, error))
        return NULL;
    self->lock = lock_folder(out, taken, error);
    g_autofree char *json = workspace_path(self, "summary.json");
    g_autofree char *markdown = workspace_path(self, "summary.md");
    if (!self->lock || !may_replace(json, error) || !may_replace(markdown, error))
        return NULL;
    self->earlier = json_load_file(json, 0, NULL);
    if (!remove_own_file(json, error) || !remove_own_file(markdown, error))
        return NULL;
    return g_steal_pointer(&self);
}

void workspace_free(workspace *self) {
    if (!self)
        return;
    unlock_folder(self->lock);
    g_ptr_array_unref(self->findings);
    g_free(self->best);
    json_decref(self->extra);
    json_decref(self->earlier);
    g_string_free(self->remarks, true);
    g_free(self->out);
    g_free(self);
}

static bool write_beside(const char *stem, const char *extension, const char *text, bool replace,
                         GError **error) {
    g_autofree char *path = g_strconcat(stem, extension, NULL);
    return !replace && exists(path) ? true : write_file(path, text, error);
}

bool workspace_publish(workspace *self, finding *found, GError **error) {
    g_ptr_array_add(self->findings, found);
    g_autofree char *folder = workspace_path(self, "findings");
    g_autofree char *name = finding_name(found);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    if (!found->path)
        found->path = g_strconcat(stem, extension_of(found->calls), NULL);
    g_autofree char *report = report_of(found);
    g_autofree char *shown = g_strchomp(g_strdup(report));
    say("\n%s", shown);
    annotate(found);

    sequence original = found->original;
    if (original.count > MOST_ORIGINAL_STEPS)
        original = sequence_tail(original, 1);
    g_autofree char *unshrunk = text_of(original);
    g_autofree char *picture = draw_finding(found);
    return make_folders(folder, error) &&
           write_beside(stem, is_single(original) ? ".orig" : ".orig.seq", unshrunk, false,
                        error) &&
           store_boards(stem, found->calls, error) &&
           write_beside(stem, ".txt", report, true, error) &&
           write_beside(stem, ".svg", picture, true, error);
}
