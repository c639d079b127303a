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
    int64_t number;
};

uint64_t ctd_keys_field(const ctdc_keys *keys, const char *path);

/* Both also ask for the memory that adding the key will need, so make several before adding any. */
struct ctd_key ctd_key_of_number(const ctdc_keys *keys, uint64_t field, uint64_t number);
struct ctd_key ctd_key_of_bytes(const ctdc_keys *keys, uint64_t field, const char *bytes,
                                size_t length);

/* CTDC_BAD_VALUE, with no finding, if the key is there already. */
ctdc_status ctd_keys_add(ctdc_keys *keys, const struct ctd_key *key, ctdc_report **report);

/* Keys that were added since a mark can be taken back, until the set is next settled. */
size_t ctd_keys_mark(const ctdc_keys *keys);
void ctd_keys_take_back(ctdc_keys *keys, size_t mark);

/* Moves the keys to disk if there are many. */
ctdc_status ctd_keys_settle(ctdc_keys *keys, ctdc_report **report);

#endif
