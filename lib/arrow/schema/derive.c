/* Exports a schema. Each node owns one block, so that a consumer may move any child away. */
#include "arrow/schema/pin.h"

#include "arrow/schema/schema_shape.h"
#include "core/base/text.h"
#include "core/lock/section.h"
#include "core/shape/notes.h"

#include <ctdc/connector.h>

#include <stdlib.h>

static void release_schema(struct ArrowSchema *schema)
{
    for (int64_t i = 0; i < schema->n_children; i++)
        if (schema->children[i]->release)
            schema->children[i]->release(schema->children[i]);
    free(schema->private_data);
    schema->release = NULL;
}

static void add_int32(struct ctd_text *metadata, size_t number)
{
    ctd_text_add(metadata, (const char *)&(int32_t){(int32_t)number}, sizeof(int32_t));
}

static void add_counted(struct ctd_text *metadata, const char *text)
{
    add_int32(metadata, strlen(text));
    ctd_text_puts(metadata, text);
}

/* Metadata starts with the number of its pairs. */
static void add_pair(struct ctd_text *metadata, const char *key, const char *value)
{
    if (!metadata->length)
        add_int32(metadata, 0);
    ctd_store_plain(metadata->bytes, 4, ctd_load_plain(metadata->bytes, 4) + 1);
    add_counted(metadata, key);
    add_counted(metadata, value);
}

static void add_enum(struct ctd_text *metadata, const struct ctd_field *field)
{
    const struct ctd_shape shape = {field->table, (uint32_t)(field->type - field->table->types)};
    const char *problem;
    const char *text = ctd_shape_to_text(metadata->arena, &shape, &problem);
    if (text)
        add_pair(metadata, CTD_ENUM_KEY, text);
}

static void add_default(struct ctd_text *metadata, const struct ctd_field *field)
{
    const char *text = ctd_string(field->table, field->member->default_text);
    struct ctd_integer value;
    const char *enumerator = field->form == CTD_FORM_ENUM && ctd_integer_parse(text, &value)
                                 ? ctd_enumerator_symbol(field, value)
                                 : NULL;
    /* The default of a null pointer is no string. */
    if (field->form == CTD_FORM_STRING && field->member->default_kind != CTD_DEFAULT_STRING)
        return;
    add_pair(metadata, "ctdc.default", enumerator ? enumerator : text);
}

static const char *place(char **end, const char *bytes, size_t size)
{
    const char *placed = memcpy(*end, bytes, size);
    *end += size;
    return placed;
}

void ctd_derive_schema(struct ctd_arena *scratch, const struct ctd_field *field,
                       struct ArrowSchema *schema)
{
    struct ctd_text metadata = {.arena = scratch};
    schema->release = NULL;
    if (field->member && field->member->default_kind)
        add_default(&metadata, field);
    const struct ctd_note *id =
        field->member
            ? ctd_find_note(field->table, (uint32_t)(field->member - field->table->members),
                            CTD_NOTE_FIELD_ID)
            : NULL;
    if (id)
        add_pair(&metadata, CTDC_FIELD_ID_KEY_, ctd_note_text(field->table, id, 0));
    if (field->json)
        add_pair(&metadata, CTD_JSON_WORDS_KEY, ctd_format(scratch, "%u", field->json));
    if (field->form == CTD_FORM_ENUM)
        add_enum(&metadata, field);
    const char *format = ctd_format_text(scratch, &field->format);
    const size_t format_size = strlen(format) + 1;
    const size_t name_size = strlen(field->name) + 1;
    const size_t count = ctd_arrow_child_count(field);
    struct ArrowSchema *children = calloc(1, count * (sizeof *children + sizeof(void *)) +
                                                 metadata.length + format_size + name_size);
    if (!children) {
        scratch->out_of_memory(scratch);
        return;
    }
    *schema = (struct ArrowSchema){
        .flags = field->is_optional ? ARROW_FLAG_NULLABLE : 0,
        .children = (struct ArrowSchema **)(children + count),
        .release = release_schema,
        .private_data = children,
    };
    char *end = (char *)(schema->children + count);
    schema->metadata = metadata.length ? place(&end, metadata.bytes, metadata.length) : NULL;
    schema->format = place(&end, format, format_size);
    schema->name = place(&end, field->name, name_size);
    for (size_t i = 0; i < count; i++) {
        schema->children[schema->n_children++] = &children[i];
        ctd_derive_schema(scratch, &field->children[i], &children[i]);
    }
}
