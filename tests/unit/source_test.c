/* A solution's source may hold any bytes. */
#include "support.h"

#include "os/os.h"
#include "programs/program.h"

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
    GString *text = new_string(NULL);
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
        LOCAL_ARENA;
        GString *bytes = random_source(&random);
        source read = source_of(bytes->str, bytes->len, i % 2);
        assert_true(g_utf8_validate(read.code->str, (gssize)read.code->len, NULL));
        for (guint file = 0; file < read.files->len; file++, files++) {
            const char *path = ((fixed_file *)read.files->pdata[file])->path;
            char *whole = arena_text(g_canonicalize_filename(path, "/folder"));
            assert_true(g_str_has_prefix(whole, "/folder"));
        }
        char *text = decode_text(bytes->str, bytes->len);
        if (!strstr(read.code->str, "fixed-file-"))
            assert_string_equal(read.code->str, text);
    }
    assert_in_range(files, 50, 100000);
}

RUN_TESTS(T(any_bytes_give_valid_text_and_files_inside_the_folder))
