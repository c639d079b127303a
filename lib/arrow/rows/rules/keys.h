/* Keys: the values that fields marked CTDC_UNIQUE have had. The set is exact, and past a fixed size
 * it lies on disk. */
#ifndef CTD_KEYS_H
#define CTD_KEYS_H

#include <ctdc/arrow.h>

struct ctd_key {
    uint64_t field; /* from ctd_keys_field */
    uint64_t hash;
    const char *bytes; /* NULL for a number */
    size_t length;
    uint64_t number;
};

uint64_t ctd_keys_field(const ctdc_keys *keys, const char *path);

/* Sets the hash, and asks for the memory that adding the key will need. So prepare several before
 * adding any. */
void ctd_key_prepare(const ctdc_keys *keys, struct ctd_key *key);

/* CTDC_BAD_VALUE, with no finding, if the key is there already. */
ctdc_status ctd_keys_add(ctdc_keys *keys, const struct ctd_key *key, ctdc_report **report);

/* The quick way for most ids. If it is false none was added, and each must be added as a key. */
bool ctd_keys_add_serials(ctdc_keys *keys, const char *path, const uint64_t *numbers, size_t count);

struct ctd_keys_mark {
    size_t serials;
    size_t entries;
};

/* Keys that were added since a mark can be taken back, until the set is next settled. It may be
 * NULL. */
struct ctd_keys_mark ctd_keys_mark(const ctdc_keys *keys);
void ctd_keys_take_back(ctdc_keys *keys, struct ctd_keys_mark mark);

/* Moves the keys to disk if there are many. */
ctdc_status ctd_keys_settle(ctdc_keys *keys, ctdc_report **report);

#endif
