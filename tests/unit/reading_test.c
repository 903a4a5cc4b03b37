/* The harness's readers of other people's text: sources, sequences, crash reports and LLVM. */
#include "support.h"

#include "store/boards.h"
#include "subject/crash.h"
#include "subject/source.h"
#include "subject/watch.h"

static GString *random_source(rng *random) {
    static const char *const pieces[] = {"freopen(",
                                         "open(",
                                         "ifstream in(",
                                         "new FileInputStream(",
                                         "readFileSync(",
                                         "\"",
                                         "'",
                                         "\"\"\"",
                                         "`",
                                         "\\",
                                         "\\\\",
                                         "/*",
                                         "*/",
                                         "//",
                                         "#",
                                         "\n",
                                         "\r\n",
                                         "../",
                                         "/",
                                         "..",
                                         "C:",
                                         "input.txt",
                                         "/dev/stdin",
                                         ", \"r\"",
                                         ", \"w\"",
                                         ")",
                                         "\xbb\xf3\xbe\xee",
                                         "상어",
                                         "\xff\xfe",
                                         "\xef\xbb\xbf",
                                         "open(\"",
                                         "\")",
                                         " "};
    GString *text = g_string_new(NULL);
    for (int left = rng_below(random, 40); left > 0; left--) {
        if (rng_one_in(random, 12))
            g_string_append_c(text, (char)rng_below(random, 256));
        else
            g_string_append(text, pieces[rng_below(random, G_N_ELEMENTS(pieces))]);
    }
    return text;
}

TEST(any_bytes_give_valid_text_and_files_inside_the_folder) {
    rng random = {8};
    guint files = 0;
    for (int i = 0; i < 3000; i++) {
        g_autoptr(GString) bytes = random_source(&random);
        g_autoptr(source) read = source_new(bytes->str, bytes->len, i % 2);
        assert_true(g_utf8_validate(read->code->str, (gssize)read->code->len, NULL));
        for (guint file = 0; file < read->files->len; file++, files++) {
            const char *path = g_array_index(read->files, fixed_file, file).path;
            g_autofree char *whole = g_canonicalize_filename(path, "/folder");
            assert_true(g_str_has_prefix(whole, "/folder"));
        }
        g_autofree char *text = decode_text(bytes->str, bytes->len);
        if (!strstr(read->code->str, "fixed-file-"))
            assert_string_equal(read->code->str, text);
    }
    assert_in_range(files, 50, 100000);
}

TEST(a_sequence_reads_back_as_it_was_written) {
    step steps[] = {{next_board(), true, 65535}, {next_board(), false, 1}};
    g_autofree char *text = text_of((sequence){steps, 2});
    g_autofree char *saved = replace_all("\\n", text, " \r\n");
    g_autoptr(GArray) read = parse_sequence(saved, "a.seq", NULL);
    g_autofree char *again = text_of(sequence_in(read));
    assert_string_equal(again, text);

    g_autoptr(GError) error = NULL;
    assert_null(parse_sequence("sharkfuzz sequence\n1 once 2 9 0 0 7\n", "a.seq", &error));
    assert_non_null(strstr(error->message, "a.seq:2: a cell is 7"));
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

TEST(sites_carry_the_limits_that_the_code_shows) {
    g_autofree char *watched =
        add_sites("define void @f(i32 %a, i64 %i) {\n"
                  "  %1 = icmp slt i32 %a, 80\n"
                  "  %2 = getelementptr inbounds [204 x i32], ptr @g, i64 0, i64 %i, !dbg !7\n"
                  "  %3 = trunc i32 %a to i8\n"
                  "  %4 = icmp ult i64 %i, 777, !nosanitize !2\n"
                  "}\n");
    assert_non_null(strstr(watched, "i64 80, i32 1"));
    assert_non_null(strstr(watched, "i64 204, i32 0"));
    assert_non_null(strstr(watched, "i64 256, i32 0"));
    assert_null(strstr(watched, "i64 777, i32"));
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

RUN_TESTS(T(any_bytes_give_valid_text_and_files_inside_the_folder),
          T(a_sequence_reads_back_as_it_was_written),
          T(a_crash_is_known_by_its_error_and_its_innermost_line),
          T(sites_carry_the_limits_that_the_code_shows),
          T(a_word_comes_back_from_the_shell_as_it_was))
