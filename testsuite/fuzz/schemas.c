/* The input is an Avro or Spark schema. It must give a header, or else one line that says why not.
 */
#include "fuzz.h"

#include "schema/import.h"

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

void fuzz(struct input input)
{
    struct ctd_outcome outcome = {.arena = &fuzz_arena};
    char *bytes = ctd_alloc_raw(&fuzz_arena, input.length, 1); /* with no terminator */
    memcpy(bytes, input.at, input.length);
    ctd_import(bytes, input.length, &(struct ctd_import_names){.fallback = "fuzz"}, &outcome);
    require(!outcome.text != !outcome.error, "there must be either a header or an error");
    if (outcome.text)
        check_header(outcome.text);
    if (outcome.error)
        require(*outcome.error && !strchr(outcome.error, '\n'), "not one line: %s", outcome.error);
}
