/* Makes shapes of the records of BTF. libbpf checks that the records of a file are whole, but not
 * what they refer to. So no number in one is trusted here. */
#include "cli/bindings/btf/btf.h"

#include "cli/base/program.h"
#include "cli/sources/elf/object.h"
#include "core/shape/spelling.h"
#include "core/shape/typedefs.h"

#include <bpf/btf.h>
#include <bpf/libbpf.h>
#include <string.h>

enum {
    KIND_ENUM64 = 19, /* which libbpf names from 1.0 */
    DEEPEST_TYPE = CTD_MAX_DEPTH / 16,
    MOST_FIELDS = 1 << 20, /* anonymous members can multiply */
};

/* A type, with what its typedefs add. */
struct use {
    uint32_t type;
    uint32_t marks;
    bool is_read;
};

struct reader {
    const char *path;
    struct btf *btf;
    uint64_t pointer_size;
    struct ctd_builder builder;
    struct use *uses; /* by id */
    unsigned depth;
};

static _Noreturn void fail_as_damaged(const struct reader *reader, const char *what)
{
    btf__free(reader->btf);
    fail("the BTF of '%s' is damaged: %s; build it again", reader->path, what);
}

static const struct btf_type *record_at(const struct reader *reader, uint32_t id)
{
    const struct btf_type *record = btf__type_by_id(reader->btf, id);
    if (!record)
        fail_as_damaged(reader, "a type refers to one that the file lacks");
    return record;
}

/* It goes into a lock, and so into C source. */
static const char *name_at(const struct reader *reader, uint32_t offset)
{
    const char *given = btf__name_by_offset(reader->btf, offset);
    if (!given)
        fail_as_damaged(reader, "a name lies outside the file");
    char *name = ctd_copy_text(program_arena, given, strlen(given));
    for (char *at = name; *at; at++)
        if (!ctd_is_name_char(*at) || (*at & 0x80) || (at == name && ctd_is_digit(*at)))
            *at = '_';
    return name;
}

static uint32_t add_name(struct reader *reader, uint32_t offset)
{
    const char *name = name_at(reader, offset);
    return ctd_add_string(&reader->builder, name, strlen(name));
}

static uint32_t add_type(struct reader *reader, struct ctd_type type)
{
    const uint32_t index = ctd_add_type(&reader->builder, type.kind, type.size);
    const bool is_derived =
        type.kind == CTD_POINTER || type.kind == CTD_ARRAY || type.kind == CTD_FUNCTION;
    type.target = is_derived ? type.target : CTD_NONE;
    reader->builder.types[index] = type;
    return index;
}

static void descend(struct reader *reader)
{
    if (++reader->depth > DEEPEST_TYPE)
        fail_as_damaged(reader, "a type holds itself, or they nest too deeply");
}

static struct use read_use(struct reader *reader, uint32_t id);

static uint32_t read_integer(struct reader *reader, const struct btf_type *record)
{
    const bool is_char = !strcmp(name_at(reader, record->name_off), "char");
    const bool is_bool = btf_int_encoding(record) & BTF_INT_BOOL;
    if (!record->size || record->size > 16)
        fail_as_damaged(reader, "an integer has a size that none can have");
    return add_type(
        reader, (struct ctd_type){.kind = is_bool   ? CTD_BOOL
                                          : is_char ? CTD_CHAR
                                                    : CTD_INT,
                                  .size = record->size,
                                  .detail = is_bool ? 0 : record->size * 8,
                                  .flags = !is_bool && (btf_int_encoding(record) & BTF_INT_SIGNED)
                                               ? CTD_SIGNED
                                               : 0});
}

/* Old BTF does not say whether an enum is signed, so the top bit of an int is taken for its sign.
 */
static uint32_t read_enum(struct reader *reader, const struct btf_type *record)
{
    const bool is_wide = btf_kind(record) == KIND_ENUM64;
    const uint32_t *words = (const uint32_t *)(record + 1);
    struct ctd_type type = {.kind = CTD_ENUM,
                            .size = record->size,
                            .name = add_name(reader, record->name_off),
                            .first = reader->builder.table.member_count,
                            .count = btf_vlen(record),
                            .flags = btf_vlen(record) ? 0 : CTD_OPAQUE};
    for (uint32_t i = 0; i < type.count; i++, words += 2 + is_wide) {
        const uint32_t index = ctd_add_member(&reader->builder, add_name(reader, *words), CTD_NONE);
        struct ctd_member *member = &reader->builder.members[index];
        const bool is_negative =
            words[1 + is_wide] > INT32_MAX &&
            (btf_kflag(record) || (!is_wide && words[1] > UINT32_MAX - INT16_MAX));
        member->offset =
            (uint64_t)(is_wide ? words[2] : 0 - (uint32_t)is_negative) << 32 | words[1];
        member->marks = is_negative ? CTD_NEGATIVE : 0;
        type.flags |= is_negative ? CTD_SIGNED : 0;
    }
    return add_type(reader, type);
}

