/* No library of keys is as fast, since each keeps an order that is not needed here. Three million
 * scattered numbers take 0.3 s of CPU here, 2.6 s in LMDB and 8.8 s in SQLite.
 *
 * Of the keys that are not serials, the newest are in an array, in the order in which they came,
 * with a hash table over it.
 *
 * No two numbers of one field have the same hash, so a number's entry is its hash and its field.
 * Any other key's entry says where its record is: its field, its length and its bytes. */
#include "arrow/rows/rules/keys.h"

#include "arrow/rows/rules/serials.h"
#include "arrow/rows/rules/spill.h"
#include "runtime/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define IS_NUMBER (UINT64_C(1) << 63)

enum {
    FIRST_SLOTS = 1 << 8,
    SETTLED_ENTRIES = 500000,
    SETTLED_BYTES = 1 << 24,
    RISING_FIELDS = 8,
};

struct record_head {
    uint64_t field;
    uint64_t length;
};

/* No number of that field has been greater. */
struct peak {
    uint64_t field; /* or 0 */
    int64_t number;
};

struct ctdc_keys {
    struct ctd_serials serials;
    struct ctd_key_entry *entries; /* with room for half as many as there are slots */
    size_t count;
    uint64_t *slots; /* an entry's rank, then its index from 1; or 0 */
    size_t slot_count;
    char *records;
    size_t records_size;
    size_t records_capacity;
    uint64_t spilled_bytes; /* of the records before these */
    struct ctd_spill *spill;
    struct peak peaks[RISING_FIELDS];
    char folder[];
};

ctdc_status ctdc_keys_new(const char *folder, ctdc_keys **keys, ctdc_report **report)
{
    if (!keys)
        return ctd_tell_null_argument(report, __func__);
    folder = ctd_temporary_folder(folder);
    const size_t size = strlen(folder) + 1;
    *keys = calloc(1, sizeof **keys + size);
    if (!*keys)
        return ctd_tell_no_memory(report);
    memcpy((*keys)->folder, folder, size);
    return CTDC_OK;
}

void ctdc_keys_free(ctdc_keys *keys)
{
    if (!keys)
        return;
    ctd_serials_release(&keys->serials);
    ctd_spill_free(keys->spill);
    free(keys->entries);
    free(keys->slots);
    free(keys->records);
    free(keys);
}

/* Each step can be undone, so no two numbers give the same result. */
static uint64_t mix(uint64_t number)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    number = (number ^ number >> 32) * odd;
    number = (number ^ number >> 29) * odd;
    return number ^ number >> 32;
}

static uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length)
{
    uint64_t word;
    for (hash += length; length >= sizeof word; bytes += sizeof word, length -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = mix(hash ^ word);
    }
    for (word = 0; length--;)
        word = word << 8 | (unsigned char)bytes[length];
    return mix(hash ^ word);
}

/* The set's address goes in, so that no one file makes the hashes crowd on every run. */
uint64_t ctd_keys_field(const ctdc_keys *keys, const char *path)
{
    return hash_bytes(mix((uintptr_t)keys), path, strlen(path)) | IS_NUMBER;
}

static size_t home_of(const ctdc_keys *keys, uint64_t hash)
{
    return (size_t)((hash >> 32) * keys->slot_count >> 32);
}

void ctd_key_prepare(const ctdc_keys *keys, struct ctd_key *key)
{
    key->hash = key->bytes ? hash_bytes(key->field, key->bytes, key->length)
                           : mix(key->number ^ key->field);
    if (keys->slots)
        __builtin_prefetch(&keys->slots[home_of(keys, key->hash)]);
    if (keys->spill)
        ctd_spill_prefetch(keys->spill, key->hash);
}

static size_t next_slot(const ctdc_keys *keys, size_t slot)
{
    return (slot + 1) & (keys->slot_count - 1);
}

/* The slot that has the entry at `index`, or the free one where it belongs. */
static uint64_t *slot_of(const ctdc_keys *keys, size_t index)
{
    size_t slot = home_of(keys, keys->entries[index].hash);
    while (keys->slots[slot] && (uint32_t)keys->slots[slot] != index + 1)
        slot = next_slot(keys, slot);
    return &keys->slots[slot];
}

