/* The metadata of an Arrow field: a count of pairs, and then each text after its length. */
#include "adbc/base/exported.h"

#define EXTENSION_KEY "ARROW:extension:name"
#define JSON_EXTENSION "arrow.json"

static void add_number(struct ctd_text *metadata, size_t number)
{
    ctd_text_add(metadata, (const char *)&(int32_t){(int32_t)number}, sizeof(int32_t));
}

const char *ctd_metadata(struct ctd_arena *arena, const char *key, const char *value)
{
    struct ctd_text metadata = {.arena = arena};
    add_number(&metadata, 1);
    add_number(&metadata, strlen(key));
    ctd_text_puts(&metadata, key);
    add_number(&metadata, strlen(value));
    ctd_text_puts(&metadata, value);
    return metadata.bytes;
}

static int32_t take_number(const char **at)
{
    int32_t number;
    memcpy(&number, *at, sizeof number);
    *at += sizeof number;
    return number;
}

static struct ctd_chars take_text(const char **at)
{
    const int32_t length = take_number(at);
    *at += length;
    return (struct ctd_chars){*at - length, *at};
}

const char *ctd_metadata_copy(struct ctd_arena *arena, const char *metadata)
{
    const char *at = metadata;
    for (int64_t left = at ? 2 * (int64_t)take_number(&at) : 0; left > 0; left--)
        (void)take_text(&at);
    return at ? ctd_copy_text(arena, metadata, (size_t)(at - metadata)) : NULL;
}

struct ctd_chars ctd_metadata_value(const struct ArrowSchema *field, const char *key)
{
    const char *at = field->metadata;
    for (int32_t left = at ? take_number(&at) : 0; left > 0; left--) {
        const bool is_wanted = ctd_chars_are(take_text(&at), key);
        const struct ctd_chars value = take_text(&at);
        if (is_wanted)
            return value;
    }
    return (struct ctd_chars){0};
}

const char *ctd_json_text_metadata(struct ctd_arena *arena)
{
    return ctd_metadata(arena, EXTENSION_KEY, JSON_EXTENSION);
}

bool ctd_is_json_text(const struct ArrowSchema *field)
{
    return !strcmp(field->format, "u") &&
           ctd_chars_are(ctd_metadata_value(field, EXTENSION_KEY), JSON_EXTENSION);
}
