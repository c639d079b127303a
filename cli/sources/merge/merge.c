/* Two types are one if they say the same and their parts are one. Behind a pointer a named type
 * counts only as its name, which ends cycles, and lets a file that merely declares a struct agree
 * with one that defines it. When all parts are in, each such name is led to its definition. */
#include "cli/sources/merge/merge.h"

#include "cli/base/files.h"
#include "cli/base/program.h"
#include "core/shape/notes.h"
#include "core/shape/spelling.h"

#include <string.h>

#define UNSEEN CTD_NONE
#define OPEN (CTD_NONE - 1)

enum view {
    HELD,
    REFERRED_TO,
};

struct copy {
    struct merge *merge;
    const struct merge_part *part;
    const struct ctd_table *table;
    uint32_t *merged[2]; /* by enum view */
    struct ctd_text key;
    unsigned depth;
};

struct merge *new_merge(void)
{
    const struct ctd_map empty = {.arena = program_arena};
    struct merge *merge = ctd_alloc(program_arena, 1, sizeof *merge);
    *merge = (struct merge){.types = empty,
                            .names = empty,
                            .macros = empty,
                            .ambiguities = empty,
                            .last = &merge->first};
    ctd_builder_init(&merge->builder, program_arena);
    return merge;
}

static void add_to_key(struct copy *copy, const void *bytes, size_t size)
{
    ctd_text_add(&copy->key, bytes, size);
}

static void add_string_to_key(struct copy *copy, uint32_t string)
{
    const char *text = ctd_string(copy->table, string);
    add_to_key(copy, text, strlen(text) + 1);
}

static void add_spelling_to_key(struct copy *copy, uint32_t link)
{
    add_string_to_key(copy, link ? ctd_linked(copy->table, link)->name : 0);
}

static uint32_t copy_string(struct copy *copy, uint32_t string)
{
    const char *text = ctd_string(copy->table, string);
    return ctd_add_string(&copy->merge->builder, text, strlen(text));
}

static uint32_t moved(uint32_t member, uint32_t from, uint32_t to)
{
    return member == CTD_NONE ? CTD_NONE : member - from + to;
}

/* With its merged type and no strings, as it is in a type whose members start at `first`. */
static struct ctd_member translate(const struct copy *copy, const struct ctd_type *holder,
                                   uint32_t index, uint32_t first)
{
    struct ctd_member member = copy->table->members[holder->first + index];
    if (member.type != CTD_NONE)
        member.type = copy->merged[holder->kind == CTD_FUNCTION ? REFERRED_TO : HELD][member.type];
    member.count = moved(member.count, holder->first, first);
    member.flag = moved(member.flag, holder->first, first);
    member.parent = moved(member.parent, holder->first, first);
    member.name = member.alias = member.default_text = member.spelling = 0;
    return member;
}

static void make_key(struct copy *copy, const struct ctd_type *type, uint32_t line)
{
    struct ctd_type bare = *type;
    bare.name = bare.first = bare.alias = bare.convention = bare.passing = bare.spelling = 0;
    copy->key.length = 0;
    add_to_key(copy, &bare, sizeof bare);
    add_to_key(copy, &line, sizeof line);
    add_string_to_key(copy, type->name);
    add_string_to_key(copy, type->convention);
    add_spelling_to_key(copy, type->spelling);
    for (uint32_t i = 0; i < type->count; i++) {
        const struct ctd_member *own = &copy->table->members[type->first + i];
        const struct ctd_member member = translate(copy, type, i, 0);
        const struct ctd_notes notes = ctd_notes_of(copy->table, type->first + i);
        add_to_key(copy, &member, sizeof member);
        add_string_to_key(copy, own->name);
        add_spelling_to_key(copy, own->spelling);
        add_string_to_key(copy, own->alias);
        add_string_to_key(copy, own->default_text);
        for (uint32_t n = 0; n < notes.count; n++) {
            const struct ctd_note *note = &notes.items[n];
            add_to_key(copy, &note->kind, sizeof note->kind);
            add_string_to_key(copy, note->texts[0]);
            add_string_to_key(copy, note->texts[1]);
        }
    }
}

