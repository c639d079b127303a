/* pkg-config would lead to where the release is meant to be installed, and says nothing at all if
 * one dependency is missing. So it is asked only about those. */
#include "cli/packages/tree.h"

#include "cli/base/paths.h"
#include "cli/base/process.h"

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
    ctd_map_add_name(&values, "pcfiledir", (void *)folder_of(path));
    FOR_EACH (indented, split_at(ctd_text_string(&text), "\r\n")) {
        const char *line = indented + strspn(indented, " \t");
        const char *sign = line + strcspn(line, "=:#");
        if (*sign == '=' || *sign == ':')
            ctd_map_add_name(
                &values,
                formatted("%.*s%s", (int)strcspn(line, "=: \t"), line, *sign == ':' ? ":" : ""),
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
    FOR_EACH (root, *roots)
        if (path_within(root, path))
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
        FOR_EACH (start, both_words(starts, *roots))
            if (is_folder(join_path(start, ends[end])))
                return join_path(start, ends[end]);
    }
    return NULL;
}

/* A package is data, so it may not name a plugin, a wrapper or a file to write. */
static void take_flags(struct pc_facts *facts, struct words flags, const char *prefix,
                       const char *file, const struct words *roots)
{
    for (uint32_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (matches_pattern(flag, "-@(I|D|U|isystem|idirafter|include)") && i + 1 < flags.count)
            flag = formatted("%s%s", flag, flags.items[++i]);
        const char *folder =
            matches_pattern(flag, "-@(I|isystem|idirafter)/*") ? strchr(flag, '/') : NULL;
        const char *own = folder && file ? own_folder(folder, prefix, file, roots) : NULL;
        if (own)
            add_new_word(&facts->folders, own);
        else if (folder)
            add_new_word(&facts->flags, formatted("-isystem%s", folder));
        else if (matches_pattern(flag, "-@([DUm]?*|include?*|pthread|fopenmp|f?(no-)@(short-*|"
                                       "?(un)signed-*|pack-struct*|ms-extensions))"))
            add_new_word(&facts->flags, flag);
    }
}

/* Through env, a machine without pkg-config is one without the dependency. */
static struct words flags_of_dependency(const char *name)
{
    const char *program = getenv("PKG_CONFIG");
    const struct words command = WORDS("env", program ? program : "pkg-config", "--cflags", name);
    return split_words(ask_once("the program", command).output.bytes, name);
}

struct pc_facts read_pc_files(const struct words *paths, const struct words *roots)
{
    struct pc_facts facts = {0};
    struct words own = {0};
    struct words required = {0};
    FOR_EACH (path, *paths) {
        const struct ctd_map values = read_pc_file(path);
        take_flags(&facts, split_words(value_of(&values, "Cflags:"), basename(path)),
                   value_of(&values, "prefix"), path, roots);
        FOR_EACH (field, WORDS("Requires:", "Requires.private:"))
            FOR_EACH (name, split_at(value_of(&values, field), " \t,<=>!"))
                add_word(&required, name);
        add_word(&own, text_between(basename(path), strrchr(path, '.')));
        if (!facts.version && ctd_is_digit(*value_of(&values, "Version:")))
            facts.version = value_of(&values, "Version:");
    }
    FOR_EACH (name, required)
        if (matches_pattern(name, "[A-Za-z]*") && !has_word(&own, name))
            take_flags(&facts, flags_of_dependency(name), "", NULL, roots);
    return facts;
}
