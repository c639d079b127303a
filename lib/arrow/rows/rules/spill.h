/* The keys that no longer fit in memory, in files that have no name.
 *
 * Each function that returns a bool returns false, with errno set, if it fails. */
#ifndef CTD_SPILL_H
#define CTD_SPILL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ctd_key_entry {
    uint64_t hash;
    uint64_t detail; /* never 0 */
};

/* Entries are kept in this order. */
static inline uint64_t ctd_entry_rank(const struct ctd_key_entry *entry)
{
    return entry->hash >> 32;
}

static inline const char *ctd_temporary_folder(const char *chosen)
{
    return chosen && *chosen ? chosen : "/tmp";
}

/* Returns a descriptor, or -1. */
int ctd_nameless_file(const char *folder);

struct ctd_spill;

/* `folder` must outlive it. NULL if it fails. */
struct ctd_spill *ctd_spill_new(const char *folder);
void ctd_spill_free(struct ctd_spill *spill);

/* Adds `count` entries, in the order that the low half of each word of `order` gives, from 1. */
bool ctd_spill_add(struct ctd_spill *spill, const struct ctd_key_entry *entries,
                   const uint64_t *order, size_t count);

/* Says whether an entry is the key that is looked for. */
typedef bool ctd_entry_test_fn(void *context, const struct ctd_key_entry *entry, bool *is_same);

void ctd_spill_prefetch(const struct ctd_spill *spill, uint64_t hash);
bool ctd_spill_find(const struct ctd_spill *spill, uint64_t hash, ctd_entry_test_fn *test,
                    void *context, bool *is_found);

/* A file of bytes beside the entries, for the keys that are not numbers. */
bool ctd_spill_write_bytes(const struct ctd_spill *spill, uint64_t offset, const char *bytes,
                           size_t length);
bool ctd_spill_has_bytes(const struct ctd_spill *spill, uint64_t offset, const char *bytes,
                         size_t length, bool *is_same);

#endif
