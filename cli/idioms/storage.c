/* Which bytes of a struct its callers leave alone, and which structs say how large they are. */
#include "cli/idioms/inference.h"

#include "core/interface/model/vocabulary.h"
#include "core/shape/spelling.h"

#include <string.h>

enum {
    LEAST_CONVENTION = 3 /* structs that start with the same field make it the library's habit */
};

struct storage {
    struct inference *inference;
    const struct ctd_table *table;
    bool *is_in_signature; /* for each type, as is the next */
    const bool *has_fixed_size;
    struct ctd_map first_fields; /* how many structs start with each name, and have no payload */
    struct ctd_map constructed;  /* by "acme::Pump::", whether only the library's code makes one */
};

/* What all the fields of one struct or union have to say about each. */
struct siblings {
    const struct ctd_type *record;
    uint32_t private_prefixes;
    bool has_private_state;
    bool is_made_by_library;
};

static const struct ctd_type *type_of(const struct storage *storage, const struct ctd_member *field)
{
    return &storage->table->types[field->type];
}

static const char *name_of(const struct storage *storage, const struct ctd_member *field)
{
    return ctd_string(storage->table, field->name);
}

static bool is_accessed(const struct storage *storage, const struct ctd_member *field)
{
    return ctd_map_get_name(&storage->inference->evidence.accessed, name_of(storage, field));
}

static void note_signature(const struct storage *storage, uint32_t index)
{
    const struct ctd_type *type = &storage->table->types[index];
    if (storage->is_in_signature[index])
        return;
    storage->is_in_signature[index] = true;
    if (type->target != CTD_NONE)
        note_signature(storage, type->target);
    for (uint32_t i = 0; type->kind == CTD_FUNCTION && i < type->count; i++)
        note_signature(storage, storage->table->members[type->first + i].type);
}

static bool is_opaque(const struct storage *storage, uint32_t index)
{
    const struct ctd_type *type = &storage->table->types[index];
    if (!ctd_is_record(type) || !type->count)
        return false;
    const struct ctd_member *fields = &storage->table->members[type->first];
    const struct ctd_name_words first = ctd_words_of(program_arena, name_of(storage, fields));
    if (type->count == 1 && type->size <= sizeof(uint64_t) &&
        ctd_has_word_in(first, "dummy unused"))
        return true;
    for (uint32_t i = 0; i < type->count; i++)
        if (is_accessed(storage, &fields[i]))
            return false;
    const char *name = ctd_string(storage->table, type->name);
    /* In C++, what nothing public reaches is not in the interface at all. */
    return !storage->is_in_signature[index] && ctd_is_identifier(name) &&
           !(type->flags & (CTD_CLASS | CTD_IRREGULAR)) &&
           ctd_is_named_private(program_arena, name);
}

/* A lone `void *opaque`, `priv` or `_private` belongs to the caller. In C++ the compiler's own copy
 * constructor and destructor reach a field that has either. */
static bool is_private(const struct storage *storage, const struct siblings *siblings,
                       const struct ctd_member *field)
{
    const struct unit *unit = storage->inference->unit;
    const struct evidence *evidence = &storage->inference->evidence;
    const char *name = name_of(storage, field);
    const struct ctd_name_words words = ctd_words_of(program_arena, name);
    const struct ctd_type *type = type_of(storage, field);
    const bool is_aggregate = ctd_is_record(type) || type->kind == CTD_ARRAY;
    if (is_accessed(storage, field) || (field->marks & (CTD_BASE | CTD_PROTECTED)) ||
        !strcmp(name, "_vptr"))
        return false;
    if (field->marks & CTD_PRIVATE)
        return siblings->is_made_by_library && !(type->flags & CTD_BY_ADDRESS) &&
               !ctd_map_get_name(&evidence->named_in_code, name);
    if (siblings->record->flags & CTD_IRREGULAR)
        return false;
    if (ctd_is_named_private(program_arena, name) &&
        (is_aggregate || ctd_word_is_in(ctd_last_word(words), "internal donotuse")))
        return true;
    if (is_aggregate && ctd_word_is_in(ctd_last_word(words), "opaque impl"))
        return true;
    /* A first field that is a struct is what callers cast to. */
    return (siblings->private_prefixes > 1 &&
            siblings->private_prefixes < siblings->record->count &&
            ctd_has_private_prefix(program_arena, name)) ||
           (!(ctd_is_record(type) && !field->offset) &&
            is_marked_private(evidence, unit->type_places[siblings->record - storage->table->types],
                              unit->member_places[field - storage->table->members]));
}

