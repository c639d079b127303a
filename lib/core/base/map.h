/* A hash map in an arena, from byte strings to pointers. */
#ifndef CTD_MAP_H
#define CTD_MAP_H

#include "core/base/arena.h"

#include <stdbool.h>

/* Start one as `{.arena = arena}`. It keeps its keys by reference. */
struct ctd_map {
    struct ctd_arena *arena;
    bool ignores_case; /* in ASCII letters */
    struct ctd_map_entry *entries;
    uint32_t capacity;
    uint32_t count;
};

/* Makes room for `count` keys at once. */
void ctd_map_reserve(struct ctd_map *map, uint32_t count);

/* NULL if the key is absent. */
void *ctd_map_get(const struct ctd_map *map, const void *key, size_t length);

/* Adds the key and returns NULL, or returns the value that it already has. */
void *ctd_map_add(struct ctd_map *map, const void *key, size_t length, void *value);

/* The same two, for terminated strings. */
void *ctd_map_get_name(const struct ctd_map *map, const char *name);
void *ctd_map_add_name(struct ctd_map *map, const char *name, void *value);

#endif
