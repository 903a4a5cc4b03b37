#include "hunt/source.h"
#include "system/status.h"

#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static bool convert(blob *content, const char *encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 3 * content->size;
    char *converted = resize_array(NULL, room + 1, 1);
    char *from = content->bytes;
    char *to = converted;
    size_t left = content->size;
    bool whole = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    if (!whole) {
        free(converted);
        return false;
    }
    *to = '\0';
    free(content->bytes);
    *content = (blob){converted, (size_t)(to - converted)};
    return true;
}

blob to_utf8(blob bytes) {
    static const char bom[] = "\xEF\xBB\xBF";
    if (starts_with(bytes.bytes, "\xFF\xFE") || starts_with(bytes.bytes, "\xFE\xFF"))
        convert(&bytes, "UTF-16");
    if (starts_with(bytes.bytes, bom)) {
        bytes.size -= strlen(bom);
        memmove(bytes.bytes, bytes.bytes + strlen(bom), bytes.size + 1);
    }
    /* Latin-1 takes any bytes, and what it garbles is comments. */
    if (!is_utf8(bytes.bytes, bytes.size) && !convert(&bytes, "CP949"))
        convert(&bytes, "ISO-8859-1");
    return bytes;
}
