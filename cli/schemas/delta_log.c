/* A log has a file for each commit, named by its version in 20 digits. A checkpoint of a version
 * holds the whole state up to it, perhaps in several parts, and older commits may be deleted. */
#include "cli/schemas/schema_file.h"

#include "cli/base/paths.h"
#include "cli/base/program.h"
#include "schema/model/names.h"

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

static bool is_commit_or_checkpoint(const char *name)
{
    if (strspn(name, "0123456789") != VERSION_DIGITS)
        return false;
    if (!is_checkpoint(name))
        return !strcmp(name + VERSION_DIGITS, ".json");
    return !strcmp(strrchr(name, '.'), ".parquet") || !strcmp(strrchr(name, '.'), ".json");
}

struct ctd_schema_file read_delta_log(const char *folder)
{
    char table[PATH_MAX] = "";
    const bool is_log = realpath(folder, table) && !strcmp(basename(table), LOG_FOLDER);
    const char *log = is_log ? folder : formatted("%s/" LOG_FOLDER, folder);
    const struct words names = names_in(log);
    if (!is_folder(log))
        fail("'%s' is a folder, but no Delta table; name the files of a schema, or an Iceberg "
             "table's current metadata.json, or use --infer for data",
             folder);
    const char *name = ctd_name_from_path(program_arena, is_log ? dirname(table) : table);
    uint64_t newer = 0;
    /* The newest first. Of one version, its commit comes before its checkpoint. */
    for (uint32_t i = names.count; i--;) {
        if (!is_commit_or_checkpoint(names.items[i]))
            continue;
        const uint64_t version = strtoull(names.items[i], NULL, 10);
        if (version + 1 < newer)
            fail("the log of '%s' lacks commit %" PRIu64 ", which may have changed the schema",
                 folder, newer - 1);
        newer = version;
        struct ctd_schema_file file = read_schema_file(formatted("%s/%s", log, names.items[i]));
        file.name = name;
        if (!ctd_keeps_delta_schema(program_arena, &file))
            return file;
    }
    fail("the log of '%s' has no commit or checkpoint with the table's schema", folder);
}
