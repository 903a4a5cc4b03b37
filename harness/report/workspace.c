#include "report/workspace.h"

#include "os/parts.h"
#include "report/origin.h"
#include "report/picture.h"
#include "report/report.h"

/* A whole history would take tens of megabytes, and the shrunk sequence fails as well. */
enum { MOST_ORIGINAL_STEPS = 1000 };

char *workspace_path(const workspace *self, const char *below) {
    return g_build_filename(self->out, below, NULL);
}

workspace *workspace_open(const char *out, const char *name, GError **error) {
    g_autoptr(workspace) self = g_new0(workspace, 1);
    self->out = relative_path(out);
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
    self->files = self->lock ? own_files_open(out, error) : NULL;
    if (!self->files || !may_write(self->files, "summary.json", error) ||
        !may_write(self->files, "summary.md", error))
        return NULL;
    self->earlier = json_load_file(json, 0, NULL);
    if (!remove_own(self->files, "summary.json", error) ||
        !remove_own(self->files, "summary.md", error))
        return NULL;
    return g_steal_pointer(&self);
}

void workspace_free(workspace *self) {
    if (!self)
        return;
    own_files_free(self->files);
    unlock_folder(self->lock);
    json_decref(self->origin);
    g_ptr_array_unref(self->findings);
    g_free(self->best);
    json_decref(self->extra);
    json_decref(self->earlier);
    g_string_free(self->remarks, true);
    g_free(self->out);
    g_free(self);
}

void workspace_describe_core(workspace *self, const core *tested) {
    if (!self->origin)
        self->origin = origin_of_core(tested);
}

static bool write_beside(workspace *self, const char *name, const char *extension, const char *text,
                         GError **error) {
    g_autofree char *file = g_strconcat("findings/", name, extension, NULL);
    return write_own_file(self->files, file, text, error);
}

/* The first original is kept, since a later run starts from the shrunk board. */
static bool write_original(const finding *found, const char *stem, GError **error) {
    sequence original = found->original;
    if (original.count > MOST_ORIGINAL_STEPS)
        original = sequence_tail(original, 1);
    g_autofree char *text = text_of(original);
    g_autofree char *path = g_strconcat(stem, is_single(original) ? ".orig" : ".orig.seq", NULL);
    return is_taken(path) || write_file(path, text, error);
}

bool workspace_publish(workspace *self, finding *found, GError **error) {
    g_ptr_array_add(self->findings, found);
    g_autofree char *folder = workspace_path(self, "findings");
    g_autofree char *name = finding_name(found);
    g_autofree char *stem = g_build_filename(folder, name, NULL);
    json_t *origin =
        json_pack("{ss sI}", "version", SHARKFUZZ_VERSION, "seed", (json_int_t)self->seed);
    json_object_update(origin, self->origin);
    g_autofree char *saved_origin = json_to_text(origin);
    found->origin = describe_origin(origin);
    json_decref(origin);
    if (!found->path)
        found->path = g_strconcat(stem, extension_of(found->calls), NULL);
    g_autofree char *report = report_of(found);
    g_autofree char *shown = g_strchomp(g_strdup(report));
    say("\n%s", shown);
    annotate(found);

    g_autofree char *picture = draw_finding(found);
    return make_folders(folder, error) && write_original(found, stem, error) &&
           store_boards(stem, found->calls, error) &&
           write_beside(self, name, ".txt", report, error) &&
           write_beside(self, name, ".svg", picture, error) &&
           write_beside(self, name, ".json", saved_origin, error);
}
