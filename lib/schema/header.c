/* Writes a schema as a header. It uses only the public macros of <ctdc.h>, so it needs no version
 * of its own. */
#include "schema/header.h"

#include "core/shape/spelling.h"
#include "schema/model/names.h"
#include "core/shape/symbols.h"

#include <inttypes.h>
#include <string.h>

enum {
    INDENT = 4,
    /* Larger structs are held by pointer: each level of embedding can multiply a size. */
    LARGEST_EMBEDDED = 1 << 16,
    ROUGH_FIELD_SIZE = 16,
};

struct writer {
    struct ctd_arena *arena;
    const struct ctd_schema *schema;
    const char *prefix;
    struct ctd_map scope; /* tags, typedefs and enumerators, which share one in C++ */
    struct ctd_text typedefs;
    struct ctd_text body;
};

static bool claim_enumerators(struct writer *writer, const struct ctd_node *node, const char *tag)
{
    const char *prefix = ctd_enumerator_prefix(writer->arena, tag);
    const char **names = ctd_alloc_raw(writer->arena, node->count, sizeof(const char *));
    for (uint32_t i = 0; i < node->count; i++) {
        names[i] = ctd_format(writer->arena, "%s%s", prefix, node->fields[i].name);
        if (ctd_is_reserved_name(names[i]) || ctd_map_get_name(&writer->scope, names[i]))
            return false;
    }
    for (uint32_t i = 0; i < node->count; i++)
        ctd_claim_name(&writer->scope, names[i]);
    return true;
}

/* An enumerator is its enum's prefix and a symbol, so a clash of enumerators changes the tag. */
static void name_type(struct writer *writer, struct ctd_node *node, const char *name)
{
    const char *stem =
        ctd_c_name(writer->arena, ctd_format(writer->arena, "%s%s", writer->prefix, name), "type");
    do
        node->written_name = ctd_claim_fresh_name(&writer->scope, stem);
    while (node->kind == CTD_NODE_ENUM && !claim_enumerators(writer, node, node->written_name));
}

/* Namesakes all take their namespaces, so that the order of fields does not decide a name. */
static void name_types(struct writer *writer, const char *root_name)
{
    const struct ctd_schema *schema = writer->schema;
    struct ctd_map seen = {.arena = writer->arena};
    struct ctd_map shared = {.arena = writer->arena};
    for (uint32_t i = 0; i < schema->count; i++)
        if (!ctd_claim_name(&seen, schema->named[i]->name))
            ctd_claim_name(&shared, schema->named[i]->name);
    name_type(writer, schema->root, root_name ? root_name : schema->root->name);
    for (uint32_t i = 0; i < schema->count; i++) {
        struct ctd_node *node = schema->named[i];
        if (node == schema->root)
            continue;
        name_type(writer, node,
                  node->space && ctd_map_get_name(&shared, node->name)
                      ? ctd_format(writer->arena, "%s_%s", node->space, node->name)
                      : node->name);
    }
}

/* A container's macro cannot take an array's declarator. The root's name keeps the typedef from
 * meeting a function called `hash` or `md5`. */
static const char *fixed_typedef(struct writer *writer, struct ctd_node *node)
{
    if (!node->written_name) {
        const char *start = ctd_format(writer->arena, "%s_", writer->schema->root->written_name);
        const bool has_start = !strncmp(node->name, start, strlen(start));
        const char *name = ctd_format(writer->arena, "%s%s", has_start ? "" : start, node->name);
        node->written_name =
            ctd_claim_fresh_name(&writer->scope, ctd_c_name(writer->arena, name, "type"));
        ctd_add_comment(&writer->typedefs, 0, node->doc);
        ctd_text_printf(&writer->typedefs, "typedef ctdc_byte %s[%" PRIu64 "];\n",
                        node->written_name, node->size);
    }
    return node->written_name;
}

static bool needs_pointer(const struct ctd_node *node)
{
    return node->kind == CTD_NODE_RECORD &&
           (!node->is_written || node->rough_size > LARGEST_EMBEDDED);
}

