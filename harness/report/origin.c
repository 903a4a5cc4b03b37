#include "report/report.h"

/* Returns NULL if the tool fails. */
static const char *first_line_of(command *ask) {
    const char *printed = run_tool(ask, NULL);
    return printed ? first_match("\\A(.+)", printed) : NULL;
}

json_t *origin_of(const run_plan *plan, const finding *found) {
    const core *tested = plan->tested;
    json_t *origin = json_own(
        json_pack("{ss sI}", "version", SHARKFUZZ_VERSION, "seed", (json_int_t)plan->seed));
    if (!tested)
        return origin;
    const char *commit =
        first_line_of(command_new("git", "-C", parent_of(*tested->sources), "describe", "--always",
                                  "--dirty", "--abbrev=12", "--exclude=*"));
    /* A container's git often refuses the checkout as someone else's, and GitHub then still
     * knows. */
    json_object_update_new(
        origin, json_pack("{so so so ss s[s* s*] so}", "core",
                          tested->is_default ? json_null() : json_words(tested->sources), "cflags",
                          json_text(tested->cflags), "digest", json_text(digest_of_core(tested)),
                          "build", builds[found->tested.build].name, "compilers",
                          first_line_of(command_new(tested->clang, "--version")),
                          first_line_of(command_new("gcc", "--version")), "commit",
                          json_text(commit ? commit : g_getenv("GITHUB_SHA"))));
    return origin;
}

static GStrv words_at(const json_t *origin, const char *key) {
    GStrv words = NULL;
    for (size_t i = 0; i < json_array_size(json_object_get(origin, key)); i++)
        append_word(&words, json_string_value(json_array_get(json_object_get(origin, key), i)));
    return words;
}

char *describe_origin(const json_t *origin) {
    const char *commit = text_at(origin, "commit");
    GStrv compilers = words_at(origin, "compilers");
    return formatted("Found with sharkfuzz %s, from seed %lld%s%s%s%s.\n\n",
                     text_at(origin, "version"),
                     (long long)json_integer_value(json_object_get(origin, "seed")),
                     commit ? ", at commit " : "", commit ? commit : "",
                     compilers ? ".\nBuilt with " : "", joined(compilers, " and "));
}

char *other_core_of(const char *finding_path, const core *tested) {
    const json_t *origin = json_read(replace_all("\\.[^/]*\\z", finding_path, ".json"));
    core theirs = {words_at(origin, "core"), text_at(origin, "cflags"),
                   .is_default = !words_at(origin, "core")};
    core ours = {tested->sources, tested->cflags, .is_default = tested->is_default};
    bool is_known = json_object_get(origin, "core") && text_at(origin, "version");
    char *options = shell_words(options_for_core(&theirs));
    return is_known && !g_str_equal(options, shell_words(options_for_core(&ours))) ? options : NULL;
}
