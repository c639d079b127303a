/* DWARF numbers the virtual functions that a class declares, but neither those that it inherits
 * nor its destructor. Those follow from the Itanium C++ ABI, sections 2.4 and 2.5. */
#include "cli/sources/dwarf/classes.h"

#include "cli/sources/dwarf/scopes.h"
#include "cli/sources/elf/demangle.h"

#include <string.h>

enum {
    MOST_SLOTS = 1 << 16
};

static const char destructor[] = "destructor";

/* A compiler leaves out only a class that has a virtual table or a constructor. */
static const struct class_facts undescribed = {
    .flags = CTD_BY_ADDRESS, .has_fields = true, .is_partial = true};

struct survey {
    struct reader *reader;
    Dwarf_Die *body;
    const char *name; /* of its constructors; or NULL */
    struct class_facts *facts;
    const struct class_facts *primary;
    bool has_own_pointer;
    bool has_virtual_destructor;
    bool has_copier; /* a copy or move constructor, and then one that is not deleted */
    bool has_usable_copier;
    uint32_t holders; /* of fields, among itself and its bases */
    uint32_t access;  /* of its first field, or CTD_NONE */
};

/* DWARF 2 has one default for members and another for bases, whatever the keyword. */
uint32_t access_of(Dwarf_Die *entry, Dwarf_Die *holder)
{
    Dwarf_Half version = 0;
    dwarf_cu_info(entry->cu, &version, NULL, NULL, NULL, NULL, NULL, NULL);
    const bool is_private = version == 2 && !dwarf_hasattr(holder, DW_AT_calling_convention)
                                ? dwarf_tag(entry) == DW_TAG_inheritance
                                : dwarf_tag(holder) == DW_TAG_class_type;
    const uint64_t access =
        number_or(entry, DW_AT_accessibility, is_private ? DW_ACCESS_private : DW_ACCESS_public);
    return access == DW_ACCESS_private     ? CTD_PRIVATE
           : access == DW_ACCESS_protected ? CTD_PROTECTED
                                           : 0;
}

/* The entry's type without typedefs and qualifiers, or the element of that. False for void. */
static bool peel(const struct reader *reader, Dwarf_Die *entry, Dwarf_Die *type)
{
    *type = *entry;
    for (int steps = 0; steps < CTD_MAX_DEPTH; steps++) {
        Dwarf_Die outer = *type;
        if (!follow(reader, &outer, DW_AT_signature, type) &&
            !follow(reader, &outer, DW_AT_type, type))
            return false;
        const int tag = dwarf_tag(type);
        if (tag != DW_TAG_typedef && tag != DW_TAG_const_type && tag != DW_TAG_volatile_type &&
            tag != DW_TAG_array_type && !dwarf_hasattr(type, DW_AT_signature))
            return true;
    }
    fail_as_damaged(reader, "a type is its own typedef");
}

static bool is_reference(Dwarf_Die *type)
{
    return dwarf_tag(type) == DW_TAG_reference_type ||
           dwarf_tag(type) == DW_TAG_rvalue_reference_type;
}

/* Of a base or a field; NULL unless that is a class. */
static const struct class_facts *facts_of_held(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die type;
    if (!peel(reader, entry, &type) || !is_record_tag(dwarf_tag(&type)))
        return NULL;
    if (has_flag(&type, DW_AT_declaration) && !find_definition(reader, &type, &type))
        return &undescribed;
    return facts_of_class(reader, &type);
}

static const char *name_of_base(struct reader *reader, Dwarf_Die *entry)
{
    Dwarf_Die type;
    const char *name = peel(reader, entry, &type) ? full_name(reader, &type) : NULL;
    return name ? name : "";
}

static void add_virtual_base(const struct survey *survey, Dwarf_Die *entry)
{
    struct class_facts *facts = survey->facts;
    const char *name = name_of_base(survey->reader, entry);
    for (uint32_t i = 0; i < facts->virtual_count; i++)
        if (!strcmp(name, name_of_base(survey->reader, &facts->virtual_bases[i])))
            return;
    CTD_PUSH(survey->reader->arena, facts->virtual_bases, facts->virtual_count,
             facts->virtual_capacity, *entry);
}

