/* Which bytes of a struct its callers leave alone, and which structs say how large they are. */
#include "cli/idioms/storage.h"

#include "core/shape/spelling.h"

#include <string.h>

enum {
    LEAST_CONVENTION = 3 /* structs that start with the same field make it the library's habit */
};

enum use {
    IN_A_SIGNATURE = 1 << 0,
    HAS_FIXED_SIZE = 1 << 1, /* passed by value, or an element */
};

struct storage {
    struct inference *inference;
    const struct ctd_table *table;
    unsigned *uses; /* for each type */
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

static void note_signature(const struct storage *storage, uint32_t index, bool by_value)
{
    const struct ctd_type *type = &storage->table->types[index];
    const unsigned use = IN_A_SIGNATURE | (by_value ? HAS_FIXED_SIZE : 0);
    if ((storage->uses[index] & use) == use)
        return;
    storage->uses[index] |= use;
    if (type->target != CTD_NONE)
        note_signature(storage, type->target, type->kind != CTD_POINTER);
    for (uint32_t i = 0; type->kind == CTD_FUNCTION && i < type->count; i++)
        note_signature(storage, storage->table->members[type->first + i].type, true);
}

/* `internal_state`, `stream_t_internal` and `uv__queue`, but not `private_key` or `is_internal`. */
static bool is_named_private(const char *name)
{
    struct ctd_name_words words = ctd_words_of(program_arena, name);
    if (ctd_has_word_in(&words, "is has use allow"))
        return false;
    while (words.count && ctd_word_is_in(last_word(&words), "t s u state data fields struct"))
        words.count--;
    return strstr(name + strspn(name, "_"), "__") ||
           ctd_word_is_in(last_word(&words), "internal internals private priv donotuse");
}

static bool is_opaque(const struct storage *storage, uint32_t index)
{
    const struct ctd_type *type = &storage->table->types[index];
    if (!ctd_is_record(type) || !type->count)
        return false;
    const struct ctd_member *fields = &storage->table->members[type->first];
    const struct ctd_name_words first = ctd_words_of(program_arena, name_of(storage, fields));
    if (type->count == 1 && type->size <= sizeof(uint64_t) &&
        ctd_has_word_in(&first, "dummy unused"))
        return true;
    for (uint32_t i = 0; i < type->count; i++)
        if (is_accessed(storage, &fields[i]))
            return false;
    return !storage->uses[index] && is_named_private(ctd_string(storage->table, type->name));
}

static bool has_private_prefix(const char *name)
{
    const struct ctd_name_words words = ctd_words_of(program_arena, name);
    return words.count && !ctd_has_word_in(&words, "key exponent") &&
           (*name == '_' || ctd_word_is_in(words.items[0], "priv private internal"));
}

/* A lone `void *opaque`, `priv` or `_private` belongs to the caller. */
static bool is_private(const struct storage *storage, const struct ctd_type *record,
                       const struct ctd_member *field)
{
    const struct unit *unit = storage->inference->unit;
    const char *name = name_of(storage, field);
    const struct ctd_name_words words = ctd_words_of(program_arena, name);
    const struct ctd_type *type = type_of(storage, field);
    if (is_accessed(storage, field))
        return false;
    if (ctd_is_record(type) || type->kind == CTD_ARRAY) {
        if (is_named_private(name) || ctd_word_is_in(last_word(&words), "opaque impl"))
            return true;
    } else if (is_named_private(name) && ctd_has_word_in(&words, "internal donotuse")) {
        return true;
    }
    uint32_t alike = 0;
    for (uint32_t i = 0; has_private_prefix(name) && i < record->count; i++) {
        const struct ctd_member *other = &storage->table->members[record->first + i];
        alike += has_private_prefix(name_of(storage, other)) &&
                 !ctd_is_reserved_field(program_arena, storage->table, other);
    }
    /* A first field that is a struct is what callers cast to. */
    return (alike > 1 && alike < record->count) ||
           (!(ctd_is_record(type) && !field->offset) &&
            is_marked_private(&storage->inference->evidence,
                              unit->type_places[record - storage->table->types],
                              unit->member_places[field - storage->table->members]));
}

/* An array that only gives its size to a union of private state. */
static bool is_private_storage(const struct storage *storage, const struct ctd_type *record,
                               const struct ctd_member *field)
{
    if (record->kind != CTD_UNION || type_of(storage, field)->kind != CTD_ARRAY ||
        is_accessed(storage, field))
        return false;
    for (uint32_t i = record->first; i < record->first + record->count; i++)
        if (is_private(storage, record, &storage->table->members[i]) ||
            is_opaque(storage, storage->table->members[i].type))
            return true;
    return false;
}

static void infer_fields(const struct storage *storage, const struct ctd_type *record,
                         const char *owner)
{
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
        else if (is_private(storage, record, field) || is_private_storage(storage, record, field))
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
    static const char payloads[] = "data buf buffer ptr bytes items elements values array base "
                                   "payload p mem str addr entries";
    for (uint32_t i = 1; i < record->count; i++) {
        const struct ctd_member *field = &storage->table->members[record->first + i];
        const struct ctd_type *type = type_of(storage, field);
        const char *name = name_of(storage, field);
        if ((type->flags & CTD_FLEXIBLE) ||
            (type->target != CTD_NONE && ctd_word_is_in(name, payloads) &&
             !has_own_length(storage, record, field)))
            return true;
    }
    return false;
}

static uint32_t count_starting_with(const struct storage *storage, const char *name)
{
    const struct ctd_interface *interface = storage->inference->interface;
    uint32_t count = 0;
    for (uint32_t i = 0; i < interface->count; i++) {
        if (interface->declarations[i]->kind != CTD_DECLARES_TYPE)
            continue;
        const struct ctd_type *type = &storage->table->types[interface->declarations[i]->type];
        count += type->kind == CTD_STRUCT && type->count &&
                 !strcmp(name_of(storage, &storage->table->members[type->first]), name) &&
                 !has_payload(storage, type);
    }
    return count;
}

/* A bare `size` may be that of a font or a buffer, so it needs more evidence than `struct_size`. */
static bool starts_with_own_size(const struct storage *storage, const struct ctd_declaration *type)
{
    static const char own_sizes[] =
        "structsize structsz structlen structlength sizeofstruct cbsize "
        "argsz selfsize thissize lstructsize dwsize structuresize";
    static const char extensible[] = "opts options option params parameters param config cfg conf "
                                     "settings attr attrs args desc callbacks ops";
    const struct ctd_type *record = &storage->table->types[type->type];
    if (record->kind != CTD_STRUCT || !record->count ||
        (storage->uses[type->type] & HAS_FIXED_SIZE))
        return false;
    const struct ctd_member *first = &storage->table->members[record->first];
    const struct ctd_name_words words = ctd_words_of(program_arena, name_of(storage, first));
    const struct ctd_name_words type_words = ctd_words_of(program_arena, type->name);
    struct ctd_text letters = {.arena = program_arena};
    if (type_of(storage, first)->kind != CTD_INT || !words.count)
        return false;
    for (uint32_t i = 0; i < words.count; i++)
        ctd_text_puts(&letters, words.items[i]);
    if (ctd_word_is_in(letters.bytes, own_sizes) || !strcmp(words.items[0], "sizeof"))
        return true;
    return ctd_word_is_in(letters.bytes, "size sz cb") && !has_payload(storage, record) &&
           ((ctd_has_word_in(&type_words, extensible) &&
             !(type_of(storage, first)->flags & CTD_SIGNED)) ||
            count_starting_with(storage, name_of(storage, first)) >= LEAST_CONVENTION);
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
        if (arm->kind == CTD_STRUCT && arm->name && !storage->uses[arms[i].type])
            infer(storage->inference, CTD_IDIOM_GROWS,
                  ctd_type_name(program_arena, storage->table, arms[i].type));
    }
}

void infer_storage(struct inference *inference)
{
    const struct ctd_interface *interface = inference->interface;
    const struct ctd_table *table = interface->table;
    const struct storage storage = {inference, table,
                                    ctd_alloc(program_arena, table->type_count, sizeof(unsigned))};
    for (uint32_t i = 0; i < interface->count; i++) {
        const struct ctd_declaration *declaration = interface->declarations[i];
        if (declaration->kind == CTD_DECLARES_FUNCTION ||
            declaration->kind == CTD_DECLARES_VARIABLE)
            note_signature(&storage, declaration->type, true);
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
        if (starts_with_own_size(&storage, type))
            infer(inference, CTD_IDIOM_GROWS, type->name);
    }
}
