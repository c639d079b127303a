/* A prefix that the enumerators merely share is kept: adding one could change it, and with it every
 * symbol that is already stored. */
#include "core/shape/symbols.h"

#include "core/base/map.h"
#include "core/base/text.h"

#include <string.h>

const char *ctd_enumerator_prefix(struct ctd_arena *arena, const char *tag)
{
    struct ctd_text prefix = {.arena = arena};
    for (const char *at = tag + strspn(tag, "_"); *at; at++) {
        const char upper = (char)(ctd_is_lower(*at) ? *at - ('a' - 'A') : *at);
        if (at > tag && ctd_is_upper(*at) && ctd_is_lower(at[-1]))
            ctd_text_puts(&prefix, "_");
        ctd_text_add(&prefix, &upper, 1);
    }
    if (!prefix.length || prefix.bytes[prefix.length - 1] != '_')
        ctd_text_puts(&prefix, "_");
    const bool is_taken = *prefix.bytes == '_' || !strncmp(prefix.bytes, "CTDC_", strlen("CTDC_"));
    return is_taken || ctd_is_digit(*prefix.bytes) ? ctd_format(arena, "ENUM_%s", prefix.bytes)
                                                   : prefix.bytes;
}

static const char *without_prefix(const char *name, const char *prefix)
{
    const size_t length = strlen(prefix);
    return !strncmp(name, prefix, length) && name[length] && !ctd_is_digit(name[length])
               ? name + length
               : name;
}

const char **ctd_enum_symbols(struct ctd_arena *arena, const struct ctd_table *table,
                              const struct ctd_type *type)
{
    const char *name = ctd_string(table, type->name);
    const char *scope_end = strrchr(name, ':');
    const char *prefix =
        *name ? ctd_enumerator_prefix(arena, scope_end ? scope_end + 1 : name) : "";
    const char **symbols = ctd_alloc_raw(arena, type->count, sizeof(const char *));
    struct ctd_map seen = {.arena = arena};
    bool do_clash = false;
    for (uint32_t i = 0; i < type->count; i++) {
        symbols[i] =
            without_prefix(ctd_string(table, table->members[type->first + i].name), prefix);
        do_clash |= ctd_map_add_name(&seen, symbols[i], symbols) != NULL;
    }
    for (uint32_t i = 0; do_clash && i < type->count; i++)
        symbols[i] = ctd_string(table, table->members[type->first + i].name);
    return symbols;
}

uint32_t ctd_enumerator_with_value(const struct ctd_table *table, const struct ctd_type *type,
                                   struct ctd_integer value)
{
    const uint64_t stored = value.is_negative ? 0 - value.magnitude : value.magnitude;
    for (CTD_MEMBERS(member, table, type))
        if (member->offset == stored && !(member->marks & CTD_NEGATIVE) == !value.is_negative)
            return (uint32_t)(member - table->members);
    return CTD_NONE;
}