static void add_member(struct copy *copy, const struct ctd_type *holder, uint32_t index,
                       uint32_t first)
{
    struct merge *merge = copy->merge;
    const struct ctd_member *own = &copy->table->members[holder->first + index];
    const struct ctd_notes notes = ctd_notes_of(copy->table, holder->first + index);
    struct ctd_member member = translate(copy, holder, index, first);
    uint32_t added = ctd_add_member(&merge->builder, 0, 0);
    member.name = copy_string(copy, own->name);
    member.alias = copy_string(copy, own->alias);
    member.default_text = copy_string(copy, own->default_text);
    merge->builder.members[added] = member;
    for (uint32_t i = 0; i < notes.count; i++)
        ctd_add_note(&merge->builder, added, notes.items[i].kind,
                     ctd_note_text(copy->table, &notes.items[i], 0),
                     ctd_note_text(copy->table, &notes.items[i], 1));
    CTD_PUSH(program_arena, merge->member_places, added, merge->member_places_capacity,
             copy->part->member_places[holder->first + index]);
}

/* `type` is of the part's table, but for its target, which is merged already. */
static uint32_t intern(struct copy *copy, const struct ctd_type *type, struct source_place place)
{
    struct merge *merge = copy->merge;
    /* Two types with no name are told apart by their lines, or two typedefs would share one. */
    make_key(copy, type, type->name ? 0 : place.line);
    const uint32_t *known = ctd_map_get(&merge->types, copy->key.bytes, copy->key.length);
    if (known)
        return *known;
    struct ctd_type added = *type;
    added.name = copy_string(copy, type->name);
    added.alias = copy_string(copy, type->alias);
    added.convention = copy_string(copy, type->convention);
    added.passing = copy_string(copy, type->passing);
    added.spelling = 0;
    added.first = type->count ? merge->builder.table.member_count : 0;
    for (uint32_t i = 0; i < type->count; i++)
        add_member(copy, type, i, added.first);
    uint32_t *index = ctd_alloc(program_arena, 1, sizeof *index);
    uint32_t count = *index = ctd_add_type(&merge->builder, CTD_VOID, 0);
    merge->builder.types[*index] = added;
    CTD_PUSH(program_arena, merge->type_places, count, merge->type_places_capacity, place);
    ctd_map_add(&merge->types, ctd_copy_text(program_arena, copy->key.bytes, copy->key.length),
                copy->key.length, index);
    return *index;
}

static uint32_t intern_name(struct copy *copy, const struct ctd_type *type, uint32_t name)
{
    return intern(
        copy,
        &(struct ctd_type){.kind = type->kind == CTD_UNION ? CTD_UNION : CTD_STRUCT,
                           .flags = CTD_OPAQUE |
                                    (name ? type->flags & (CTD_TYPEDEF_NAME | CTD_STAND_IN) : 0),
                           .name = name,
                           .target = CTD_NONE},
        (struct source_place){0});
}

static uint32_t merge_type(struct copy *copy, uint32_t index, enum view view);

static uint32_t merge_new_type(struct copy *copy, uint32_t index, enum view view)
{
    struct ctd_type type = copy->table->types[index];
    if (ctd_is_record(&type) && type.name && (view == REFERRED_TO || (type.flags & CTD_OPAQUE)))
        return intern_name(copy, &type, type.name);
    if (view == REFERRED_TO)
        return merge_type(copy, index, HELD);
    if (type.target != CTD_NONE)
        type.target = merge_type(copy, type.target, type.kind == CTD_ARRAY ? HELD : REFERRED_TO);
    for (uint32_t i = 0; type.kind != CTD_ENUM && type.kind != CTD_SLOTS && i < type.count; i++)
        merge_type(copy, copy->table->members[type.first + i].type,
                   type.kind == CTD_FUNCTION ? REFERRED_TO : HELD);
    if (type.slots)
        type.slots = ctd_link_to(merge_type(copy, type.slots - 1, HELD));
    return intern(copy, &type, copy->part->type_places[index]);
}

