/* A log has a file for each commit, named by its version in 20 digits. A checkpoint of a version
 * holds the whole state up to it, perhaps in several parts, and older commits may be deleted. */
#include "cli/schemas/schema_file.h"

#include "cli/base/program.h"
#include "schema/model/names.h"

#include <dirent.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define LOG_FOLDER "_delta_log"
#define VERSION_DIGITS 20

static bool is_checkpoint(const char *name)
{
    return !strncmp(name + VERSION_DIGITS, ".checkpoint.", strlen(".checkpoint."));
}

static int is_commit_or_checkpoint(const struct dirent *entry)
{
    const char *name = entry->d_name;
    if (strspn(name, "0123456789") != VERSION_DIGITS)
        return false;
    if (!is_checkpoint(name))
        return !strcmp(name + VERSION_DIGITS, ".json");
    return !strcmp(strrchr(name, '.'), ".parquet") || !strcmp(strrchr(name, '.'), ".json");
}

/* The newest first. Of one version, its commit comes before its checkpoint. */
static struct words list_log(const char *log, const char *folder)
{
    struct dirent **entries;
    struct words names = {0};
    int count = scandir(log, &entries, is_commit_or_checkpoint, alphasort);
    if (count < 0)
        fail("'%s' is a folder, but no Delta table; name the files of a schema, or an Iceberg "
             "table's current metadata.json, or use --infer for data",
             folder);
    while (count--) {
        add_word(&names, ctd_format(program_arena, "%s", entries[count]->d_name));
        free(entries[count]);
    }
    free((void *)entries);
    return names;
}

struct ctd_schema_file read_delta_log(const char *folder)
{
    char table[PATH_MAX] = "";
    const bool is_log = realpath(folder, table) && !strcmp(basename(table), LOG_FOLDER);
    const char *log = is_log ? folder : ctd_format(program_arena, "%s/" LOG_FOLDER, folder);
    const struct words names = list_log(log, folder);
    const char *name = ctd_name_from_path(program_arena, is_log ? dirname(table) : table);
    uint64_t newer = 0;
    for (uint32_t i = 0; i < names.count; i++) {
        const uint64_t version = strtoull(names.items[i], NULL, 10);
        if (i && version + 1 < newer)
            fail("the log of '%s' lacks commit %" PRIu64 ", which may have changed the schema",
                 folder, newer - 1);
        newer = version;
        struct ctd_schema_file file =
            read_schema_file(ctd_format(program_arena, "%s/%s", log, names.items[i]));
        file.name = name;
        if (!ctd_keeps_delta_schema(program_arena, &file))
            return file;
    }
    fail("the log of '%s' has no commit or checkpoint with the table's schema", folder);
}
