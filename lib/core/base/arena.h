/* Bump allocation. Everything in the core comes from an arena, so clean-up is one call. */
#ifndef CTD_ARENA_H
#define CTD_ARENA_H

#include <stddef.h>
#include <stdint.h>

struct ctd_arena;

/* Must not return: the plugin and the command stop, and the library unwinds with longjmp. */
typedef void ctd_out_of_memory_fn(struct ctd_arena *arena);

struct ctd_arena {
    char *next;
    size_t room;
    struct ctd_arena_block *blocks;
    size_t block_size;
    ctd_out_of_memory_fn *out_of_memory;
};

/* `buffer`, which may be NULL, is used before malloc is. Align it for uint64_t and pointers. */
void ctd_arena_init(struct ctd_arena *arena, void *buffer, size_t size,
                    ctd_out_of_memory_fn *out_of_memory);
void ctd_arena_release(struct ctd_arena *arena);

/* Zeroed memory for `count` items; never NULL. */
void *ctd_alloc(struct ctd_arena *arena, size_t count, size_t size);

/* The same, but not zeroed. */
void *ctd_alloc_raw(struct ctd_arena *arena, size_t count, size_t size);

/* Returns `items`, or a copy of its first `used`, with room for `more` after them. The new room
 * is not zeroed, and the old array stays readable. */
void *ctd_grow(struct ctd_arena *arena, void *items, size_t size, uint32_t used, size_t more,
               uint32_t *capacity);

/* Appends `item` to an arena array that is kept as three lvalues. */
#define CTD_PUSH(arena, items, count, capacity, item)                                              \
    ((void)((count) < (capacity) ||                                                                \
            ((items) = ctd_grow((arena), (items), sizeof *(items), (count), 1, &(capacity)))),     \
     (items)[(count)] = (item), (void)(count)++)

/* The same for a struct that has `items`, `count` and `capacity`. */
#define CTD_APPEND(arena, list, item)                                                              \
    CTD_PUSH(arena, (list)->items, (list)->count, (list)->capacity, item)

char *ctd_copy_text(struct ctd_arena *arena, const char *text, size_t length);

#define CTD_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
