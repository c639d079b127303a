/* What the reader and the writer of lock text must agree on. */
#include "core/lock/words.h"

#include <stdlib.h>
#include <string.h>

const struct ctd_bit_word ctd_mark_words[] = {
    {"optional", CTD_OPTIONAL},
    {"keyed", CTD_KEYED},
    {"boolean", CTD_BOOLEAN},
    {"ignore", CTD_IGNORE},
    {"reserved", CTD_RESERVED},
    {"nonstring", CTD_NONSTRING},
    {"contained", CTD_CONTAINED},
    {"big_endian", CTD_BIG_ENDIAN},
    {"little_endian", CTD_LITTLE_ENDIAN},
    {"named_big_endian", CTD_NAMED_BIG_ENDIAN},
    {"named_little_endian", CTD_NAMED_LITTLE_ENDIAN},
    {"byte", CTD_RAW_BYTE},
    {"virtual", CTD_VIRTUAL},
    {"base", CTD_BASE},
    {"private", CTD_PRIVATE},
    {"protected", CTD_PROTECTED},
    {"signed", CTD_SIGNED_BITS},
    {"const", CTD_CONST},
    {"volatile", CTD_VOLATILE},
    {"atomic", CTD_ATOMIC},
    {"mutable", CTD_MUTABLE},
    {NULL, 0},
};

const struct ctd_bit_word ctd_class_words[] = {
    {"class", CTD_CLASS},
    {"irregular", CTD_IRREGULAR},
    {"by_address", CTD_BY_ADDRESS},
    {"final", CTD_FINAL},
    {"sealed", CTD_SEALED},
    {"uncopyable", CTD_UNCOPYABLE},
    {NULL, 0},
};

uint64_t ctd_natural_size(const struct ctd_type *type)
{
    switch (type->kind) {
    case CTD_BOOL:
    case CTD_CHAR:
        return 1;
    case CTD_INT:
        return (type->detail + 7) / 8;
    case CTD_FLOAT:
        return ctd_floats[type->detail].bits / 8U;
    case CTD_LOGICAL:
        return ctd_logical_types[type->detail].size;
    default:
        return 0;
    }
}

/* Escapes whatever could end the text, the statement or the C string around it, or start a
 * trigraph. */
const char *ctd_quoted(struct ctd_arena *arena, const char *bytes, size_t length)
{
    struct ctd_text text = {.arena = arena};
    ctd_text_puts(&text, "'");
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (byte < ' ' || byte > '~' || strchr("\"'\\%?;{}", byte))
            ctd_text_printf(&text, "%%%02X", byte);
        else
            ctd_text_add(&text, &bytes[i], 1);
    }
    ctd_text_puts(&text, "'");
    return text.bytes;
}

const char *ctd_unescaped(struct ctd_arena *arena, const char *message)
{
    struct ctd_text text = {.arena = arena};
    for (const char *at = message; *at; at++) {
        const bool is_escape =
            *at == '%' && strspn(at + 1, "0123456789ABCDEF") >= 2 && at[1] >= '2';
        const char byte = (char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        ctd_text_add(&text, &byte, 1);
        at += is_escape ? 2 : 0;
    }
    return ctd_text_string(&text);
}

void ctd_write_quoted(struct ctd_text *text, const char *before, const char *string)
{
    if (!string)
        return;
    ctd_text_puts(text, before);
    ctd_text_puts(text, ctd_quoted(text->arena, string, strlen(string)));
}

const char *ctd_name_text(struct ctd_arena *arena, const char *name)
{
    const char *at = name;
    while (ctd_is_name_char(*at) || (at > name && at[0] == ':' && at[1] == ':'))
        at += *at == ':' ? 2 : 1;
    return at[at > name ? strspn(at, "#*[]0123456789") : 0] ? ctd_quoted(arena, name, strlen(name))
                                                            : name;
}

const char *ctd_block_word(enum ctd_block block)
{
    static const char words[CTD_BLOCK_COUNT][sizeof "declarations"] = {
        "settings", "idioms", "inferred", "history", "declarations", "origins", "versions"};
    return words[block];
}

struct ctd_lock_entry ctd_lock_block(enum ctd_block block, const struct ctd_text *statements)
{
    const char *text = ctd_format(statements->arena, "%s {%s}", ctd_block_word(block),
                                  ctd_text_string(statements));
    return (struct ctd_lock_entry){ctd_block_word(block), text, text + strlen(text)};
}
