/* pkg-config would lead to where the release is meant to be installed, and says nothing at all if
 * one dependency is missing. So it is asked only about those. */
#include "cli/packages/pc_files.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"
#include "cli/base/program.h"
#include "core/base/map.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_VALUE = 1 << 16
};

static const char *expanded(const struct ctd_map *variables, const char *text, const char *path)
{
    struct ctd_text value = {.arena = program_arena};
    for (const char *at = text + strspn(text, " \t"); *at && *at != '#'; at++) {
        const char *end = strncmp(at, "${", 2) ? NULL : strchr(at, '}');
        const char *known = end ? ctd_map_get(variables, at + 2, (size_t)(end - at - 2)) : NULL;
        ctd_text_add(&value, known ? known : at, known ? strlen(known) : !end);
        at = end ? end : at;
        if (value.length > LONGEST_VALUE)
            fail("'%s' has a value of more than %d bytes", basename(path), LONGEST_VALUE);
    }
    while (value.length && ctd_is_space(value.bytes[value.length - 1]))
        value.bytes[--value.length] = '\0';
    return ctd_text_string(&value);
}

/* A variable goes by its name, and a field by its name and a colon. */
static struct ctd_map read_pc_file(const char *path)
{
    struct ctd_map values = {.arena = program_arena, .ignores_case = true};
    struct ctd_text text = {.arena = program_arena};
    for (const char *at = read_file(path).bytes; *at; at++)
        if (!strncmp(at, "\\\n", 2))
            at++;
        else
            ctd_text_add(&text, at, 1);
    const struct words lines = split_at(ctd_text_string(&text), "\r\n");
    ctd_map_add_name(&values, "pcfiledir", (void *)folder_of(path));
    for (uint32_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " \t");
        const char *sign = line + strcspn(line, "=:#");
        if (*sign == '=' || *sign == ':')
            ctd_map_add_name(&values,
                             ctd_format(program_arena, "%.*s%s", (int)strcspn(line, "=: \t"), line,
                                        *sign == ':' ? ":" : ""),
                             (void *)expanded(&values, sign + 1, path));
    }
    return values;
}

static const char *value_of(const struct ctd_map *values, const char *name)
{
    const char *value = ctd_map_get_name(values, name);
    return value ? value : "";
}

static bool is_within(const struct words *roots, const char *path)
{
    for (uint32_t i = 0; i < roots->count; i++)
        if (!strcmp(roots->items[i], path) || path_below(roots->items[i], path))
            return true;
    return false;
}

/* The release may lie below a root of its own, or its prefix may have been moved. NULL if it has
 * no such folder. */
static const char *own_folder(const char *folder, const char *prefix, const char *file,
                              const struct words *roots)
{
    folder = absolute_path(folder);
    if (is_within(roots, folder))
        return folder;
    const char *ends[] = {folder + 1, *prefix ? path_below(absolute_path(prefix), folder) : NULL};
    for (size_t end = 0; end < CTD_COUNT_OF(ends) && ends[end]; end++) {
        struct words starts = {0};
        for (const char *at = folder_of(file); is_within(roots, at) && at[1]; at = folder_of(at))
            add_word(&starts, at);
        add_words(&starts, roots);
        for (uint32_t i = 0; i < starts.count; i++)
            if (is_folder(join_path(starts.items[i], ends[end])))
                return join_path(starts.items[i], ends[end]);
    }
    return NULL;
}

/* A package is data, so it may not name a plugin, a wrapper or a file to write. */
static void take_flags(struct pc_facts *facts, const struct words *flags, const char *prefix,
                       const char *file, const struct words *roots)
{
    for (uint32_t i = 0; i < flags->count; i++) {
        const char *flag = flags->items[i];
        if (matches_pattern(flag, "-@(I|D|U|isystem|idirafter|include)") && i + 1 < flags->count)
            flag = ctd_format(program_arena, "%s%s", flag, flags->items[++i]);
        const char *folder =
            matches_pattern(flag, "-@(I|isystem|idirafter)/*") ? strchr(flag, '/') : NULL;
        const char *own = folder && file ? own_folder(folder, prefix, file, roots) : NULL;
        if (own)
            add_new_word(&facts->folders, own);
        else if (folder)
            add_new_word(&facts->flags, ctd_format(program_arena, "-isystem%s", folder));
        else if (matches_pattern(flag, "-@([DUm]?*|include?*|pthread|fopenmp|f?(no-)@(short-*|"
                                       "?(un)signed-*|pack-struct*|ms-extensions))"))
            add_new_word(&facts->flags, flag);
    }
}

static const struct words *flags_of_dependency(const char *name)
{
    static struct ctd_map known;
    struct words *flags = ctd_map_get_name(&known, name);
    if (flags)
        return flags;
    const char *program = getenv("PKG_CONFIG");
    /* Through env, a machine without pkg-config is one without the dependency. */
    const struct words command = WORDS("env", program ? program : "pkg-config", "--cflags", name);
    flags = ctd_alloc(program_arena, 1, sizeof *flags);
    *flags = split_words(ask_program("the program", &command, "").output.bytes, name);
    known.arena = program_arena;
    ctd_map_add_name(&known, name, flags);
    return flags;
}

struct pc_facts read_pc_files(const struct words *paths, const struct words *roots)
{
    struct pc_facts facts = {0};
    struct words own = {0};
    struct words required = {0};
    for (uint32_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const struct ctd_map values = read_pc_file(path);
        const struct words flags = split_words(value_of(&values, "Cflags:"), basename(path));
        const struct words names =
            split_at(ctd_format(program_arena, "%s %s", value_of(&values, "Requires:"),
                                value_of(&values, "Requires.private:")),
                     " \t,<=>!");
        take_flags(&facts, &flags, value_of(&values, "prefix"), path, roots);
        add_words(&required, &names);
        add_word(&own, ctd_copy_text(program_arena, basename(path),
                                     strlen(basename(path)) - strlen(".pc")));
        if (!facts.version && ctd_is_digit(*value_of(&values, "Version:")))
            facts.version = value_of(&values, "Version:");
    }
    for (uint32_t i = 0; i < required.count; i++)
        if (matches_pattern(required.items[i], "[A-Za-z]*") && !has_word(&own, required.items[i]))
            take_flags(&facts, flags_of_dependency(required.items[i]), "", NULL, roots);
    return facts;
}