static void add_type(struct writer *writer, struct ctd_node *node, bool is_embedded)
{
    static const char *const simple[] = {
        [CTD_NODE_BOOL] = "bool",
        [CTD_NODE_FLOAT] = "float",
        [CTD_NODE_DOUBLE] = "double",
        [CTD_NODE_STRING] = "const char *",
        [CTD_NODE_BYTES] = "CTDC_LIST(ctdc_byte)",
        [CTD_NODE_OPTIONAL] = "CTDC_MAYBE(",
        [CTD_NODE_LIST] = "CTDC_LIST(",
        [CTD_NODE_MAP] = "CTDC_MAP(",
        [CTD_NODE_UNCHECKED] = "char",
    };
    struct ctd_text *body = &writer->body;
    switch (node->kind) {
    case CTD_NODE_INT:
        ctd_text_printf(body, "%sint%" PRIu32 "_t", node->range.is_signed ? "" : "u",
                        node->range.bits);
        break;
    case CTD_NODE_LOGICAL:
        if (node->logical == CTD_DECIMAL)
            ctd_text_printf(body, "CTDC_DECIMAL(%u, %u)", node->precision, node->scale);
        else
            ctd_text_printf(body, "ctdc_%s", ctd_logical_types[node->logical].name);
        break;
    case CTD_NODE_FIXED:
        ctd_text_puts(body, fixed_typedef(writer, node));
        break;
    case CTD_NODE_ENUM:
        ctd_text_printf(body, "enum %s", node->written_name);
        break;
    case CTD_NODE_RECORD:
        ctd_text_printf(body, "struct %s%s", node->written_name,
                        is_embedded && needs_pointer(node) ? " *" : "");
        break;
    default:
        ctd_text_puts(body, simple[node->kind]);
    }
    if (node->key) {
        add_type(writer, node->key, true);
        ctd_text_puts(body, ", ");
    }
    if (node->element) {
        add_type(writer, node->element, node->kind != CTD_NODE_LIST);
        ctd_text_puts(body, ")");
    }
}

static void add_declaration(struct writer *writer, struct ctd_node *type, const char *name)
{
    struct ctd_text *body = &writer->body;
    const struct ctd_node *value = ctd_required(type);
    if (type->kind == CTD_NODE_FIXED) {
        ctd_text_printf(body, "ctdc_byte %s[%" PRIu64 "]", name, type->size);
    } else if (value != type && value->kind == CTD_NODE_STRING) {
        ctd_text_printf(body, "const char *%s CTDC_OPTIONAL", name);
    } else if (value != type && value->kind == CTD_NODE_RECORD) {
        ctd_text_printf(body, "struct %s *%s CTDC_OPTIONAL", value->written_name, name);
    } else {
        add_type(writer, type, true);
        ctd_text_printf(body, "%s%s", body->bytes[body->length - 1] == '*' ? "" : " ", name);
    }
}

static void add_field(struct writer *writer, const struct ctd_node *record, uint32_t index,
                      const char *name)
{
    struct ctd_text *body = &writer->body;
    const struct ctd_schema_field *field = &record->fields[index];
    const bool is_arm = record->tag;
    const unsigned indent = is_arm ? 2 * INDENT : INDENT;
    ctd_add_comment(body, indent, field->doc);
    for (const struct ctd_node *node = field->type; node; node = node->element)
        ctd_add_comment(body, indent, node->kind == CTD_NODE_RECORD ? NULL : node->remark);
    ctd_add_comment(body, indent, field->remark);
    ctd_text_printf(body, "%*s", (int)indent, "");
    add_declaration(writer, is_arm ? ctd_required(field->type) : field->type, name);
    ctd_add_marks(body, field, name);
    ctd_add_record_marks(body, record, index);
    ctd_text_puts(body, is_arm ? " CTDC_PRESENT_IF(" CTD_TAG_FIELD ");\n" : ";\n");
}