static void place(const ctdc_keys *keys, size_t index)
{
    *slot_of(keys, index) = ctd_entry_rank(&keys->entries[index]) << 32 | (index + 1);
}

static void place_all(const ctdc_keys *keys)
{
    memset(keys->slots, 0, keys->slot_count * sizeof *keys->slots);
    for (size_t i = 0; i < keys->count; i++)
        place(keys, i);
}

static bool make_room(ctdc_keys *keys)
{
    const size_t count = keys->slot_count ? 2 * keys->slot_count : FIRST_SLOTS;
    if (keys->count < keys->slot_count / 2)
        return true;
    if (count > UINT32_MAX / sizeof *keys->slots)
        return false;
    struct ctd_key_entry *entries = realloc(keys->entries, count / 2 * sizeof *entries);
    keys->entries = entries ? entries : keys->entries;
    uint64_t *slots = entries ? realloc(keys->slots, count * sizeof *slots) : NULL;
    if (!slots)
        return false;
    keys->slots = slots;
    keys->slot_count = count;
    place_all(keys);
    return true;
}

/* Returns the entry's detail, or 0. */
static uint64_t add_record(ctdc_keys *keys, const struct ctd_key *key)
{
    const struct record_head head = {key->field, key->length};
    const size_t start = keys->records_size;
    const size_t end = start + sizeof head + key->length;
    if (end > keys->records_capacity) {
        char *records = end < SIZE_MAX / 2 ? realloc(keys->records, 2 * end) : NULL;
        if (!records)
            return 0;
        keys->records = records;
        keys->records_capacity = 2 * end;
    }
    memcpy(keys->records + start, &head, sizeof head);
    memcpy(keys->records + start + sizeof head, key->bytes, key->length);
    keys->records_size = end;
    return keys->spilled_bytes + start + 1;
}

struct search {
    const ctdc_keys *keys;
    const struct ctd_key *key;
};

static bool has_bytes(const ctdc_keys *keys, uint64_t offset, const void *bytes, size_t length,
                      bool *is_same)
{
    if (offset < keys->spilled_bytes)
        return ctd_spill_has_bytes(keys->spill, offset, bytes, length, is_same);
    *is_same = !length || !memcmp(keys->records + (offset - keys->spilled_bytes), bytes, length);
    return true;
}

/* The hashes are the same. */
static bool test_entry(void *context, const struct ctd_key_entry *entry, bool *is_same)
{
    const struct search *search = context;
    const struct ctd_key *key = search->key;
    const struct record_head head = {key->field, key->length};
    *is_same = !key->bytes && entry->detail == key->field;
    if (!key->bytes || (entry->detail & IS_NUMBER))
        return true;
    return has_bytes(search->keys, entry->detail - 1, &head, sizeof head, is_same) &&
           (!*is_same || has_bytes(search->keys, entry->detail - 1 + sizeof head, key->bytes,
                                   key->length, is_same));
}

static ctdc_status tell_failure(const ctdc_keys *keys, ctdc_report **report)
{
    if (errno == ENOMEM)
        return ctd_tell_no_memory(report);
    return ctdc_report_add(report, CTDC_FAILED, NULL, 0,
                           "cannot keep the values of unique fields in '%s': %s", keys->folder,
                           strerror(errno));
}

/* Ids often come in rising order, and then none has to be looked for on disk. */
static bool raises_peak(ctdc_keys *keys, const struct ctd_key *key)
{
    for (struct peak *peak = keys->peaks; !key->bytes && peak < keys->peaks + RISING_FIELDS;
         peak++) {
        if (peak->field && peak->field != key->field)
            continue;
        if (peak->field && peak->number >= (int64_t)key->number)
            return false;
        *peak = (struct peak){key->field, (int64_t)key->number};
        return true;
    }
    return false;
}

