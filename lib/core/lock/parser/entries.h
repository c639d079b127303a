/* Parses every entry of a section into one table, where each may name any other. */
#ifndef CTD_LOCK_ENTRIES_H
#define CTD_LOCK_ENTRIES_H

#include "core/lock/parser/reader.h"

struct ctd_lock_reader ctd_start_reader(struct ctd_builder *builder,
                                        const struct ctd_lock_section *section,
                                        struct ctd_lock_error *error);

struct ctd_read_entry {
    uint32_t type;
    const char *rule; /* NULL in a shape */
};

/* One for each entry. The reader's scanner says whether it failed. */
const struct ctd_read_entry *ctd_read_all_entries(struct ctd_lock_reader *reader);

#endif
