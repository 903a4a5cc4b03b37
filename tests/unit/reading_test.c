/* The harness's readers of other people's text: sequences, crash reports and cgroups. */
#include "support.h"

#include "os/os.h"
#include "store/store.h"
#include "subject/subject.h"

TEST(a_sequence_reads_back_as_it_was_written) {
    g_auto(sequence) written = {0};
    sequence_append(&written, &(step){65535, WITH_TRACE, next_board()});
    sequence_append(&written, &(step){1, BOTH_WAYS, next_board()});
    sequence_append(&written, &(step){7, WITHOUT_TRACE, next_board()});
    char *text = text_of(written);
    char *saved = replace_all("\\n", text, " \r\n");
    g_auto(sequence) read = {0};
    assert_true(parse_sequence(new_string(saved), "a.seq", &read, NULL));
    char *again = text_of(read);
    assert_string_equal(again, text);

    g_autoptr(GError) error = NULL;
    char bad[] = "sharkfuzz sequence\n1 once 2 9 0 0 7\n";
    assert_false(parse_sequence(new_string(bad), "a.seq", &read, &error));
    assert_non_null(strstr(error->message, "a.seq:2: a cell is 7"));
}

TEST(a_sequence_takes_no_more_memory_than_its_text) {
    g_auto(sequence) calls = {0};
    for (int i = 0; i < 1000; i++)
        sequence_append(&calls, &(step){1, i % 2, {2, {SHARK_MARK}}});
    char *text = text_of(calls);
    assert_true(sequence_bytes(calls) <= strlen(text));
}

static outcome ending_of(const char *errors) {
    capture printed = {-1, new_string(errors), strlen(errors)};
    child ended = {.output = printed, .errors = printed, .end.status = 1 << 8};
    outcome result = {CRASH};
    read_crash(&(crash_reader){.source = "solution.py"}, &ended, 512, &result);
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
    const char *root = scratch_folder(NULL);
    char *inner = join_path(root, "outer", "inner");
    char *own = join_path(inner, "cpu.max");
    char *above = join_path(root, "outer", "cpu.max");
    assert_true(make_folders(inner, NULL) && write_file(own, "max 100000\n", NULL));
    assert_float_equal(cpu_quota(root, "/outer/inner"), 0, 0.001);
    assert_true(write_file(above, "150000 100000\n", NULL));
    assert_float_equal(cpu_quota(root, "/outer/inner"), 1.5, 0.001);
}

TEST(a_child_gets_the_users_own_variables_and_none_that_steer_a_tool) {
    g_setenv("AFL_MAP_SIZE", "8", true);
    g_setenv("DEBUGINFOD_URLS", "somewhere", true);
    g_setenv("MY_OWN", "kept", true);
    GStrv environment = command_environment(command_new("true"));
    assert_null(g_environ_getenv(environment, "AFL_MAP_SIZE"));
    assert_string_equal(g_environ_getenv(environment, "DEBUGINFOD_URLS"), "");
    assert_string_equal(g_environ_getenv(environment, "MY_OWN"), "kept");
}

TEST(a_word_comes_back_from_the_shell_as_it_was) {
    const char *line = formatted("%s %s", shell_word("it's $(x) `y` 상어"), shell_path("-a"));
    g_auto(GStrv) words = NULL;
    assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
    assert_string_equal(words[0], "it's $(x) `y` 상어");
    assert_string_equal(words[1], "./-a");
}

static void append_a(gpointer log) {
    g_string_append_c(log, 'a');
}

static void append_b(gpointer log) {
    g_string_append_c(log, 'b');
}

TEST(an_arena_frees_what_its_own_block_made_and_the_newest_first) {
    GString *log = new_string(NULL);
    {
        LOCAL_ARENA;
        arena_own(log, append_a);
        for (int i = 0; i < 2; i++) {
            LOCAL_ARENA;
            arena_own(log, append_b);
        }
        assert_string_equal(log->str, "bb");
        arena_own(log, append_b);
    }
    assert_string_equal(log->str, "bbba");
}

RUN_TESTS(T(an_arena_frees_what_its_own_block_made_and_the_newest_first),
          T(a_sequence_takes_no_more_memory_than_its_text), T(a_quota_is_the_least_on_the_way_up),
          T(a_child_gets_the_users_own_variables_and_none_that_steer_a_tool),
          T(a_sequence_reads_back_as_it_was_written),
          T(a_crash_is_known_by_its_error_and_its_innermost_line),
          T(a_word_comes_back_from_the_shell_as_it_was))