static uint32_t merge_type(struct copy *copy, uint32_t index, enum view view)
{
    uint32_t *merged = &copy->merged[view][index];
    /* Outside C, a type can reach itself through arrays or through types that have no names. */
    if (*merged == OPEN)
        *merged = intern_name(copy, &copy->table->types[index], 0);
    if (*merged != UNSEEN)
        return *merged;
    if (++copy->depth > CTD_MAX_DEPTH)
        fail("the types nest too deeply to be merged");
    *merged = OPEN;
    *merged = merge_new_type(copy, index, view);
    copy->depth--;
    return *merged;
}

static uint32_t merged_link(const struct copy *copy, uint32_t link)
{
    return link ? ctd_link_to(copy->merged[HELD][link - 1]) : 0;
}

/* A typedef may lead back to the type that is written with it, so these links come last. */
static void link_spellings(const struct copy *copy, uint32_t index)
{
    const struct ctd_type *own = &copy->table->types[index];
    struct ctd_builder *builder = &copy->merge->builder;
    struct ctd_type *merged = &builder->types[copy->merged[HELD][index]];
    merged->spelling = merged_link(copy, own->spelling);
    for (uint32_t i = 0; own->count == merged->count && i < own->count; i++)
        builder->members[merged->first + i].spelling =
            merged_link(copy, copy->table->members[own->first + i].spelling);
}

const uint32_t *merge_types(struct merge *merge, const struct merge_part *part)
{
    struct ctd_arena *scratch = part->interface->names.arena;
    const struct ctd_table *table = part->interface->table;
    struct copy copy = {.merge = merge, .part = part, .table = table, .key = {.arena = scratch}};
    for (enum view view = HELD; view <= REFERRED_TO; view++)
        copy.merged[view] = memset(ctd_alloc_raw(scratch, table->type_count, sizeof(uint32_t)),
                                   0xff, table->type_count * sizeof(uint32_t));
    merge->builder.table.big_endian = table->big_endian;
    merge->builder.table.lacks_marks |= table->lacks_marks;
    merge->part_count++;
    const uint32_t known = merge->builder.table.type_count;
    for (uint32_t type = 0; type < table->type_count; type++)
        merge_type(&copy, type, HELD);
    for (uint32_t type = 0; type < table->type_count; type++)
        if (copy.merged[HELD][type] >= known)
            link_spellings(&copy, type);
    return copy.merged[HELD];
}

static bool same_text(const char *left, const char *right)
{
    return left && right ? !strcmp(left, right) : left == right;
}

static bool says_the_same(const struct ctd_declaration *left, const struct ctd_declaration *right)
{
    return left->kind == right->kind && left->type == right->type &&
           left->is_const == right->is_const && same_text(left->value, right->value) &&
           same_text(left->parameters, right->parameters) &&
           same_text(left->symbol, right->symbol) && same_text(left->convention, right->convention);
}

static struct variant *new_variant(const struct merge *merge, const struct ctd_declaration *like)
{
    struct variant *variant = ctd_alloc(program_arena, 1, sizeof *variant);
    struct ctd_declaration *own = &variant->declaration;
    const char **const texts[] = {&own->name,       &own->header, &own->value,
                                  &own->parameters, &own->symbol, &own->convention,
                                  &own->uses,       &own->alias,  &own->body};
    *own = *like;
    for (size_t i = 0; i < CTD_COUNT_OF(texts); i++)
        *texts[i] = *texts[i] ? ctd_copy_text(program_arena, *texts[i], strlen(*texts[i])) : NULL;
    if (like->origin)
        variant->place = *(const struct source_place *)like->origin;
    own->origin = &variant->place;
    variant->part = merge->part_count - 1;
    return variant;
}

