/* A window takes 16 MB of addresses, but only the pages that have a bit set take memory. */
#include "arrow/rows/rules/serials.h"

#include <stdlib.h>

#define WINDOW_SIZE (UINT32_C(1) << 27)

static bool open_window(struct ctd_serial_window *window, uint64_t field, uint64_t first)
{
    window->words = calloc(WINDOW_SIZE / 64, sizeof *window->words);
    window->field = window->words ? field : 0;
    window->least = first < WINDOW_SIZE ? 0 : first - WINDOW_SIZE / 2;
    return window->words;
}

static bool make_room(struct ctd_serials *serials, size_t more)
{
    const size_t capacity = 2 * (serials->recent_count + more);
    if (more <= serials->recent_capacity - serials->recent_count)
        return true;
    uint32_t *recent = realloc(serials->recent, capacity * sizeof *recent);
    if (!recent)
        return false;
    serials->recent = recent;
    serials->recent_capacity = capacity;
    return true;
}

bool ctd_serials_add(struct ctd_serials *serials, uint64_t field, const uint64_t *numbers,
                     size_t count, ctdc_status *status)
{
    uint32_t index = 0;
    while (serials->windows[index].field != field && serials->windows[index].field)
        if (++index == CTD_WINDOWS)
            return false;
    struct ctd_serial_window *window = &serials->windows[index];
    *status = CTDC_NO_MEMORY;
    if ((!window->field && !open_window(window, field, *numbers)) || !make_room(serials, count))
        return true;
    uint32_t *recent = &serials->recent[serials->recent_count];
    uint64_t *words = window->words;
    for (size_t i = 0; i < count; i++) {
        const uint64_t bit = numbers[i] - window->least;
        if (bit >= WINDOW_SIZE)
            return false;
        recent[i] = index * WINDOW_SIZE + (uint32_t)bit;
        __builtin_prefetch(&words[bit / 64]);
    }
    size_t added = 0;
    for (; added < count; added++) {
        uint64_t *word = &words[recent[added] % WINDOW_SIZE / 64];
        const uint64_t mask = UINT64_C(1) << recent[added] % 64;
        if (*word & mask)
            break;
        *word |= mask;
    }
    serials->recent_count += added;
    *status = added < count ? CTDC_BAD_VALUE : CTDC_OK;
    if (*status)
        ctd_serials_take_back(serials, serials->recent_count - added);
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
