/* The harness's readers of other people's text: sources, sequences, crash reports, LLVM and
 * cgroups. */
#include "support.h"

#include "build/instrument.h"
#include "os/environment.h"
#include "os/machine.h"
#include "programs/source.h"
#include "sites/hooks.h"
#include "store/boards.h"
#include "subject/crash.h"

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
    g_auto(sequence) written = {0};
    sequence_append(&written, &(step){65535, true, next_board()});
    sequence_append(&written, &(step){1, false, next_board()});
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

static bool has_site(const char *module, enum shark_site_kind kind, double limit) {
    guint64 bits;
    memcpy(&bits, &limit, sizeof bits);
    g_autofree char *wanted =
        g_strdup_printf("double 0x%016" G_GINT64_MODIFIER "X, i32 %d,", bits, kind);
    return strstr(module, wanted) != NULL;
}

TEST(sites_carry_the_limits_that_the_code_shows) {
    g_autofree char *module =
        add_sites("define void @f(i32 %a, i64 %i, float %x, <16 x i8> %v) {\n"
                  "  %1 = icmp slt i32 %a, 80\n"
                  "  %2 = getelementptr inbounds [204 x i32], ptr @g, i64 0, i64 %i, !dbg !7\n"
                  "  %3 = trunc i32 %a to i8\n"
                  "  %4 = icmp ult i64 %i, 777, !nosanitize !2\n"
                  "  %5 = fcmp ogt float %x, 9.050000e+01\n"
                  "  %6 = add <16 x i8> %v, %v\n"
                  "  %7 = mul nsw i32 %a, 1000\n"
                  "  %8 = add nsw i32 %7, %a\n"
                  "  %9 = load i32, ptr %2, align 4\n"
                  "}\n");
    assert_true(has_site(module, SHARK_SITE_DIFFERENCE, 80));
    assert_true(has_site(module, SHARK_SITE_RANGE, 204));
    assert_true(has_site(module, SHARK_SITE_RANGE, 256));
    assert_false(has_site(module, SHARK_SITE_DIFFERENCE, 777));
    assert_true(has_site(module, SHARK_SITE_DIFFERENCE, 90.5));
    assert_true(has_site(module, SHARK_SITE_DIFFERENCE, 32)); /* doublings, of the same float */
    assert_true(has_site(module, SHARK_SITE_LANES, 256));
    assert_false(has_site(module, SHARK_SITE_LANES, 128));
    assert_true(has_site(module, SHARK_SITE_RANGE, 1000));
    assert_true(has_site(module, SHARK_SITE_ENTRY, 0));
}

TEST(a_number_that_is_used_as_signed_has_half_the_range) {
    g_autofree char *module = add_sites("define void @f(i16 %a, <16 x i8> %v) {\n"
                                        "  %1 = sext i16 %a to i32\n"
                                        "  %2 = icmp sgt <16 x i8> %v, zeroinitializer\n"
                                        "}\n");
    assert_true(has_site(module, SHARK_SITE_RANGE, 32768));
    assert_true(has_site(module, SHARK_SITE_LANES, 128));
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
          T(any_bytes_give_valid_text_and_files_inside_the_folder),
          T(a_sequence_reads_back_as_it_was_written),
          T(a_crash_is_known_by_its_error_and_its_innermost_line),
          T(sites_carry_the_limits_that_the_code_shows),
          T(a_number_that_is_used_as_signed_has_half_the_range),
          T(a_word_comes_back_from_the_shell_as_it_was))