static ctdc_status add_hashed(ctdc_keys *keys, const struct ctd_key *key, ctdc_report **report)
{
    struct search search = {keys, key};
    bool is_found = false;
    if (!make_room(keys))
        return CTDC_NO_MEMORY;
    size_t slot = home_of(keys, key->hash);
    for (; keys->slots[slot] && !is_found; slot = next_slot(keys, slot)) {
        const struct ctd_key_entry *entry = &keys->entries[(uint32_t)keys->slots[slot] - 1];
        if (keys->slots[slot] >> 32 == key->hash >> 32 && entry->hash == key->hash)
            test_entry(&search, entry, &is_found);
    }
    if (!is_found && !raises_peak(keys, key) && keys->spill &&
        !ctd_spill_find(keys->spill, key->hash, test_entry, &search, &is_found))
        return tell_failure(keys, report);
    if (is_found)
        return CTDC_BAD_VALUE;
    const uint64_t detail = key->bytes ? add_record(keys, key) : key->field;
    if (!detail)
        return CTDC_NO_MEMORY;
    keys->entries[keys->count++] = (struct ctd_key_entry){key->hash, detail};
    keys->slots[slot] = key->hash >> 32 << 32 | keys->count;
    return CTDC_OK;
}

ctdc_status ctd_keys_add(ctdc_keys *keys, const struct ctd_key *key, ctdc_report **report)
{
    ctdc_status status;
    if (!key->bytes && ctd_serials_add(&keys->serials, key->field, &key->number, 1, &status))
        return status;
    return add_hashed(keys, key, report);
}

bool ctd_keys_add_serials(ctdc_keys *keys, const char *path, const uint64_t *numbers, size_t count)
{
    ctdc_status status;
    return !count ||
           (ctd_serials_add(&keys->serials, ctd_keys_field(keys, path), numbers, count, &status) &&
            !status);
}

struct ctd_keys_mark ctd_keys_mark(const ctdc_keys *keys)
{
    return keys ? (struct ctd_keys_mark){keys->serials.recent_count, keys->count}
                : (struct ctd_keys_mark){0};
}

/* The newest first, so that no search has ever passed over the slot that is freed. */
void ctd_keys_take_back(ctdc_keys *keys, struct ctd_keys_mark mark)
{
    if (!keys)
        return;
    ctd_serials_take_back(&keys->serials, mark.serials);
    while (keys->count > mark.entries) {
        const uint64_t detail = keys->entries[--keys->count].detail;
        *slot_of(keys, keys->count) = 0;
        if (!(detail & IS_NUMBER))
            keys->records_size = (size_t)(detail - 1 - keys->spilled_bytes);
    }
}

/* By insertion, since each is close to its place already. */
static void sort_slots(const ctdc_keys *keys)
{
    uint64_t *slots = keys->slots;
    size_t count = 0;
    for (size_t i = 0; i < keys->slot_count; i++) {
        slots[count] = slots[i];
        count += slots[i] != 0;
    }
    for (size_t i = 1; i < count; i++) {
        const uint64_t moving = slots[i];
        size_t at = i;
        for (; at && slots[at - 1] > moving; at--)
            slots[at] = slots[at - 1];
        slots[at] = moving;
    }
}

ctdc_status ctd_keys_settle(ctdc_keys *keys, ctdc_report **report)
{
    keys->serials.recent_count = 0;
    if (keys->count < SETTLED_ENTRIES && keys->records_size < SETTLED_BYTES)
        return CTDC_OK;
    keys->spill = keys->spill ? keys->spill : ctd_spill_new(keys->folder);
    sort_slots(keys);
    const bool is_spilled = keys->spill &&
                            ctd_spill_write_bytes(keys->spill, keys->spilled_bytes, keys->records,
                                                  keys->records_size) &&
                            ctd_spill_add(keys->spill, keys->entries, keys->slots, keys->count);
    const ctdc_status status = is_spilled ? CTDC_OK : tell_failure(keys, report);
    if (is_spilled) {
        keys->spilled_bytes += keys->records_size;
        keys->count = keys->records_size = 0;
    }
    place_all(keys);
    return status;
}