static struct use read_array(struct reader *reader, const struct btf_array *array)
{
    const struct use element = read_use(reader, array->type);
    const uint64_t size = reader->builder.types[element.type].size * array->nelems;
    if (size > UINT32_MAX)
        fail_as_damaged(reader, "an array is too large");
    const struct ctd_type type = {.kind = CTD_ARRAY,
                                  .size = size,
                                  .length = array->nelems,
                                  .flags = array->nelems ? 0 : CTD_FLEXIBLE,
                                  .target = element.type};
    return (struct use){add_type(reader, type), element.marks, true};
}

static uint32_t read_prototype(struct reader *reader, const struct btf_type *record)
{
    const struct btf_param *parameters = btf_params(record);
    const bool is_variadic = btf_vlen(record) && !parameters[btf_vlen(record) - 1].type;
    struct ctd_type type = {.kind = CTD_FUNCTION,
                            .flags = is_variadic ? CTD_VARIADIC : 0,
                            .count = (uint32_t)btf_vlen(record) - is_variadic,
                            .target = read_use(reader, record->type).type};
    for (uint32_t i = 0; i < type.count; i++)
        read_use(reader, parameters[i].type);
    type.first = reader->builder.table.member_count;
    for (uint32_t i = 0; i < type.count; i++)
        ctd_add_member(&reader->builder, 0, read_use(reader, parameters[i].type).type);
    return add_type(reader, type);
}

static struct use read_typedef(struct reader *reader, const struct btf_type *record)
{
    struct use use = read_use(reader, record->type);
    struct ctd_type *type = &reader->builder.types[use.type];
    const uint32_t order = ctd_order_named_by(name_at(reader, record->name_off));
    if (type->kind == CTD_INT && order)
        use.marks = order;
    if (ctd_is_tagged(type) && !type->name && record->name_off) {
        type->name = add_name(reader, record->name_off);
        type->flags |= CTD_TYPEDEF_NAME;
    }
    return use;
}

static uint32_t read_plain(struct reader *reader, const struct btf_type *record)
{
    struct ctd_type type = {.size = record->size};
    switch (btf_kind(record)) {
    case BTF_KIND_UNKN:
        return add_type(reader, (struct ctd_type){.kind = CTD_VOID});
    case BTF_KIND_INT:
        return read_integer(reader, record);
    case BTF_KIND_ENUM:
    case KIND_ENUM64:
        return read_enum(reader, record);
    case BTF_KIND_FUNC_PROTO:
        return read_prototype(reader, record);
    case BTF_KIND_FLOAT:
        type.kind = CTD_FLOAT;
        type.detail = type.size == 2   ? CTD_FLOAT16
                      : type.size == 4 ? CTD_FLOAT32
                      : type.size == 8 ? CTD_FLOAT64
                                       : CTD_FLOAT80;
        return add_type(reader, type);
    case BTF_KIND_PTR:
        return add_type(reader, (struct ctd_type){.kind = CTD_POINTER,
                                                  .size = reader->pointer_size,
                                                  .target = read_use(reader, record->type).type});
    case BTF_KIND_FWD:
    case BTF_KIND_STRUCT:
    case BTF_KIND_UNION:
        type.kind = (btf_is_fwd(record) ? btf_kflag(record) : btf_is_union(record)) ? CTD_UNION
                                                                                    : CTD_STRUCT;
        type.name = add_name(reader, record->name_off);
        type.flags = btf_is_fwd(record) ? CTD_OPAQUE : 0;
        type.size = btf_is_fwd(record) ? 0 : type.size;
        return add_type(reader, type);
    default:
        fail_as_damaged(reader, "a type refers to what is no type");
    }
}

