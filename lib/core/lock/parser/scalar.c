/* Parses the types in lock text that hold no other. */
#include "core/lock/parser/reader.h"

#include "core/lock/words.h"
#include "core/shape/spelling.h"

enum {
    WIDEST_INTEGER = 65535,
};

static bool read_integer(struct ctd_word word, struct ctd_type *type)
{
    const bool is_unsigned = *word.start == 'u';
    const char *at = word.start + is_unsigned;
    uint64_t bits;
    if (strncmp(at, "int", strlen("int")) != 0)
        return false;
    at += strlen("int");
    if (!ctd_read_number(&at, &bits) || at != word.start + word.length || !bits ||
        bits > WIDEST_INTEGER)
        return false;
    type->kind = CTD_INT;
    type->flags = is_unsigned ? 0 : CTD_SIGNED;
    type->detail = (uint32_t)bits;
    return true;
}

static void read_decimal_digits(struct ctd_scanner *scanner, struct ctd_type *type)
{
    ctd_scan_expect(scanner, '(');
    const uint64_t precision = ctd_scan_number(scanner, CTD_MAX_DECIMAL_PRECISION);
    ctd_scan_expect(scanner, ',');
    type->length = CTD_DECIMAL_DIGITS(precision, ctd_scan_number(scanner, precision));
    ctd_scan_expect(scanner, ')');
    if (!precision)
        ctd_scan_fail(scanner, "a decimal needs at least one digit");
}

static bool read_named_scalar(struct ctd_scanner *scanner, struct ctd_word word,
                              struct ctd_type *type)
{
    static const struct {
        const char *word;
        enum ctd_kind kind;
    } plain[] = {{"char", CTD_CHAR},
                 {"void", CTD_VOID},
                 {"bool", CTD_BOOL},
                 {"unsupported", CTD_UNSUPPORTED}};
    for (size_t i = 0; i < CTD_COUNT_OF(plain); i++) {
        type->kind = plain[i].kind;
        if (ctd_word_is(word, plain[i].word))
            return true;
    }
    type->kind = CTD_FLOAT;
    for (type->detail = 0; type->detail < CTD_FLOAT_FORMAT_COUNT; type->detail++)
        if (ctd_word_is(word, ctd_floats[type->detail].name))
            return true;
    type->kind = CTD_LOGICAL;
    type->flags = CTD_SIGNED;
    for (type->detail = 0; type->detail < CTD_LOGICAL_COUNT; type->detail++) {
        if (ctd_word_is(word, ctd_logical_types[type->detail].name)) {
            if (type->detail == CTD_DECIMAL)
                read_decimal_digits(scanner, type);
            return true;
        }
    }
    *type = (struct ctd_type){.kind = CTD_VOID, .target = CTD_NONE};
    return false;
}

uint32_t ctd_read_scalar(struct ctd_lock_reader *reader)
{
    struct ctd_scanner *scanner = &reader->scanner;
    const struct ctd_word word = ctd_scan_word(scanner);
    const uint32_t type = ctd_add_type(reader->builder, CTD_VOID, 0);
    struct ctd_type *scalar = ctd_type_read(reader, type);
    if (!read_integer(word, scalar) && !read_named_scalar(scanner, word, scalar))
        ctd_scan_fail(scanner, word.length ? "unknown type" : "expected a type");
    const char *spelling = scalar->kind == CTD_UNSUPPORTED && ctd_scan_peek(scanner) == '\''
                               ? ctd_scan_quoted(scanner)
                               : NULL;
    const uint64_t natural = scalar->size = ctd_natural_size(scalar);
    scalar->align = (uint32_t)(natural & (0 - natural));
    if (ctd_is_extent_next(scanner)) {
        ctd_read_extent(reader, type);
        if (scalar->kind != CTD_UNSUPPORTED &&
            (scalar->size < natural || scalar->size > 8 * natural))
            ctd_scan_fail(scanner, "this size does not suit its type");
    }
    if (scalar->kind == CTD_UNSUPPORTED) {
        scalar->name =
            ctd_add_text(reader->builder, spelling ? spelling : "of a type that was not recorded");
        scalar->alias = spelling ? scalar->name : 0;
    }
    return type;
}
