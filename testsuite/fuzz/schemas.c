/* The input is a schema of any format, or two with a form feed between them. It must give a header,
 * or else one line that says why not. */
#include "fuzz.h"

#include "schema/schema.h"

#include <string.h>

/* Text from the schema must stay inside the comment or string that it was put in. */
static void check_header(const char *header)
{
    int depth = 0;
    for (const char *at = header; *at; at++) {
        if (*at == '/' && at[1] == '*') {
            at = strstr(at + 2, "*/");
            require(at, "a comment does not end:\n%s", header);
            at++;
        } else if (*at == '"') {
            for (at++; *at != '"'; at += *at == '\\' ? 2 : 1)
                require(*at && *at != '\n', "a string does not end:\n%s", header);
        } else {
            const bool is_in_symbol = *at & 0x80;
            require(is_in_symbol || *at == '\n' ||
                        (*at >= ' ' && *at <= '~' && !strchr("\\?'", *at)),
                    "a stray byte is in the code:\n%s", header);
            depth += (*at == '{' || *at == '(') - (*at == '}' || *at == ')');
        }
    }
    require(!depth, "the brackets do not match:\n%s", header);
}

/* A copy, so that it has no terminator. */
static struct ctd_schema_file file_of(const char *path, const char *bytes, size_t length)
{
    char *copy = ctd_alloc_raw(&fuzz_arena, length + !length, 1);
    return (struct ctd_schema_file){path, "fuzz", memcpy(copy, bytes, length), length};
}

void fuzz(struct input input)
{
    struct ctd_outcome outcome = {.arena = &fuzz_arena};
    const char *feed = memchr(input.at, '\f', input.length);
    const size_t first = feed ? (size_t)(feed - (const char *)input.at) : input.length;
    const struct ctd_schema_file files[] = {
        file_of("a.json", (const char *)input.at, first),
        file_of("b.json", feed ? feed + 1 : "", feed ? input.length - first - 1 : 0),
    };
    ctd_import(files, feed ? 2 : 1, &(struct ctd_import_options){0}, &outcome);
    require(!outcome.text != !outcome.error, "there must be either a header or an error");
    if (outcome.text)
        check_header(outcome.text);
    if (outcome.error)
        require(*outcome.error && !strchr(outcome.error, '\n'), "not one line: %s", outcome.error);
}