/* A struct gets its fields later, so only damage makes this recurse without end. */
static struct use read_use(struct reader *reader, uint32_t id)
{
    const struct btf_type *record = record_at(reader, id);
    if (reader->uses[id].is_read)
        return reader->uses[id];
    descend(reader);
    const struct use use = btf_is_typedef(record) ? read_typedef(reader, record)
                           : btf_is_mod(record)   ? read_use(reader, record->type)
                           : btf_is_array(record)
                               ? read_array(reader, btf_array(record))
                               : (struct use){read_plain(reader, record), 0, true};
    reader->depth--;
    return reader->uses[id] = use;
}

static const struct btf_type *without_aliases(const struct reader *reader, uint32_t id)
{
    const struct btf_type *record = record_at(reader, id);
    return btf_is_mod(record) || btf_is_typedef(record) ? without_aliases(reader, record->type)
                                                        : record;
}

/* As in the plugin, the fields of an anonymous member are the holder's own. */
static void add_fields(struct reader *reader, uint32_t type, const struct btf_type *record,
                       uint32_t parent)
{
    struct ctd_builder *builder = &reader->builder;
    const struct ctd_member holder =
        parent == CTD_NONE ? (struct ctd_member){0} : builder->members[parent];
    descend(reader);
    for (uint32_t i = 0; i < btf_vlen(record); i++) {
        const struct btf_member *own = &btf_members(record)[i];
        const struct use use = read_use(reader, own->type);
        const struct btf_type *held = without_aliases(reader, own->type);
        const struct ctd_type kind = builder->types[use.type];
        const uint32_t name = add_name(reader, own->name_off);
        if (!name && !btf_is_composite(held))
            continue;
        const uint32_t index = ctd_add_member(
            builder, name, name ? use.type : ctd_add_type(builder, kind.kind, kind.size));
        struct ctd_member *member = &builder->members[index];
        member->offset = holder.offset + btf_member_bit_offset(record, i);
        member->bits = btf_member_bitfield_size(record, i);
        if (btf_is_int(held) && btf_int_bits(held) < held->size * 8 && kind.kind != CTD_BOOL) {
            member->offset += btf_int_offset(held);
            member->bits = btf_int_bits(held);
        }
        member->parent = parent;
        member->marks = use.marks | (name ? 0 : CTD_ANONYMOUS) | (holder.marks & CTD_IN_UNION) |
                        (btf_is_union(record) ? CTD_IN_UNION : 0);
        const bool is_whole = btf_is_int(held) || kind.kind == CTD_ENUM;
        if (++builder->types[type].count > MOST_FIELDS || kind.kind == CTD_VOID ||
            kind.kind == CTD_FUNCTION ||
            (member->bits ? !is_whole || member->bits > kind.size * 8 : member->offset % 8) ||
            member->offset + ctd_member_width(&builder->table, member) >
                builder->types[type].size * 8)
            fail_as_damaged(reader, "a struct has a field that does not lie within it");
        if (!name)
            add_fields(reader, type, held, index);
    }
    reader->depth--;
}

/* Visits a type and all that it holds by value. No walk would end on one that holds itself. */
static void visit_held(struct reader *reader, uint32_t index, bool *is_seen)
{
    const struct ctd_type *type = &reader->builder.types[index];
    if (is_seen[index])
        return;
    descend(reader);
    if (type->kind == CTD_ARRAY)
        visit_held(reader, type->target, is_seen);
    for (uint32_t i = 0; ctd_is_record(type) && i < type->count; i++)
        visit_held(reader, reader->builder.members[type->first + i].type, is_seen);
    reader->depth--;
    is_seen[index] = true;
}

/* A map is a nameless struct of pointers to its key and its value. */
static void visit_variable(struct reader *reader, uint32_t index, bool *is_seen)
{
    const struct ctd_type *types = reader->builder.types;
    visit_held(reader, types[index].kind == CTD_POINTER ? types[index].target : index, is_seen);
    for (uint32_t i = 0; types[index].kind == CTD_STRUCT && i < types[index].count; i++) {
        const struct ctd_member *member = &reader->builder.members[types[index].first + i];
        const char *name = ctd_string(&reader->builder.table, member->name);
        if (types[member->type].kind == CTD_POINTER &&
            (!strcmp(name, "key") || !strcmp(name, "value")))
            visit_held(reader, types[member->type].target, is_seen);
    }
}

