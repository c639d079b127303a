/* Hive partitions: columns whose values are in the names of folders, as in day=2024-03-01/a.csv. */
#ifndef CTD_ADBC_PARTITION_H
#define CTD_ADBC_PARTITION_H

#include "core/base/text.h"

struct ctd_partition {
    const char *name;
    const char *value; /* NULL for a null */
    /* The user spelled this folder out, so it may only happen to have such a name. It counts only
     * if it fills a field that the file has no column for. */
    bool is_optional;
};

/* Those of the folders in a file's path, the outermost first. The user spelled out the first
 * `spelled` bytes of the path. */
const struct ctd_partition *ctd_partitions_of(struct ctd_arena *arena, const char *path,
                                              size_t spelled, uint32_t *count);

#endif
