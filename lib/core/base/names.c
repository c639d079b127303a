/* A message shows only the first few. */
#include "core/base/names.h"

#include "core/base/text.h"

#include <inttypes.h>

enum {
    MOST_NAMES_IN_A_MESSAGE = 4
};

void ctd_names_add(struct ctd_arena *arena, struct ctd_names *names, const char *name)
{
    names->items = ctd_grow(arena, (void *)names->items, sizeof(const char *), names->count, 1,
                            &names->capacity);
    names->items[names->count++] = name;
}

const char *ctd_names_text(struct ctd_arena *arena, const struct ctd_names *names)
{
    struct ctd_text text = {.arena = arena};
    const uint32_t shown =
        names->count > MOST_NAMES_IN_A_MESSAGE ? MOST_NAMES_IN_A_MESSAGE - 1 : names->count;
    for (uint32_t i = 0; i < shown; i++)
        ctd_text_printf(&text, "%s'%s'",
                        !i                     ? ""
                        : i + 1 < names->count ? ", "
                                               : " and ",
                        names->items[i]);
    if (shown < names->count)
        ctd_text_printf(&text, " and %" PRIu32 " more", names->count - shown);
    return ctd_text_string(&text);
}
