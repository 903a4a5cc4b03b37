#include "report/origin.h"

#include "cores/stock.h"
#include "report/json.h"

static json_t *first_line_of(command *ask) {
    g_autofree char *printed = run_tool(ask, NULL);
    command_free(ask);
    g_autofree char *line = printed ? first_match("\\A(.+)", printed) : NULL;
    return line ? json_text(line) : NULL;
}

/* A container's git often refuses the checkout as someone else's, and GitHub then still knows. */
static json_t *commit_of(const core *tested) {
    g_autofree char *folder = g_path_get_dirname(core_choice_of(tested)->sources[0]);
    json_t *commit = first_line_of(command_new("git", "-C", folder, "describe", "--always",
                                               "--dirty", "--abbrev=12", "--exclude=*", NULL));
    return commit ? commit : json_string(g_getenv("GITHUB_SHA"));
}

json_t *origin_of_core(const core *tested) {
    const core_choice *choice = core_choice_of(tested);
    json_t *compilers = json_array();
    json_array_append_new(compilers,
                          first_line_of(command_new(core_clang(tested), "--version", NULL)));
    json_array_append_new(compilers, first_line_of(command_new("gcc", "--version", NULL)));
    return json_pack("{so? so? so so?}", "core",
                     is_stock(choice->sources) ? NULL : json_texts(choice->sources), "cflags",
                     choice->cflags ? json_text(choice->cflags) : NULL, "compilers", compilers,
                     "commit", commit_of(tested));
}

static const char *text_at(const json_t *origin, const char *key) {
    return json_string_value(json_object_get(origin, key));
}

char *describe_origin(const json_t *origin) {
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Found with sharkfuzz %s, from seed %" JSON_INTEGER_FORMAT,
                    text_at(origin, "version"),
                    json_integer_value(json_object_get(origin, "seed")));
    if (text_at(origin, "commit"))
        g_string_append_printf(out, ", at commit %s", text_at(origin, "commit"));
    const json_t *compilers = json_object_get(origin, "compilers");
    for (size_t i = 0; i < json_array_size(compilers); i++)
        g_string_append_printf(out, "%s%s", i ? " and " : ".\nBuilt with ",
                               json_string_value(json_array_get(compilers, i)));
    return g_string_free(g_string_append(out, ".\n\n"), false);
}

char *other_core_of(const char *finding_path, const core *tested) {
    g_autofree char *path = replace_all("\\.[^/]*\\z", finding_path, ".json");
    json_t *origin = json_load_file(path, 0, NULL);
    const json_t *sources = json_object_get(origin, "core");
    core_choice theirs = {.cflags = text_at(origin, "cflags")};
    for (size_t i = 0; json_string_value(json_array_get(sources, i)); i++)
        append_to_list(&theirs.sources, json_string_value(json_array_get(sources, i)));
    core_choice ours = {core_choice_of(tested)->sources, core_choice_of(tested)->cflags};
    g_autofree char *their_options = options_for_core(&theirs);
    g_autofree char *our_options = options_for_core(&ours);
    bool differs =
        sources && text_at(origin, "version") && !g_str_equal(their_options, our_options);
    g_strfreev(theirs.sources);
    json_decref(origin);
    return differs ? g_steal_pointer(&their_options) : NULL;
}