static struct source_place *places_of(struct reader *reader, bool is_program)
{
    const uint32_t count = reader->builder.table.type_count;
    struct source_place *places = ctd_alloc(program_arena, count, sizeof *places);
    bool *is_seen = ctd_alloc(program_arena, count, 1);
    for (uint32_t id = 1; id < btf__type_cnt(reader->btf); id++) {
        const struct btf_type *record = record_at(reader, id);
        if (btf_is_var(record) && btf_var(record)->linkage != BTF_VAR_GLOBAL_EXTERN)
            visit_variable(reader, read_use(reader, record->type).type, is_seen);
    }
    for (uint32_t type = 0; type < count; type++)
        places[type] = is_program && !is_seen[type] ? (struct source_place){.is_system = true}
                                                    : (struct source_place){.file = reader->path};
    for (uint32_t type = 0; type < count; type++)
        visit_held(reader, type, is_seen);
    return places;
}

static bool is_type(const struct btf_type *record)
{
    return !btf_is_var(record) && !btf_is_func(record) && !btf_is_datasec(record) &&
           !btf_is_decl_tag(record);
}

static void read_types(struct reader *reader)
{
    const uint32_t count = btf__type_cnt(reader->btf);
    reader->uses = ctd_alloc(program_arena, count, sizeof *reader->uses);
    for (uint32_t id = 0; id < count; id++) {
        const struct btf_type *record = record_at(reader, id);
        if (is_type(record) || btf_is_var(record) || btf_is_func(record))
            read_use(reader, is_type(record) ? id : record->type);
    }
    for (uint32_t id = 1; id < count; id++) {
        const uint32_t type = reader->uses[id].type;
        if (btf_is_composite(record_at(reader, id))) {
            reader->builder.types[type].first = reader->builder.table.member_count;
            add_fields(reader, type, record_at(reader, id), CTD_NONE);
        }
    }
}

static void declare(struct reader *reader, struct merge *merge, const uint32_t *merged,
                    const struct source_place *places, uint32_t id)
{
    const struct btf_type *record = record_at(reader, id);
    const bool is_function = btf_is_func(record);
    if (!is_type(record) && !is_function)
        return;
    const uint32_t index = reader->uses[is_function ? record->type : id].type;
    const struct ctd_type *type = &reader->builder.types[index];
    struct ctd_declaration declaration = {
        .name = name_at(reader, record->name_off), .type = index, .origin = &places[index]};
    if (!*declaration.name || !(is_function ? type->kind == CTD_FUNCTION : ctd_is_tagged(type)))
        return;
    const bool is_own_name =
        !strcmp(declaration.name, ctd_string(&reader->builder.table, type->name)) &&
        btf_is_typedef(record) == !!(type->flags & CTD_TYPEDEF_NAME);
    declaration.kind = is_function   ? CTD_DECLARES_FUNCTION
                       : is_own_name ? CTD_DECLARES_TYPE
                                     : CTD_DECLARES_TYPEDEF;
    if (is_own_name)
        declaration.name = ctd_type_name(program_arena, &reader->builder.table, index);
    merge_declaration(merge, &declaration, merged);
}

const char *merge_btf(struct merge *merge, const char *path)
{
    libbpf_set_print(NULL);
    struct btf *btf = btf__parse(path, NULL);
    struct reader reader = {.path = path, .btf = btf};
    if (libbpf_get_error(btf))
        fail_as_damaged(&reader, "it is cut short, is newer than this libbpf, or is a kernel "
                                 "module's and so only a part");
    struct ctd_interface interface;
    reader.pointer_size = btf__pointer_size(btf) ? btf__pointer_size(btf) : sizeof(uint64_t);
    ctd_builder_init(&reader.builder, program_arena);
    reader.builder.table.big_endian = btf__endianness(btf) == BTF_BIG_ENDIAN;
    reader.builder.table.lacks_marks = true;
    read_types(&reader);
    const struct source_place *places = places_of(&reader, kind_of_file(path).is_bpf);
    ctd_interface_init(&interface, program_arena, &reader.builder.table);
    const uint32_t *merged = merge_types(
        merge, &(struct merge_part){
                   &interface, places,
                   ctd_alloc(program_arena, reader.builder.table.member_count, sizeof *places)});
    for (uint32_t id = 1; id < btf__type_cnt(btf); id++)
        declare(&reader, merge, merged, places, id);
    btf__free(btf);
    return formatted("bpf-none-%u-%s", (unsigned)reader.pointer_size * 8,
                     reader.builder.table.big_endian ? "big" : "little");
}
