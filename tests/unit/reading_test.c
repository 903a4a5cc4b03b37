/* The harness's readers of other people's text: sequences, crash reports and cgroups. */
#include "support.h"

#include "os/environment.h"
#include "os/machine.h"
#include "store/boards.h"
#include "subject/crash.h"

TEST(a_sequence_reads_back_as_it_was_written) {
    g_auto(sequence) written = {0};
    sequence_append(&written, &(step){65535, WITH_TRACE, next_board()});
    sequence_append(&written, &(step){1, BOTH_WAYS, next_board()});
    sequence_append(&written, &(step){7, WITHOUT_TRACE, next_board()});
    g_autofree char *text = text_of(written);
    g_autofree char *saved = replace_all("\\n", text, " \r\n");
    g_auto(sequence) read = {0};
    assert_true(parse_sequence(saved, "a.seq", &read, NULL));
    g_autofree char *again = text_of(read);
    assert_string_equal(again, text);

    g_autoptr(GError) error = NULL;
    char bad[] = "sharkfuzz sequence\n1 once 2 9 0 0 7\n";
    assert_false(parse_sequence(bad, "a.seq", &read, &error));
    assert_non_null(strstr(error->message, "a.seq:2: a cell is 7"));
}

TEST(a_sequence_takes_no_more_memory_than_its_text) {
    g_auto(sequence) calls = {0};
    for (int i = 0; i < 1000; i++)
        sequence_append(&calls, &(step){1, i % 2, {2, {SHARK_MARK}}});
    g_autofree char *text = text_of(calls);
    assert_true(sequence_bytes(calls) <= strlen(text));
}

static outcome ending_of(const char *errors) {
    g_autoptr(GString) text = g_string_new(errors);
    capture printed = {-1, text, text->len};
    crash_reader reader = {NULL, "solution.py", NULL};
    outcome result = {0};
    read_ending(&reader, &(run_result){WITHIN_LIMITS, {0, 1 << 8}, &printed, &printed}, 512,
                &result);
    return result;
}

TEST(a_crash_is_known_by_its_error_and_its_innermost_line) {
    outcome result = ending_of("Traceback (most recent call last):\n"
                               "  File \"solution.py\", line 9, in <module>\n"
                               "  File \"solution.py\", line 4, in search\n"
                               "IndexError: list index 7 out of range\n");
    assert_int_equal(result.kind, CRASH);
    assert_string_equal(result.signature.error, "IndexError");
    assert_string_equal(result.signature.place, "solution.py:4");
}

TEST(a_quota_is_the_least_on_the_way_up) {
    g_autoptr(scratch_folder) root = scratch_new(NULL);
    g_autofree char *inner = g_build_filename(root, "outer", "inner", NULL);
    g_autofree char *own = g_build_filename(inner, "cpu.max", NULL);
    g_autofree char *above = g_build_filename(root, "outer", "cpu.max", NULL);
    assert_true(make_folders(inner, NULL) && write_file(own, "max 100000\n", NULL));
    assert_float_equal(cpu_quota(root, "/outer/inner"), 0, 0.001);
    assert_true(write_file(above, "150000 100000\n", NULL));
    assert_float_equal(cpu_quota(root, "/outer/inner"), 1.5, 0.001);
}

TEST(a_child_gets_the_users_own_variables_and_none_that_steer_a_tool) {
    g_setenv("AFL_MAP_SIZE", "8", true);
    g_setenv("DEBUGINFOD_URLS", "somewhere", true);
    g_setenv("MY_OWN", "kept", true);
    g_auto(GStrv) environment = child_environment();
    assert_null(g_environ_getenv(environment, "AFL_MAP_SIZE"));
    assert_string_equal(g_environ_getenv(environment, "DEBUGINFOD_URLS"), "");
    assert_string_equal(g_environ_getenv(environment, "MY_OWN"), "kept");
}

TEST(a_word_comes_back_from_the_shell_as_it_was) {
    g_autoptr(GString) line = g_string_new(NULL);
    append_word(line, "it's $(x) `y` 상어");
    append_path(line, "-a");
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(line->str, NULL, &words, NULL));
    assert_string_equal(words[0], "it's $(x) `y` 상어");
    assert_string_equal(words[1], "./-a");
}

RUN_TESTS(T(a_sequence_takes_no_more_memory_than_its_text), T(a_quota_is_the_least_on_the_way_up),
          T(a_child_gets_the_users_own_variables_and_none_that_steer_a_tool),
          T(a_sequence_reads_back_as_it_was_written),
          T(a_crash_is_known_by_its_error_and_its_innermost_line),
          T(a_word_comes_back_from_the_shell_as_it_was))
