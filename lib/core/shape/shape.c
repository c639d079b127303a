/* Building tables, and the questions about them that need no rule. */
#include "core/shape/shape.h"

#include <string.h>

void ctd_builder_init(struct ctd_builder *builder, struct ctd_arena *arena)
{
    *builder = (struct ctd_builder){.arena = arena};
    ctd_builder_reserve(builder, 0, 0, 1);
    builder->strings[builder->table.strings_size++] = '\0';
}

void ctd_builder_reserve(struct ctd_builder *builder, size_t types, size_t members, size_t strings)
{
    struct ctd_table *table = &builder->table;
    table->types = builder->types = ctd_grow(builder->arena, builder->types, sizeof *table->types,
                                             table->type_count, types, &builder->type_capacity);
    table->members = builder->members =
        ctd_grow(builder->arena, builder->members, sizeof *table->members, table->member_count,
                 members, &builder->member_capacity);
    table->strings = builder->strings =
        ctd_grow(builder->arena, builder->strings, 1, table->strings_size, strings,
                 &builder->strings_capacity);
}

const char *ctd_why_no_value(const struct ctd_table *table, const struct ctd_type *type)
{
    if (type->kind == CTD_UNSUPPORTED)
        return ctd_string(table, type->name);
    if (type->kind == CTD_MEMBER_POINTER)
        return "a pointer to a member";
    if (type->flags & CTD_REFERENCE)
        return "a reference";
    return type->flags & CTD_IRREGULAR ? "a class without standard layout" : NULL;
}

uint32_t ctd_contained_member(const struct ctd_table *table, const struct ctd_type *type)
{
    if (type->kind == CTD_STRUCT && type->count == 2)
        for (uint32_t member = type->first; member < type->first + 2; member++)
            if (table->members[member].marks & CTD_CONTAINED)
                return member;
    return CTD_NONE;
}

uint32_t ctd_find_member(const struct ctd_table *table, const struct ctd_type *record,
                         uint32_t near, const char *name)
{
    const uint32_t before = near - record->first;
    const uint32_t after = record->count - before;
    for (uint32_t step = 0; step <= before || step < after; step++) {
        if (step <= before && !strcmp(ctd_string(table, table->members[near - step].name), name))
            return near - step;
        if (step < after && !strcmp(ctd_string(table, table->members[near + step].name), name))
            return near + step;
    }
    return CTD_NONE;
}

bool ctd_has_byte_order(const struct ctd_table *table, uint32_t type, uint32_t bits)
{
    const struct ctd_type *scalar = &table->types[type];
    while (scalar->kind == CTD_ARRAY)
        scalar = &table->types[scalar->target];
    return bits || (scalar->size > 1 && !ctd_is_record(scalar) && scalar->kind != CTD_POINTER &&
                    scalar->kind != CTD_MEMBER_POINTER && scalar->kind != CTD_VECTOR);
}

uint32_t ctd_order_named_by(const char *typedef_name)
{
    const char *end = typedef_name + strlen(typedef_name);
    if (end - typedef_name > 2 && end[-2] == '_' && end[-1] == 't')
        end -= 2;
    if (end - typedef_name < 4)
        return 0;
    const char *word = end - 4;
    if (word[1] != 'e' || (word > typedef_name && word[-1] != '_') ||
        (memcmp(word + 2, "16", 2) != 0 && memcmp(word + 2, "32", 2) != 0 &&
         memcmp(word + 2, "64", 2) != 0))
        return 0;
    return *word == 'b' ? CTD_NAMED_BIG_ENDIAN : *word == 'l' ? CTD_NAMED_LITTLE_ENDIAN : 0;
}
