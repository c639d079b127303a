/* An array may be written as one, be marked with its count, or have a count beside it. */
#include "core/interface/model/vocabulary.h"

#include <string.h>

/* `count`, or `item_count` and `nitems` for `items`. */
static bool counts(struct ctd_arena *arena, const struct ctd_table *table,
                   const struct ctd_member *number, const struct ctd_member *pointer)
{
    const char *name = ctd_string(table, number->name);
    const char *counted = ctd_string(table, pointer->name);
    if (table->types[number->type].kind != CTD_INT || !*name)
        return false;
    const struct ctd_name_words words = ctd_words_of(arena, name);
    if (*name == 'n' && *counted && !strcmp(name + 1, counted))
        return true;
    return ctd_any_word_means(words, CTD_SAYS_ELEMENTS) &&
           (words.count == 1 || (*counted && ctd_are_related(arena, name, counted, false)));
}

const bool *ctd_find_fixed_sizes(struct ctd_arena *arena, const struct ctd_table *table)
{
    bool *is_fixed = ctd_alloc(arena, table->type_count, sizeof *is_fixed);
    for (const struct ctd_type *type = table->types; type < table->types + table->type_count;
         type++) {
        if (type->kind == CTD_ARRAY || type->kind == CTD_FUNCTION || (type->flags & CTD_DECAYED))
            is_fixed[type->target] = true;
        for (uint32_t i = 0; (ctd_is_record(type) || type->kind == CTD_FUNCTION) && i < type->count;
             i++) {
            const struct ctd_member *member = &table->members[type->first + i];
            const struct ctd_type *held = &table->types[member->type];
            is_fixed[member->type] |= type->kind == CTD_FUNCTION;
            if (held->kind == CTD_POINTER && ctd_is_record(&table->types[held->target]))
                is_fixed[held->target] |=
                    (member->marks & CTD_COUNTED) ||
                    (i && counts(arena, table, member - 1, member)) ||
                    (i + 1 < type->count && counts(arena, table, member + 1, member));
        }
    }
    return is_fixed;
}