void merge_declaration(struct merge *merge, const struct ctd_declaration *declaration,
                       const uint32_t *merged)
{
    struct ctd_map *names =
        declaration->kind == CTD_DECLARES_MACRO ? &merge->macros : &merge->names;
    struct ctd_declaration translated = *declaration;
    translated.type = declaration->type == CTD_NONE ? CTD_NONE : merged[declaration->type];
    translated.spelling =
        declaration->spelling ? ctd_link_to(merged[declaration->spelling - 1]) : 0;
    const struct source_place *place = declaration->origin;
    struct variant *variant = ctd_map_get_name(names, name_key(declaration->name));
    if (!variant) {
        variant = *merge->last = new_variant(merge, &translated);
        merge->last = &variant->next_name;
        ctd_map_add_name(names, name_key(variant->declaration.name), variant);
        return;
    }
    for (; !says_the_same(&variant->declaration, &translated); variant = variant->next)
        if (!variant->next)
            variant->next = new_variant(merge, &translated);
    if (!place || !place->file || !variant->place.file)
        return;
    /* One part may reach a header through -isystem, and another through -I. */
    if (variant->place.file == place->file)
        variant->place.is_system &= place->is_system;
    /* A header is where others can see it. */
    else if (is_source_file(variant->place.file) && !is_source_file(place->file))
        variant->place = *place;
}

void merge_all(struct merge *merge, const struct merge_part *part)
{
    const uint32_t *merged = merge_types(merge, part);
    FOR_EACH (declaration, declarations_of(part->interface))
        merge_declaration(merge, declaration, merged);
}

bool is_definition(const struct merge *merge, const struct variant *variant)
{
    const struct ctd_declaration *declaration = &variant->declaration;
    if (declaration->kind > CTD_DECLARES_TYPEDEF)
        return false;
    const struct ctd_type *type = &merge->builder.types[declaration->type];
    return !(type->flags & CTD_OPAQUE) &&
           (ctd_is_tagged(type) || declaration->kind == CTD_DECLARES_TYPE);
}

const struct variant *first_definition(void *merge, const struct variant *first)
{
    for (const struct variant *variant = first; variant; variant = variant->next)
        if (is_definition(merge, variant))
            return variant;
    return first;
}

static uint32_t defined_or_own(const struct unit *unit, uint32_t index)
{
    const struct ctd_type *type = index == CTD_NONE ? NULL : &unit->table.types[index];
    if (!type || !(type->flags & CTD_OPAQUE) || !type->name)
        return index;
    const uint32_t found = find_type(unit, ctd_type_name(program_arena, &unit->table, index));
    return found != CTD_NONE && unit->table.types[found].kind == type->kind ? found : index;
}

/* Only what is referred to is led on, so that no type comes to hold itself. */
static void lead_names_to_definitions(struct merge *merge, const struct unit *unit)
{
    struct ctd_builder *builder = &merge->builder;
    for (uint32_t index = 0; index < builder->table.type_count; index++) {
        struct ctd_type *type = &builder->types[index];
        if (type->kind == CTD_POINTER || type->kind == CTD_FUNCTION ||
            type->kind == CTD_MEMBER_POINTER || type->kind == CTD_TYPEDEF)
            type->target = defined_or_own(unit, type->target);
        for (uint32_t i = type->first; type->kind == CTD_FUNCTION && i < type->first + type->count;
             i++)
            builder->members[i].type = defined_or_own(unit, builder->members[i].type);
    }
    FOR_EACH (declaration, declarations_of(&unit->interface))
        declaration->type = defined_or_own(unit, declaration->type);
}

struct unit *finish_merge(struct merge *merge, variant_choice *choose, void *context)
{
    struct unit *unit = new_unit(program_arena, &merge->builder.table);
    unit->type_places = merge->type_places;
    unit->member_places = merge->member_places;
    for (const struct variant *first = merge->first; first; first = first->next_name) {
        const struct variant *chosen = choose(context, first);
        if (!chosen)
            continue;
        const struct ctd_declaration *declaration = &chosen->declaration;
        ctd_interface_add(&unit->interface, declaration);
        if (is_definition(merge, chosen))
            add_unit_name(unit, declaration->name, declaration->type);
        if (declaration->kind == CTD_DECLARES_TYPE && chosen->place.file)
            unit->type_places[declaration->type] = chosen->place;
    }
    lead_names_to_definitions(merge, unit);
    unit->ambiguities = merge->ambiguities;
    unit->caveats = merge->caveats;
    return unit;
}
