/* No record says what a header was made from, so its source is found by name. */
#include "cli/git/revision.h"

#include "cli/base/paths.h"

#include <string.h>

/* The names in a header, outside its comments: a licence makes any two look alike. */
static struct words names_of(const char *path, struct ctd_map *set)
{
    struct words names = {0};
    for (const char *at = read_file(path).bytes; at && *at;) {
        size_t length = 0;
        while (ctd_is_name_char(at[length]))
            length++;
        if (length && !ctd_map_add(set, at, length, set))
            add_word(&names, ctd_copy_text(program_arena, at, length));
        at = !strncmp(at, "/*", 2)   ? strstr(at + 2, "*/")
             : !strncmp(at, "//", 2) ? strchr(at, '\n')
                                     : at + (length ? length : 1);
    }
    return names;
}

/* A project may carry its own for compilers that lack one, and it is bound to look the same. */
static bool is_of_c_library(const char *path)
{
    return matches_pattern(path,
                           "/usr/@(include|lib/gcc/*/include)/"
                           "@(std*([a-z])|inttypes|limits|float|errno|fenv|uchar|wchar|threads).h");
}

bool resembles(const char *header, const char *source)
{
    struct ctd_map in_header = {.arena = program_arena};
    struct ctd_map in_source = {.arena = program_arena};
    uint32_t shared = 0;
    if (!is_file(source) || is_of_c_library(header) || is_of_c_library(source))
        return false;
    names_of(source, &in_source);
    FOR_EACH (name, names_of(header, &in_header))
        shared += ctd_map_get_name(&in_source, name) != NULL;
    return 2 * shared >= in_header.count && 2 * shared >= in_source.count;
}

const char *stem_of(const char *path)
{
    const char *name = basename(path);
    for (const char *at = name; *(at += strcspn(at, ".-_")); at++)
        if (strchr(at, 'h') &&
            matches_pattern(at, "@(.h*|.in.h*|_h.in|[-_.]@(cmake|meson).h.in)") &&
            !matches_pattern(at, "*.@(htm*|hs|md|txt|rst|[0-9]*)"))
            return text_between(name, at);
    return name;
}

static void refuse_if_source(struct revision *revision, const char *header, const char *path)
{
    const char *top = revision->repository.top;
    const char *was = join_path(revision->copy.folder, path);
    const char *now = join_path(top, path);
    const char *in_tree = path_below(top, header);
    const bool is_copy = !strcmp(basename(header), basename(path));
    if (!is_copied_file(revision, was) || same_contents(was, now) ||
        (!is_copy && matches_pattern(basename(path), "+([!.]).@(h|hh|hpp|hxx)")))
        return;
    if (!in_tree && (is_copy || path_below("/usr", header)) && !resembles(header, was) &&
        !resembles(header, now))
        return;
    if (is_copy)
        fail("both sides would read '%s', a copy of '%s', which has changed since '%s'; lead the "
             "compiler to the tracked file with -I, or name no files, so that each side is built",
             in_tree ? in_tree : header, path, revision->name);
    fail("both sides would read '%s', which is generated from '%s', and that has changed since "
         "'%s'; name no files, so that each side is built, or use 'ctdc lock --interface'",
         in_tree ? in_tree : header, path, revision->name);
}

void refuse_stale_headers(struct revision *revision, const struct words *files)
{
    struct ctd_map read = {.arena = program_arena};
    struct ctd_map shared = {.arena = program_arena};
    FOR_EACH (path, *files) {
        const char *copied = path_below(revision->copy.folder, path);
        if (copied) {
            ctd_map_add_name(&read, copied, &read);
            continue;
        }
        if (path_below(revision->repository.top, path) && revision_has(revision, path))
            fail("the headers of '%s' reach '%s' in the working tree; lead the compiler to it with "
                 "-I",
                 revision->name, path_from_top(revision, path));
        add_word(entry_in(&shared, stem_of(path), sizeof(struct words)), path);
    }
    FOR_EACH (path, revision->copy.paths) {
        const struct words *headers = ctd_map_get_name(&shared, stem_of(path));
        if (headers && !ctd_map_get_name(&read, path))
            FOR_EACH (header, *headers)
                refuse_if_source(revision, header, path);
    }
}
