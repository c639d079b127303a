/* A window takes 16 MB of addresses, but only the pages that have a bit set take memory. */
#include "arrow/rows/rules/serials.h"

#include <stdlib.h>

#define WINDOW_SIZE (UINT32_C(1) << 27)

enum {
    FIRST_RECENT = 256
};

static bool open_window(struct ctd_serial_window *window, uint64_t field, uint64_t first)
{
    window->words = calloc(WINDOW_SIZE / 64, sizeof *window->words);
    window->field = window->words ? field : 0;
    window->least = first < WINDOW_SIZE ? 0 : first - WINDOW_SIZE / 2;
    return window->words;
}

static bool make_room(struct ctd_serials *serials)
{
    const size_t capacity = 2 * serials->recent_capacity + FIRST_RECENT;
    uint32_t *recent = realloc(serials->recent, capacity * sizeof *recent);
    if (!recent)
        return false;
    serials->recent = recent;
    serials->recent_capacity = capacity;
    return true;
}

const void *ctd_serials_word(const struct ctd_serials *serials, uint64_t field, uint64_t number)
{
    for (const struct ctd_serial_window *at = serials->windows; at < serials->windows + CTD_WINDOWS;
         at++)
        if (at->field == field && number - at->least < WINDOW_SIZE)
            return &at->words[(number - at->least) / 64];
    return NULL;
}

bool ctd_serials_add(struct ctd_serials *serials, uint64_t field, uint64_t number,
                     ctdc_status *status)
{
    uint32_t index = 0;
    while (serials->windows[index].field != field && serials->windows[index].field)
        if (++index == CTD_WINDOWS)
            return false;
    struct ctd_serial_window *window = &serials->windows[index];
    *status = CTDC_NO_MEMORY;
    if ((!window->field && !open_window(window, field, number)) ||
        (serials->recent_count == serials->recent_capacity && !make_room(serials)))
        return true;
    const uint64_t bit = number - window->least;
    if (bit >= WINDOW_SIZE)
        return false;
    const uint64_t mask = UINT64_C(1) << bit % 64;
    *status = window->words[bit / 64] & mask ? CTDC_BAD_VALUE : CTDC_OK;
    if (!*status) {
        window->words[bit / 64] |= mask;
        serials->recent[serials->recent_count++] = index * WINDOW_SIZE + (uint32_t)bit;
    }
    return true;
}

void ctd_serials_take_back(struct ctd_serials *serials, size_t count)
{
    while (serials->recent_count > count) {
        const uint32_t place = serials->recent[--serials->recent_count];
        serials->windows[place / WINDOW_SIZE].words[place % WINDOW_SIZE / 64] &=
            ~(UINT64_C(1) << place % 64);
    }
}

void ctd_serials_release(struct ctd_serials *serials)
{
    for (unsigned i = 0; i < CTD_WINDOWS; i++)
        free(serials->windows[i].words);
    free(serials->recent);
}
