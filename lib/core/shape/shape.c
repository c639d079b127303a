/* Building tables, and the questions about them that need no rule. */
#include "core/shape/shape.h"

#include <string.h>

void ctd_builder_init(struct ctd_builder *builder, struct ctd_arena *arena)
{
    *builder = (struct ctd_builder){.arena = arena};
    ctd_builder_reserve(builder, 0, 0, 1);
    builder->strings[builder->table.strings_size++] = '\0';
}

void ctd_builder_reserve(struct ctd_builder *builder, size_t types, size_t rows, size_t strings)
{
    struct ctd_table *table = &builder->table;
    table->types = builder->types = ctd_grow(builder->arena, builder->types, sizeof *table->types,
                                             table->type_count, types, &builder->type_capacity);
    table->rows = builder->rows = ctd_grow(builder->arena, builder->rows, sizeof *table->rows,
                                           table->row_count, rows, &builder->row_capacity);
    table->strings = builder->strings =
        ctd_grow(builder->arena, builder->strings, 1, table->strings_size, strings,
                 &builder->strings_capacity);
}

uint32_t ctd_add_string(struct ctd_builder *builder, const char *text, size_t length)
{
    const uint32_t string = builder->table.strings_size;
    if (!length)
        return 0;
    if (length >= builder->strings_capacity - string)
        ctd_builder_reserve(builder, 0, 0, length + 1);
    builder->table.strings_size += (uint32_t)length + 1;
    builder->strings[string + length] = '\0';
    memcpy(builder->strings + string, text, length);
    return string;
}

uint32_t ctd_add_type(struct ctd_builder *builder, enum ctd_kind kind, uint64_t size)
{
    if (builder->table.type_count == builder->type_capacity)
        ctd_builder_reserve(builder, 1, 0, 0);
    builder->types[builder->table.type_count] =
        (struct ctd_type){.kind = (uint16_t)kind, .size = size, .target = CTD_NONE};
    return builder->table.type_count++;
}

uint32_t ctd_add_row(struct ctd_builder *builder, uint32_t name, uint32_t type)
{
    if (builder->table.row_count == builder->row_capacity)
        ctd_builder_reserve(builder, 0, 1, 0);
    builder->rows[builder->table.row_count] = (struct ctd_row){
        .name = name, .type = type, .count = CTD_NONE, .flag = CTD_NONE, .parent = CTD_NONE};
    return builder->table.row_count++;
}

uint32_t ctd_contained_row(const struct ctd_table *table, const struct ctd_type *type)
{
    if (type->kind == CTD_STRUCT && type->count == 2)
        for (uint32_t row = type->first; row < type->first + 2; row++)
            if (table->rows[row].marks & CTD_CONTAINED)
                return row;
    return CTD_NONE;
}

uint32_t ctd_find_row(const struct ctd_table *table, const struct ctd_type *record, uint32_t near,
                      const char *name)
{
    const uint32_t before = near - record->first;
    const uint32_t after = record->count - before;
    for (uint32_t step = 0; step <= before || step < after; step++) {
        if (step <= before && !strcmp(ctd_string(table, table->rows[near - step].name), name))
            return near - step;
        if (step < after && !strcmp(ctd_string(table, table->rows[near + step].name), name))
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
                    scalar->kind != CTD_VECTOR);
}
