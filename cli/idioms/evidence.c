/* One pass over the text of each header, under whatever conditions. */
#include "cli/idioms/evidence.h"

#include "cli/base/files.h"
#include "cli/base/program.h"

#include <string.h>
#include <sys/stat.h>

/* The newest first. */
struct marker {
    uint32_t line;
    bool is_private;
    const struct marker *earlier;
};

struct scan {
    struct evidence *evidence;
    const char *file;
    const char *at;
    uint32_t line;
    int parentheses;
    char before[2]; /* the last two tokens' last characters, the nearest first */
    const struct marker *markers;
};

static bool is_marker(const char *comment, const char *word)
{
    const char *at = comment + 2 + strspn(comment + 2, " ");
    const bool is_bracketed = *at == '<';
    at += is_bracketed + strspn(at + is_bracketed, " ");
    if (strncmp(at, word, strlen(word)) != 0)
        return false;
    at += strlen(word);
    return at[strspn(at, " ")] == (is_bracketed ? '>' : ':');
}

static void skip_comment(struct scan *scan)
{
    const bool is_private = is_marker(scan->at, "private");
    if (is_private || is_marker(scan->at, "public")) {
        struct marker *marker = ctd_alloc(program_arena, 1, sizeof *marker);
        *marker = (struct marker){scan->line, is_private, scan->markers};
        scan->markers = marker;
    }
    const char *end = scan->at[1] == '*' ? strstr(scan->at + 2, "*/") : strchr(scan->at, '\n');
    end = !end ? strchr(scan->at, '\0') : *end == '*' ? end + 2 : end;
    for (; scan->at < end; scan->at++)
        scan->line += *scan->at == '\n';
}

/* What follows the field is `= 0;`, or `[0] = other = 0;`. */
static bool only_clears(const char *at)
{
    const char *end = at + strcspn(at, ";");
    at += strspn(at, " []0123456789");
    return *at == '=' && at[1] != '=' && end - at > 2 && end[-1] == '0' &&
           end[end[-2] == ' ' ? -3 : -2] == '=';
}

static void read_name(struct scan *scan)
{
    const char *name = scan->at;
    const char *before = scan->before;
    while (ctd_is_name_char(*scan->at))
        scan->at++;
    const size_t length = (size_t)(scan->at - name);
    /* `{ .spare = 0 }` only clears the field, too. */
    if (((before[0] == '.' && !strchr("{,", before[1])) ||
         (before[0] == '>' && before[1] == '-')) &&
        !only_clears(scan->at)) {
        ctd_map_add(&scan->evidence->accessed, name, length, scan->evidence);
        ctd_map_add_name(&scan->evidence->accessed_in,
                         ctd_format(program_arena, "%s %.*s", scan->file, (int)length, name),
                         scan->evidence);
    }
    if (scan->parentheses > 0 && scan->at[strspn(scan->at, " ")] == ']')
        ctd_map_add(&scan->evidence->bounds, name, length, scan->evidence);
}

static void read_token(struct scan *scan)
{
    const char first = *scan->at;
    if (ctd_is_name_char(first))
        read_name(scan);
    else if (first == '"' || first == '\'')
        scan->at += 1 + strcspn(scan->at + 1, (const char[]){first, '\n', '\0'});
    if (!ctd_is_name_char(first) && *scan->at == first)
        scan->at++;
    scan->parentheses = first == ';' ? 0 : scan->parentheses + (first == '(') - (first == ')');
    scan->before[1] = scan->before[0];
    scan->before[0] = first;
}

struct evidence gather_evidence(const struct words *headers)
{
    const struct ctd_map empty = {.arena = program_arena};
    struct evidence evidence = {empty, empty, empty, empty};
    for (uint32_t i = 0; i < headers->count; i++) {
        struct stat status;
        if (stat(headers->items[i], &status) || !S_ISREG(status.st_mode))
            continue;
        struct scan scan = {
            &evidence, headers->items[i], read_file(headers->items[i]).bytes, 1, 0, {' ', ' '},
            NULL};
        while (*scan.at) {
            if (*scan.at == '/' && (scan.at[1] == '*' || scan.at[1] == '/'))
                skip_comment(&scan);
            else if (ctd_is_space(*scan.at) || *scan.at == '\\')
                scan.line += *scan.at++ == '\n';
            else
                read_token(&scan);
        }
        if (scan.markers)
            ctd_map_add_name(&evidence.markers, headers->items[i], (void *)scan.markers);
    }
    return evidence;
}

bool is_accessed_nearby(const struct evidence *evidence, const char *name,
                        struct source_place field)
{
    return ctd_map_get_name(&evidence->accessed, name) &&
           (!field.file ||
            ctd_map_get_name(&evidence->accessed_in,
                             ctd_format(program_arena, "%s %s", real_path(field.file), name)));
}

bool is_marked_private(const struct evidence *evidence, struct source_place type,
                       struct source_place field)
{
    const struct marker *marker = evidence->markers.count && field.file
                                      ? ctd_map_get_name(&evidence->markers, real_path(field.file))
                                      : NULL;
    while (marker && marker->line >= field.line)
        marker = marker->earlier;
    return marker && marker->line >= type.line && marker->is_private;
}
