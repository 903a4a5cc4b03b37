#include "programs/program.h"

enum { MOST_FIXED_FILES = 16, LONGEST_NAME = 255, LEAD_BYTES = 80 };

/* Returns the length of the comment at `at`, or 0. */
static size_t comment_length(const char *at, bool hash_comments) {
    if (hash_comments ? *at == '#' : !strncmp(at, "//", 2) || !strncmp(at, "#include", 8))
        return strcspn(at, "\n");
    if (hash_comments || strncmp(at, "/*", 2) != 0)
        return 0;
    const char *closing = strstr(at + 2, "*/");
    return closing ? (size_t)(closing + 2 - at) : strlen(at);
}

/* Returns the length of the string at `at`, with its quotes; or 0. */
static size_t string_length(const char *at) {
    if (!strchr("\"'`", *at))
        return 0;
    size_t length = 1;
    while (at[length] && at[length] != *at && at[length] != '\n')
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] == *at);
}

/* `lead` is the code just before the string, without comments, strings' contents or spaces. */
static bool names_a_file(const char *lead, const char *name) {
    if (!*name || matches("^/(dev|proc)/", name))
        return false;
    return matches("\\.(txt|TXT|in|inp|dat)$|(^|/)dev/stdin$", name) ||
           matches("(open|Open|File|FileInputStream|FileReader|StreamReader|readFileSync|"
                   "ifstream\\w*)[({]r?$",
                   lead);
}

static bool is_opened_to_write(const char *lead, const char *rest) {
    rest += strspn(rest, ", \t");
    return matches("(Writer|OutputStream|PrintStream|writeFileSync|ofstream\\w*)[({](newFile\\()?$",
                   lead) ||
           (*rest && strchr("\"'", *rest) && (rest[1] == 'w' || rest[1] == 'a'));
}

/* Appends the string at `at` to the code, under another name if it is a file that needs one. */
static void take_string(source *self, const char *lead, const char *at, size_t length) {
    bool closed = length > 2 && length <= LONGEST_NAME && at[length - 1] == at[0];
    char *name = formatted("%.*s", closed ? (int)length - 2 : 0, at + 1);
    if (!strpbrk(name, "./") && !g_str_has_suffix(lead, "(") && !g_str_has_suffix(lead, "(r"))
        name[0] = '\0'; /* This spares most strings the patterns. */
    if (self->files->len == MOST_FIXED_FILES || !names_a_file(lead, name)) {
        g_string_append_len(self->code, at, (gssize)length);
        return;
    }
    /* As in __dirname + "/input.txt": the copy's own folder is the working folder. */
    const char *slash = name[0] == '/' && g_str_has_suffix(lead, "+") ? "/" : "";
    const char *path = name + strlen(slash);
    bool stays_inside = *path != '/' && !strstr(path, "..") && !strpbrk(path, "\\{%");
    fixed_file *file =
        COPY(&(fixed_file){name, stays_inside ? path : formatted("fixed-file-%u", self->files->len),
                           is_opened_to_write(lead, at + length)});
    append(self->code, "%c%s%s%c", *at, slash, file->path, *at);
    /* A log that the program writes for itself is no business of the hunt's. */
    if (!file->is_output || matches("freopen|stdout|setOut", lead))
        g_ptr_array_add(self->files, file);
}

char *decode_text(const char *bytes, size_t size) {
    bool is_wide = g_str_has_prefix(bytes, "\xFF\xFE") || g_str_has_prefix(bytes, "\xFE\xFF");
    const char *narrow = g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : "CP949";
    char *text =
        g_convert(bytes, (gssize)size, "UTF-8", is_wide ? "UTF-16" : narrow, NULL, NULL, NULL);
    return replace_all("\\A\uFEFF",
                       arena_text(text ? text : g_utf8_make_valid(bytes, (gssize)size)), "");
}

source source_of(const char *bytes, size_t size, bool hash_comments) {
    const char *text = decode_text(bytes, size);
    /* The copy is UTF-8, so a Python line such as "# coding: cp949" no longer holds. */
    if (hash_comments)
        text = replace_all("\\A(?:.*\\n)??[ \\t]*#.*?\\Kcoding(?=[:=])", text, "Coding");
    source self = {new_string(NULL), new_list()};
    GString *lead = new_string(NULL);
    for (const char *at = text; *at;) {
        size_t comment = comment_length(at, hash_comments);
        size_t string = comment ? 0 : string_length(at);
        size_t length = MAX(comment + string, 1);
        if (string)
            take_string(&self, lead->str, at, string);
        else
            g_string_append_len(self.code, at, (gssize)length);
        if (*at == ';' || (*at == '\n' && hash_comments))
            g_string_truncate(lead, 0);
        else if (!comment && !g_ascii_isspace(*at))
            g_string_append_c(lead, *at);
        if (lead->len > LEAD_BYTES)
            g_string_erase(lead, 0, 1);
        at += length;
    }
    return self;
}