static void note_base(struct survey *survey, Dwarf_Die *entry)
{
    struct class_facts *facts = survey->facts;
    const struct class_facts *base = facts_of_held(survey->reader, entry);
    if (!base)
        fail_as_damaged(survey->reader, "a base is no class");
    if (is_virtual(entry)) {
        add_virtual_base(survey, entry);
    } else {
        survey->holders += base->has_fields;
        /* A second table pointer is data, as a field is. */
        facts->has_fields |= base->has_fields || (base->is_dynamic && survey->primary);
        if (!survey->primary && (base->is_dynamic || base->is_partial))
            survey->primary = base;
    }
    for (uint32_t i = 0; i < base->virtual_count; i++)
        add_virtual_base(survey, &base->virtual_bases[i]);
    for (uint32_t i = 0; i < base->slot_count; i++)
        survey->has_virtual_destructor |= base->slots[i] == destructor;
    facts->flags |= base->flags;
    facts->lends_tail = true;
    facts->is_dynamic |= base->is_dynamic || is_virtual(entry);
}

static void note_field(struct survey *survey, Dwarf_Die *entry)
{
    Dwarf_Die type;
    if (is_table_pointer(survey->reader, entry)) {
        survey->has_own_pointer = survey->facts->is_dynamic = true;
        return;
    }
    const struct class_facts *held = facts_of_held(survey->reader, entry);
    const uint32_t access = access_of(entry, survey->body);
    survey->holders += survey->access == CTD_NONE;
    if ((survey->access != CTD_NONE && access != survey->access) ||
        (peel(survey->reader, entry, &type) && is_reference(&type)))
        survey->facts->flags |= CTD_IRREGULAR;
    survey->access = access;
    survey->facts->lends_tail |= access || (held && held->lends_tail);
    survey->facts->has_fields = true;
    survey->facts->flags |= held ? held->flags : 0;
}

static bool is_copier(const struct survey *survey, Dwarf_Die *constructor)
{
    struct reader *reader = survey->reader;
    Dwarf_Die type;
    uint32_t count = 0;
    bool takes_own = false;
    for (Dwarf_Die child = {0}; next_child(reader, constructor, &child);) {
        if (has_flag(&child, DW_AT_artificial))
            continue;
        count++;
        takes_own = dwarf_tag(&child) == DW_TAG_formal_parameter && peel(reader, &child, &type) &&
                    is_reference(&type) &&
                    !strcmp(name_of_base(reader, &type), full_name(reader, survey->body));
    }
    return count == 1 && takes_own;
}

/* What the compiler wrote is described only where it is used, and follows from the members. */
static void note_method(struct survey *survey, Dwarf_Die *entry)
{
    const char *name = text_of(survey->reader, entry, DW_AT_name);
    const bool is_deleted = has_flag(entry, DW_AT_deleted);
    survey->facts->is_dynamic |= is_virtual(entry);
    if (!name || has_flag(entry, DW_AT_artificial))
        return;
    const bool constructs = survey->name && !strcmp(name, survey->name);
    const bool copies = constructs && is_copier(survey, entry);
    const bool is_provided =
        !is_deleted && number_or(entry, DW_AT_defaulted, 0) != DW_DEFAULTED_in_class;
    survey->facts->lends_tail |= (constructs || *name == '~') && is_provided;
    survey->has_copier |= copies;
    survey->has_usable_copier |= copies && !is_deleted;
    if ((copies || *name == '~') && is_provided)
        survey->facts->flags |= CTD_BY_ADDRESS;
}

static void set_slot(const struct survey *survey, uint64_t number, const char *signature)
{
    struct class_facts *facts = survey->facts;
    if (number >= MOST_SLOTS)
        fail_as_damaged(survey->reader, "a virtual table is too long");
    while (facts->slot_count <= number)
        CTD_PUSH(survey->reader->arena, facts->slots, facts->slot_count, facts->slot_capacity,
                 NULL);
    facts->slots[number] = signature;
}

static void place_method(struct survey *survey, Dwarf_Die *entry)
{
    const char *name = text_of(survey->reader, entry, DW_AT_name);
    const char *symbol = linkage_name(survey->reader, entry);
    const Dwarf_Op *slot = last_step_of(entry, DW_AT_vtable_elem_location, true);
    if (name && *name == '~') {
        survey->has_virtual_destructor = true;
    } else if (symbol && slot) {
        const char *whole = demangled(survey->reader->arena, symbol);
        set_slot(survey, slot->number, whole + ctd_scope_length(whole));
    } else {
        survey->facts->is_partial = true;
    }
}

/* With no other dynamic base, a class shares the table of a virtual one that has nothing else.
 * It prefers one that none of its bases shares already. */
