/* The files that a folder or a pattern stands for. */
#ifndef CTD_ADBC_LISTING_H
#define CTD_ADBC_LISTING_H

#include "adbc/base/scope.h"

/* A column whose value is in the name of a folder, as in day=2024-03-01/a.csv. */
struct ctd_partition {
    const char *name;
    const char *value; /* NULL for a null */
    /* The user spelled this folder out, so it may only happen to have such a name. It counts only
     * if it fills a field that the file has no column for. */
    bool is_optional;
};

struct ctd_listed_file {
    const char *path;
    struct ctd_partition *partitions; /* the outermost first */
    uint32_t partition_count;
    const char *problem; /* if set, why it is not to be opened: "cannot list it: ..." */
    const char *lake;    /* "Delta" or "Iceberg" if it stands for such a table, or NULL */
};

struct ctd_listing {
    struct ctd_listed_file *items;
    uint32_t count;
    bool is_one_file; /* `data` is neither a folder nor a pattern */
};

/* `data` is a folder, a pattern, or else one file, which need not exist and may be "-". It is only
 * a pattern if nothing has that very name. The files are in the order of their names. */
struct ctd_listing ctd_list_files(struct ctd_scope *scope, const char *data);

#endif