static struct siblings siblings_in(const struct storage *storage, const struct ctd_type *record)
{
    const struct ctd_member *fields = &storage->table->members[record->first];
    const bool *is_made = ctd_map_get_name(
        &storage->constructed, formatted("%s::", ctd_string(storage->table, record->name)));
    struct siblings siblings = {.record = record, .is_made_by_library = is_made && *is_made};
    for (uint32_t i = 0; i < record->count; i++)
        siblings.private_prefixes +=
            ctd_has_private_prefix(program_arena, name_of(storage, &fields[i])) &&
            !ctd_is_reserved_field(program_arena, storage->table, &fields[i]);
    for (uint32_t i = 0; record->kind == CTD_UNION && i < record->count; i++)
        siblings.has_private_state |=
            is_private(storage, &siblings, &fields[i]) || is_opaque(storage, fields[i].type);
    return siblings;
}

/* An array in a union of private state only gives that its size. */
static void infer_fields(const struct storage *storage, const struct ctd_type *record,
                         const char *owner)
{
    const struct siblings siblings = siblings_in(storage, record);
    for (uint32_t i = record->first; i < record->first + record->count; i++) {
        const struct ctd_member *field = &storage->table->members[i];
        const struct ctd_type *type = type_of(storage, field);
        const char *path = ctd_path_join(program_arena, owner, name_of(storage, field));
        if (!field->name)
            continue;
        if (ctd_is_reserved_field(program_arena, storage->table, field) &&
            !is_accessed_nearby(&storage->inference->evidence, name_of(storage, field),
                                storage->inference->unit->member_places[i]))
            infer(storage->inference, CTD_IDIOM_RESERVED, path);
        else if (is_private(storage, &siblings, field) ||
                 (siblings.has_private_state && type->kind == CTD_ARRAY &&
                  !is_accessed(storage, field)))
            infer(storage->inference, CTD_IDIOM_PRIVATE, path);
        else if (ctd_is_record(type) && !type->name)
            infer_fields(storage, type, path);
    }
}

/* As `data` has in `data_size`. */
static bool has_own_length(const struct storage *storage, const struct ctd_type *record,
                           const struct ctd_member *field)
{
    const char *name = name_of(storage, field);
    for (uint32_t i = record->first + 1; i < record->first + record->count; i++) {
        const struct ctd_member *other = &storage->table->members[i];
        if (type_of(storage, other)->kind == CTD_INT &&
            !strncmp(name_of(storage, other), name, strlen(name)))
            return true;
    }
    return false;
}

/* A pointer or array that has no length of its own beside it, so that a leading size may be that.
 */
static bool has_payload(const struct storage *storage, const struct ctd_type *record)
{
    for (uint32_t i = 1; i < record->count; i++) {
        const struct ctd_member *field = &storage->table->members[record->first + i];
        const struct ctd_type *type = type_of(storage, field);
        const char *name = name_of(storage, field);
        if ((type->flags & CTD_FLEXIBLE) ||
            (type->target != CTD_NONE && ctd_word_means(name, CTD_SAYS_PAYLOAD) &&
             !has_own_length(storage, record, field)))
            return true;
    }
    return false;
}

static void count_first_field(struct storage *storage, const struct ctd_type *type)
{
    if (type->kind != CTD_STRUCT || !type->count || has_payload(storage, type))
        return;
    uint32_t *fresh = ctd_alloc(program_arena, 1, sizeof *fresh);
    uint32_t *known = ctd_map_add_name(
        &storage->first_fields, name_of(storage, &storage->table->members[type->first]), fresh);
    ++*(known ? known : fresh);
}

static void note_constructor(struct storage *storage, const struct ctd_declaration *function)
{
    if (!ctd_is_constructor(function->name))
        return;
    bool *fresh = ctd_alloc(program_arena, 1, sizeof *fresh);
    bool *known =
        ctd_map_add(&storage->constructed, function->name, ctd_scope_length(function->name), fresh);
    *(known ? known : fresh) = function->kind == CTD_DECLARES_FUNCTION && (!known || *known);
}

