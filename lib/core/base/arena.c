/* Bump allocation over a chain of blocks that double in size. */
#include "core/base/arena.h"

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer sees a whole block as one object, unless it is told of each allocation. */
#if defined __SANITIZE_ADDRESS__ || defined FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#include <sanitizer/asan_interface.h>
#define RED_ZONE 16
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#define RED_ZONE 0
#endif

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK_SIZE = 1 << 13,
    LARGEST_BLOCK_SIZE = 1 << 22,
    FIRST_CAPACITY = 8,
};

struct ctd_arena_block {
    struct ctd_arena_block *previous;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

void ctd_arena_init(struct ctd_arena *arena, void *buffer, size_t size,
                    ctd_out_of_memory_fn *out_of_memory)
{
    *arena = (struct ctd_arena){
        .next = buffer,
        .room = size,
        .block_size = FIRST_BLOCK_SIZE,
        .out_of_memory = out_of_memory,
    };
}

void ctd_arena_release(struct ctd_arena *arena)
{
    while (arena->blocks) {
        struct ctd_arena_block *previous = arena->blocks->previous;
        ASAN_UNPOISON_MEMORY_REGION(arena->blocks->bytes, arena->blocks->size);
        free(arena->blocks);
        arena->blocks = previous;
    }
    ctd_arena_init(arena, NULL, 0, arena->out_of_memory);
}

static _Noreturn void give_up(struct ctd_arena *arena)
{
    arena->out_of_memory(arena);
    abort();
}

static void add_block(struct ctd_arena *arena, size_t needed)
{
    const size_t size = needed > arena->block_size ? needed : arena->block_size;
    struct ctd_arena_block *block = malloc(sizeof *block + size);
    if (!block)
        give_up(arena);
    block->previous = arena->blocks;
    block->size = size;
    arena->blocks = block;
    arena->next = block->bytes;
    arena->room = size;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    if (arena->block_size < LARGEST_BLOCK_SIZE)
        arena->block_size *= 2;
}

void *ctd_alloc_raw(struct ctd_arena *arena, size_t count, size_t size)
{
    if (count > SIZE_MAX / 2 / size)
        give_up(arena);
    const size_t needed = (count * size + RED_ZONE + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (needed >= arena->room)
        add_block(arena, needed);
    void *memory = arena->next;
    arena->next += needed;
    arena->room -= needed;
    ASAN_UNPOISON_MEMORY_REGION(memory, count * size);
    return memory;
}

void *ctd_alloc(struct ctd_arena *arena, size_t count, size_t size)
{
    return memset(ctd_alloc_raw(arena, count, size), 0, count * size);
}

void *ctd_grow(struct ctd_arena *arena, void *items, size_t size, uint32_t used, size_t more,
               uint32_t *capacity)
{
    if (items && more <= *capacity - used)
        return items;
    if (more > UINT32_MAX / 2 || used > UINT32_MAX / 2 - more)
        give_up(arena);
    const size_t wanted = used + (more > used ? more : used);
    *capacity = wanted < FIRST_CAPACITY ? FIRST_CAPACITY : (uint32_t)wanted;
    void *grown = ctd_alloc_raw(arena, *capacity, size);
    return items ? memcpy(grown, items, used * size) : grown;
}

char *ctd_copy_text(struct ctd_arena *arena, const char *text, size_t length)
{
    char *copy = ctd_alloc_raw(arena, length + 1, 1);
    copy[length] = '\0';
    return memcpy(copy, text, length);
}
