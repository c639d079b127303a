/* Reads partitions as Hive, Spark and DuckDB write them. */
#include "adbc/dataset/partition.h"

#include <stdlib.h>
#include <string.h>

#define NULL_VALUE "__HIVE_DEFAULT_PARTITION__"

/* A `%` that starts no escape stands for itself. */
static const char *unescaped(struct ctd_arena *arena, const char *start, const char *end)
{
    char *text = ctd_copy_text(arena, start, (size_t)(end - start));
    char *to = text;
    for (const char *at = text; *at; at++) {
        const bool is_escape = *at == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2;
        const long byte = is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : 0;
        *to++ = (char)(byte ? byte : *at);
        at += byte ? 2 : 0;
    }
    *to = '\0';
    return text;
}

const struct ctd_partition *ctd_partitions_of(struct ctd_arena *arena, const char *path,
                                              size_t spelled, uint32_t *count)
{
    struct ctd_partition *partitions = NULL;
    uint32_t capacity = 0;
    *count = 0;
    for (const char *folder = path, *end; (end = strchr(folder, '/')); folder = end + 1) {
        const char *equals = memchr(folder, '=', (size_t)(end - folder));
        if (!equals || equals == folder)
            continue;
        const char *value = unescaped(arena, equals + 1, end);
        const struct ctd_partition partition = {unescaped(arena, folder, equals),
                                                strcmp(value, NULL_VALUE) != 0 ? value : NULL,
                                                (size_t)(end - path) <= spelled};
        uint32_t same = 0;
        while (same < *count &&
               !(partitions[same].is_optional && !strcmp(partitions[same].name, partition.name)))
            same++;
        if (same < *count)
            partitions[same] = partition;
        else
            CTD_PUSH(arena, partitions, *count, capacity, partition);
    }
    return partitions;
}