static const struct class_facts *virtual_primary(const struct survey *survey)
{
    const struct class_facts *facts = survey->facts;
    const struct class_facts *first = NULL;
    for (uint32_t i = 0; i < facts->virtual_count; i++) {
        const struct class_facts *base = facts_of_held(survey->reader, &facts->virtual_bases[i]);
        if (!base->is_partial && (!base->is_dynamic || base->has_fields))
            continue;
        bool is_shared = false;
        for (uint32_t j = 0; j < facts->virtual_count; j++)
            for (const struct class_facts *other =
                     facts_of_held(survey->reader, &facts->virtual_bases[j])->primary;
                 other; other = other->primary)
                is_shared |= other == base;
        if (!is_shared)
            return base;
        first = first ? first : base;
    }
    return first;
}

/* A destructor that is not inherited has the two slots that the others leave, or else the last. */
static void fill_table(struct survey *survey)
{
    struct class_facts *facts = survey->facts;
    const struct class_facts *primary = survey->has_own_pointer ? NULL
                                        : survey->primary       ? survey->primary
                                                                : virtual_primary(survey);
    bool inherits_destructor = false;
    facts->primary = primary;
    facts->is_partial = primary && primary->is_partial;
    for (uint32_t i = 0; primary && i < primary->slot_count; i++) {
        set_slot(survey, i, primary->slots[i]);
        inherits_destructor |= primary->slots[i] == destructor;
    }
    for (Dwarf_Die child = {0}; next_child(survey->reader, survey->body, &child);)
        if (dwarf_tag(&child) == DW_TAG_subprogram && is_virtual(&child))
            place_method(survey, &child);
    if (!survey->has_virtual_destructor || inherits_destructor || facts->is_partial)
        return;
    uint32_t number = 0;
    while (number < facts->slot_count && facts->slots[number])
        number++;
    set_slot(survey, number, destructor);
    set_slot(survey, number + 1, "deleting destructor");
}

const struct class_facts *facts_of_class(struct reader *reader, Dwarf_Die *body)
{
    struct class_facts *facts = recall(&reader->classes, body->addr);
    if (facts)
        return facts;
    const char *name = text_of(reader, body, DW_AT_name);
    facts = ctd_alloc(reader->arena, 1, sizeof *facts);
    struct survey survey = {.reader = reader,
                            .body = body,
                            .name = name ? plain_name(reader, name) : NULL,
                            .facts = facts,
                            .access = CTD_NONE};
    uint64_t convention;
    descend(reader);
    for (Dwarf_Die child = {0}; next_child(reader, body, &child);) {
        if (dwarf_tag(&child) == DW_TAG_inheritance)
            note_base(&survey, &child);
        else if (dwarf_tag(&child) == DW_TAG_member && !has_flag(&child, DW_AT_declaration))
            note_field(&survey, &child);
        else if (dwarf_tag(&child) == DW_TAG_subprogram)
            note_method(&survey, &child);
    }
    if (facts->is_dynamic || survey.primary)
        fill_table(&survey);
    ascend(reader);
    facts->flags |= facts->is_dynamic || survey.holders > 1 ? CTD_IRREGULAR : 0;
    facts->flags |=
        facts->is_dynamic || survey.has_copier > survey.has_usable_copier ? CTD_BY_ADDRESS : 0;
    facts->lends_tail |= facts->flags & CTD_IRREGULAR;
    /* Clang says so itself. */
    if (number_of(body, DW_AT_calling_convention, &convention))
        facts->flags = (facts->flags & CTD_IRREGULAR) |
                       (convention == DW_CC_pass_by_reference ? CTD_BY_ADDRESS : 0);
    remember(&reader->classes, body->addr, facts);
    return facts;
}

void add_slots(struct reader *reader, uint32_t type, const struct class_facts *facts)
{
    if (!facts->slot_count && !facts->is_partial)
        return;
    struct ctd_type table = {.kind = CTD_SLOTS, .first = reader->builder.table.member_count};
    if (facts->is_partial)
        add_member(reader, "?", CTD_NONE, (struct source_place){0});
    for (uint32_t number = 0; number < facts->slot_count; number++)
        if (facts->slots[number])
            add_member(reader, facts->slots[number], CTD_NONE, (struct source_place){0})->offset =
                number;
    table.count = reader->builder.table.member_count - table.first;
    const uint32_t link = ctd_link_to(add_type(reader, table));
    reader->builder.types[type].slots = link;
}