/* A bare `size` may be that of a font or a buffer, so it needs more evidence than `struct_size`. */
static bool starts_with_own_size(const struct storage *storage, const struct ctd_declaration *type)
{
    const struct ctd_type *record = &storage->table->types[type->type];
    if (record->kind != CTD_STRUCT || !record->count || storage->has_fixed_size[type->type])
        return false;
    const struct ctd_member *first = &storage->table->members[record->first];
    const struct ctd_name_words words = ctd_words_of(program_arena, name_of(storage, first));
    const char *letters = ctd_letters_of(program_arena, name_of(storage, first));
    if (type_of(storage, first)->kind != CTD_INT || !words.count)
        return false;

    if (ctd_word_means(letters, CTD_SAYS_OWN_SIZE) || !strcmp(words.items[0], "sizeof"))
        return true;
    const uint32_t *alike = ctd_map_get_name(&storage->first_fields, name_of(storage, first));
    return ctd_word_means(letters, CTD_SAYS_SIZE) && !has_payload(storage, record) &&
           ((ctd_any_word_means(ctd_words_of(program_arena, type->name), CTD_SAYS_EXTENSIBLE) &&
             !(type_of(storage, first)->flags & CTD_SIGNED)) ||
            (alike && *alike >= LEAST_CONVENTION));
}

/* As in a union of events: callers allocate the whole, whose padding leaves room for each to grow.
 */
static void infer_growing_arms(const struct storage *storage, const struct ctd_type *holder)
{
    const struct ctd_member *arms = &storage->table->members[holder->first];
    bool is_padded = false;
    for (uint32_t i = 0; holder->kind == CTD_UNION && i < holder->count; i++)
        is_padded |= type_of(storage, &arms[i])->size == holder->size &&
                     ctd_is_reserved_field(program_arena, storage->table, &arms[i]);
    for (uint32_t i = 0; is_padded && i < holder->count; i++) {
        const struct ctd_type *arm = type_of(storage, &arms[i]);
        if (arm->kind == CTD_STRUCT && arm->name && !storage->is_in_signature[arms[i].type])
            infer(storage->inference, CTD_IDIOM_GROWS,
                  ctd_type_name(program_arena, storage->table, arms[i].type));
    }
}

void infer_storage(struct inference *inference)
{
    const struct ctd_interface *interface = inference->interface;
    const struct ctd_table *table = interface->table;
    struct storage storage = {inference,
                              table,
                              ctd_alloc(program_arena, table->type_count, sizeof(bool)),
                              ctd_find_fixed_sizes(program_arena, table),
                              {.arena = program_arena},
                              {.arena = program_arena}};
    for (uint32_t i = 0; i < interface->count; i++) {
        const struct ctd_declaration *declaration = interface->declarations[i];
        if (declaration->kind == CTD_DECLARES_FUNCTION ||
            declaration->kind == CTD_DECLARES_VARIABLE)
            note_signature(&storage, declaration->type);
        if (declaration->kind == CTD_DECLARES_TYPE)
            count_first_field(&storage, &table->types[declaration->type]);
        if (ctd_is_mangled(declaration->symbol))
            note_constructor(&storage, declaration);
    }
    for (uint32_t i = 0; i < interface->count; i++) {
        const struct ctd_declaration *type = interface->declarations[i];
        if (type->kind != CTD_DECLARES_TYPE || !ctd_is_record(&table->types[type->type]))
            continue;
        if (is_opaque(&storage, type->type)) {
            infer(inference, CTD_IDIOM_OPAQUE, type->name);
            continue;
        }
        infer_fields(&storage, &table->types[type->type], type->name);
        infer_growing_arms(&storage, &table->types[type->type]);
        /* Callers cannot make a class whose constructors are all private. */
        const bool is_librarys = (table->types[type->type].flags & CTD_SEALED) &&
                                 (table->types[type->type].flags & CTD_UNCOPYABLE);
        if (is_librarys || starts_with_own_size(&storage, type))
            infer(inference, CTD_IDIOM_GROWS, type->name);
    }
}
