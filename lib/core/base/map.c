/* Open addressing with linear probing, at most half full. */
#include "core/base/map.h"

#include "core/base/text.h"

#include <string.h>

struct ctd_map_entry {
    const char *key;
    void *value;
    uint32_t length;
    uint32_t hash;
};

static uint32_t hash_key(const struct ctd_map *map, const char *key, size_t length)
{
    const uint64_t multiplier = UINT64_C(0x9e3779b97f4a7c15);
    const uint64_t case_bits = map->ignores_case ? UINT64_C(0x2020202020202020) : 0;
    uint64_t hash = length;
    uint64_t word;
    for (; length >= sizeof word; key += sizeof word, length -= sizeof word) {
        memcpy(&word, key, sizeof word);
        hash = (hash ^ (word | case_bits)) * multiplier;
        hash ^= hash >> 32;
    }
    for (word = 0; length; length--)
        word = word << 8 | (unsigned char)*key++;
    hash = (hash ^ (word | case_bits)) * multiplier;
    return (uint32_t)(((hash ^ hash >> 32) * multiplier) >> 32);
}

static bool same_key(const struct ctd_map *map, const char *left, const char *right, size_t length)
{
    if (!map->ignores_case)
        return memcmp(left, right, length) == 0;
    for (size_t i = 0; i < length; i++)
        if (ctd_lower(left[i]) != ctd_lower(right[i]))
            return false;
    return true;
}

static struct ctd_map_entry *probe(const struct ctd_map *map, const char *key, size_t length,
                                   uint32_t hash)
{
    for (uint32_t at = hash;; at++) {
        struct ctd_map_entry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || (entry->hash == hash && entry->length == length &&
                            same_key(map, entry->key, key, length)))
            return entry;
    }
}

void ctd_map_reserve(struct ctd_map *map, uint32_t count)
{
    if (count <= map->capacity / 2)
        return;
    const struct ctd_map old = *map;
    size_t capacity = 8;
    while (capacity / 2 < count)
        capacity *= 2;
    map->entries = ctd_alloc(map->arena, capacity, sizeof *map->entries);
    map->capacity = (uint32_t)capacity;
    for (uint32_t i = 0; i < old.capacity; i++) {
        const struct ctd_map_entry *entry = &old.entries[i];
        if (entry->key)
            *probe(map, entry->key, entry->length, entry->hash) = *entry;
    }
}

void *ctd_map_get(const struct ctd_map *map, const void *key, size_t length)
{
    return map->count ? probe(map, key, length, hash_key(map, key, length))->value : NULL;
}

void *ctd_map_add(struct ctd_map *map, const void *key, size_t length, void *value)
{
    ctd_map_reserve(map, map->count + 1);
    const uint32_t hash = hash_key(map, key, length);
    struct ctd_map_entry *entry = probe(map, key, length, hash);
    if (entry->key)
        return entry->value;
    *entry = (struct ctd_map_entry){key, value, (uint32_t)length, hash};
    map->count++;
    return NULL;
}

void *ctd_map_get_name(const struct ctd_map *map, const char *name)
{
    return ctd_map_get(map, name, strlen(name));
}

void *ctd_map_add_name(struct ctd_map *map, const char *name, void *value)
{
    return ctd_map_add(map, name, strlen(name), value);
}
