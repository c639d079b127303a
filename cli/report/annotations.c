/* Writes GitHub's workflow commands, and SARIF. */
#include "cli/report/remark.h"

#include "cli/base/paths.h"
#include "core/base/utf8.h"

#include <inttypes.h>
#include <string.h>

/* `kept` is a pattern for one byte. */
static const char *escaped(const char *text, const char *kept)
{
    struct ctd_text result = {.arena = program_arena};
    for (; *text; text++)
        ctd_text_printf(&result, matches_pattern((char[]){*text, '\0'}, kept) ? "%c" : "%%%02X",
                        (unsigned char)*text);
    return ctd_text_string(&result);
}

/* A host matches it against the paths of the repository, as a revision's are already. */
static const char *path_for_host(const struct source_place *place)
{
    if (place->revision)
        return place->file;
    const char *top = real_path(".");
    while (!exists(join_path(top, ".git")) && strcmp(top, "/") != 0)
        top = folder_of(top);
    const char *path = real_path(place->file);
    const char *below = path_below(strcmp(top, "/") ? top : real_path("."), path);
    return below ? below : path;
}

/* GCC counts bytes, and a host counts characters. */
static uint32_t column_of(const struct source_place *place)
{
    static const char *file;
    static const char *text;
    if (!file || strcmp(file, place->file) != 0)
        text = is_file(place->file) ? read_file(place->file).bytes : "";
    file = formatted("%s", place->file);
    const char *at = text;
    uint32_t column = place->column;
    for (uint32_t line = 1; line < place->line && *(at = strchrnul(at, '\n')); line++)
        at++;
    for (uint32_t i = 0; i + 1 < place->column && at[i]; i++)
        column -= (at[i] & 0xC0) == 0x80;
    return column;
}

/* The lines of another revision are not those that the host shows. */
static uint32_t line_of(const struct source_place *place)
{
    return place->revision || !place->file ? 0 : place->line;
}

/* A note that only points somewhere would say nothing here. */
static const char *text_with_notes(const struct remark *remark)
{
    struct ctd_text text = {.arena = program_arena};
    ctd_text_puts(&text, ctd_printable(program_arena, remark->text));
    for (const struct note *note = remark->notes; note < remark->notes + MOST_NOTES - 1; note++)
        if (note->text)
            ctd_text_printf(&text, "\n%s", ctd_printable(program_arena, note->text));
    return text.bytes;
}

void print_github_annotation(const struct remark *remark)
{
    const struct source_place *place = &remark->place;
    printf("::%s ", remark->severity == STYLE_NOTE ? "notice" : severity_word(remark->severity));
    if (place->file)
        printf("file=%s,",
               escaped(ctd_printable(program_arena, path_for_host(place)), "[!%\r\n:,]"));
    if (line_of(place))
        printf("line=%" PRIu32 ",", place->line);
    if (line_of(place) && place->column)
        printf("col=%" PRIu32 ",", column_of(place));
    printf("title=ctdc-%s::%s\n", remark->tag, escaped(text_with_notes(remark), "[!%\r\n]"));
}

/* GitHub refuses a whole log if one result has no location. */
static json_t *sarif_locations(const struct source_place *place)
{
    const char *path = place->file ? path_for_host(place) : ".";
    const char *uri =
        formatted("%s%s", *path == '/' ? "file://" : "", escaped(path, "[-A-Za-z0-9/._~]"));
    json_t *region =
        json_pack("{s:i, s:o*}", "startLine", line_of(place) ? (int)place->line : 1, "startColumn",
                  line_of(place) && place->column ? json_integer(column_of(place)) : NULL);
    return json_pack("[{s:{s:{s:s}, s:o}}]", "physicalLocation", "artifactLocation", "uri", uri,
                     "region", region);
}

json_t *sarif_result(const struct remark *remark)
{
    return json_pack("{s:s+, s:s, s:{s:s}, s:o}", "ruleId", "ctdc-", remark->tag, "level",
                     severity_word(remark->severity), "message", "text", text_with_notes(remark),
                     "locations", sarif_locations(&remark->place));
}

json_t *sarif_log(json_t *results, bool was_checked)
{
    return json_pack("{s:s, s:[{s:{s:{s:s, s:s}}, s:[{s:b}], s:s, s:o}]}", "version", "2.1.0",
                     "runs", "tool", "driver", "name", "ctdc", "version", PACKAGE_VERSION,
                     "invocations", "executionSuccessful", was_checked, "columnKind",
                     "unicodeCodePoints", "results", results);
}