static void add_fields(struct writer *writer, struct ctd_node *record)
{
    struct ctd_map scope = {.arena = writer->arena};
    const char **names = ctd_alloc_raw(writer->arena, record->count, sizeof(const char *));
    ctd_map_reserve(&scope, record->count);
    /* A field that can keep its name does, whatever comes before it. */
    for (uint32_t i = 0; i < record->count; i++) {
        names[i] = ctd_c_name(writer->arena, record->fields[i].name, "field");
        if (!strcmp(names[i], record->fields[i].name))
            ctd_claim_name(&scope, names[i]);
    }
    for (uint32_t i = 0; i < record->count; i++) {
        const struct ctd_schema_field *field = &record->fields[i];
        const struct ctd_node *type = ctd_required(field->type);
        const bool keeps_name = !strcmp(names[i], field->name);
        add_field(writer, record, i,
                  keeps_name ? names[i] : ctd_claim_fresh_name(&scope, names[i]));
        record->rough_size +=
            ROUGH_FIELD_SIZE + type->size + (needs_pointer(type) ? 0 : type->rough_size);
    }
    if (record->count)
        return;
    ctd_text_printf(&writer->body, "%*schar unused CTDC_RESERVED", INDENT, "");
    ctd_add_record_marks(&writer->body, record, 0);
    ctd_text_puts(&writer->body, "; /* C has no empty struct. */\n");
}

static void add_arms(struct writer *writer, struct ctd_node *node)
{
    ctd_text_printf(&writer->body, "%*senum %s " CTD_TAG_FIELD ";\n%*sunion {\n", INDENT, "",
                    node->tag->written_name, INDENT, "");
    add_fields(writer, node);
    ctd_text_printf(&writer->body, "%*s};\n", INDENT, "");
}

static void add_enumerators(struct writer *writer, const struct ctd_node *node)
{
    const char *prefix = ctd_enumerator_prefix(writer->arena, node->written_name);
    for (uint32_t i = 0; i < node->count; i++)
        ctd_text_printf(&writer->body, "%*s%s%s%s\n", INDENT, "", prefix, node->fields[i].name,
                        i + 1 < node->count ? "," : "");
}

static void add_definition(struct writer *writer, struct ctd_node *node)
{
    const bool is_enum = node->kind == CTD_NODE_ENUM;
    ctd_add_comment(&writer->body, 0, node->doc);
    ctd_add_comment(&writer->body, 0, is_enum ? NULL : node->remark);
    ctd_text_printf(&writer->body, "%s %s {\n", is_enum ? "enum" : "struct", node->written_name);
    if (is_enum)
        add_enumerators(writer, node);
    else if (node->tag)
        add_arms(writer, node);
    else
        add_fields(writer, node);
    ctd_text_puts(&writer->body, "};\n\n");
    node->is_written = true;
}

/* The guard follows the content (by FNV-1a). Were it only the name, the second of two versions
 * would vanish in silence, and a check against it would really be one against the first. */
static const char *guard_for(struct ctd_arena *arena, const char *tag, const char *content)
{
    uint32_t hash = 0x811c9dc5;
    for (; *content; content++)
        hash = (hash ^ (unsigned char)*content) * 0x01000193;
    return ctd_format(arena, "%s%08" PRIX32 "_H", ctd_enumerator_prefix(arena, tag), hash);
}

static const char *opening_words(struct ctd_arena *arena, const struct ctd_schema *schema)
{
    const struct ctd_node *root = schema->root;
    if (schema->is_draft)
        return "A first contract, from `ctdc import --infer`. It says only what a sample had, so "
               "edit it to say what the data must be.";
    return ctd_format(arena, "The %s schema %s%s%s, from `ctdc import`. Do not edit.",
                      schema->format, root->space ? root->space : "", root->space ? "." : "",
                      root->name);
}

const char *ctd_write_header(struct ctd_arena *arena, const struct ctd_schema *schema,
                             const char *root_name, const char *prefix)
{
    struct writer writer = {arena,           schema, prefix, {.arena = arena}, {.arena = arena},
                            {.arena = arena}};
    struct ctd_text header = {.arena = arena};
    const struct ctd_node *root = schema->root;
    name_types(&writer, root_name);
    for (uint32_t i = 0; i < schema->count; i++)
        add_definition(&writer, schema->named[i]);

    const char *content = ctd_format(arena, "%s%s%s", ctd_text_string(&writer.typedefs),
                                     writer.typedefs.length ? "\n" : "", writer.body.bytes);
    const char *guard = guard_for(arena, root->written_name, content);
    ctd_add_comment(&header, 0, opening_words(arena, schema));
    ctd_text_printf(&header,
                    "#ifndef %s\n#define %s\n\n"
                    "#include <ctdc.h>\n#include <stdbool.h>\n#include <stdint.h>\n\n%s#endif\n",
                    guard, guard, content);
    return header.bytes;
}
