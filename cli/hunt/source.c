#include "hunt/source.h"

#include "system/status.h"

#include <ctype.h>
#include <string.h>

static bool is_word_byte(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

/* The length of the comment, string, word or single mark at `at`. That is all the lexing that the
 * five languages need here. */
static size_t token_length(const source *self, const char *at) {
    if (self->hash_comments ? *at == '#' : starts_with(at, "//") || starts_with(at, "#include"))
        return strcspn(at, "\n");
    const char *closing =
        !self->hash_comments && starts_with(at, "/*") ? strstr(at + 2, "*/") : NULL;
    if (closing)
        return (size_t)(closing + 2 - at);
    size_t length = 1;
    if (strchr("\"'`", *at)) {
        while (at[length] && at[length] != *at && at[length] != '\n')
            length += at[length] == '\\' && at[length + 1] ? 2 : 1;
        return length + (at[length] == *at);
    }
    while (is_word_byte(*at) && is_word_byte(at[length]))
        length++;
    return length;
}

static void replace(source *self, size_t offset, size_t length, const char *with) {
    size_t added = strlen(with);
    blob *code = &self->code;
    code->bytes = resize_array(code->bytes, code->size + added + 1, 1);
    memmove(code->bytes + offset + added, code->bytes + offset + length,
            code->size - offset - length + 1);
    for (size_t i = 0; i < added; i++)
        code->bytes[offset + i] = with[i];
    code->size += added - length;
}

/* The code on the same line just before `offset`, without its spaces. */
static text lead_in(const source *self, size_t offset) {
    size_t start = offset;
    while (start > 0 && offset - start < 80 && self->code.bytes[start - 1] != '\n')
        start--;
    text lead = text_of("%s", "");
    for (; start < offset; start++)
        if (!isspace((unsigned char)self->code.bytes[start]))
            text_add(&lead, "%c", self->code.bytes[start]);
    return lead;
}

static bool ends_with_any(const char *string, const char *const endings[]) {
    for (; *endings; endings++)
        if (strlen(string) >= strlen(*endings) &&
            strcmp(string + strlen(string) - strlen(*endings), *endings) == 0)
            return true;
    return false;
}

static bool names_a_file(const char *lead, const char *name) {
    static const char *const calls[] = {"open(",       "open(r",        "File(", "FileInputStream(",
                                        "FileReader(", "readFileSync(", NULL};
    static const char *const extensions[] = {".txt", ".TXT", ".in", ".inp", ".dat", NULL};
    return *name && !starts_with(name, "/dev/") && !starts_with(name, "/proc/") &&
           (ends_with_any(name, extensions) || ends_with_any(lead, calls) ||
            strstr(lead, "ifstream"));
}

static bool is_opened_to_write(const char *lead, const char *rest) {
    static const char *const calls[] = {"Writer(", "OutputStream(", "PrintStream(",
                                        "writeFileSync(", NULL};
    rest += strspn(rest, ", \t");
    return ends_with_any(lead, calls) || strstr(lead, "ofstream") ||
           (*rest && strchr("\"'", *rest) && (rest[1] == 'w' || rest[1] == 'a'));
}

static void note_string(source *self, size_t offset, size_t length) {
    const char *at = self->code.bytes + offset;
    fixed_file file = {0};
    if (length < 2 || length > sizeof file.name || self->file_count == MOST_FIXED_FILES)
        return;
    memcpy(file.name, at + 1, length - 2);
    text lead = lead_in(self, offset);
    if (!names_a_file(lead.s, file.name))
        return;
    file.is_output = is_opened_to_write(lead.s, at + length);

    /* As in __dirname + "/input.txt": the copy's own folder is the scratch folder. */
    const char *slash =
        file.name[0] == '/' && ends_with_any(lead.s, (const char *[]){"+", NULL}) ? "/" : "";
    const char *path = file.name + strlen(slash);
    if (*path == '/' || strstr(path, "..") || strpbrk(path, "\\{%") || starts_with(path, "dev/")) {
        snprintf(file.path, sizeof file.path, "fixed-file-%zu", self->file_count);
        replace(self, offset + 1, length - 2, text_of("%s%s", slash, file.path).s);
    } else {
        snprintf(file.path, sizeof file.path, "%.255s", path);
    }
    /* A log that the program writes for itself is no business of the hunt's. */
    if (!file.is_output || strstr(lead.s, "freopen") || strstr(lead.s, "stdout") ||
        strstr(lead.s, "setOut"))
        self->files[self->file_count++] = file;
}

/* The copy is UTF-8, so a Python line such as "# coding: cp949" no longer holds. */
static void disarm_coding_line(source *self) {
    char *line = self->code.bytes;
    for (int i = 0; i < 2 && *line; i++) {
        size_t length = strcspn(line, "\n");
        char *word = memmem(line, length, "coding", strlen("coding"));
        if (word && line[strspn(line, " \t")] == '#')
            *word = 'C';
        line += length + (line[length] == '\n');
    }
}

source source_read(const char *path, bool hash_comments) {
    source self = {.code = to_utf8(read_file(path)), .hash_comments = hash_comments};
    if (hash_comments)
        disarm_coding_line(&self);
    for (size_t at = 0; self.code.bytes[at]; at += token_length(&self, self.code.bytes + at))
        if (strchr("\"'`", self.code.bytes[at]))
            note_string(&self, at, token_length(&self, self.code.bytes + at));
    return self;
}

bool source_rename_clashes(source *self) {
    static const char *const taken[] = {"time", "clock", "index", "y0", "y1",
                                        "yn",   "j0",    "j1",    "jn"};
    bool renamed = false;
    for (size_t at = 0, length; self->code.bytes[at]; at += length) {
        length = token_length(self, self->code.bytes + at);
        for (size_t i = 0; i < COUNT_OF(taken); i++) {
            if (length == strlen(taken[i]) && starts_with(self->code.bytes + at, taken[i])) {
                replace(self, at + length, 0, "_");
                length++;
                renamed = true;
            }
        }
    }
    return renamed;
}
